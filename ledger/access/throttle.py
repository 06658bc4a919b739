"""Rate limits, counted in the database so that every web process agrees."""

from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ledger.models import Tally
from playbook.refusal import Refusal
from playbook.words import counted


def client_address(request: HttpRequest) -> str | None:
    if settings.BEHIND_PROXY:
        # Our proxy wrote the last address. The client could have written any before it.
        forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
        try:
            return str(ip_address(forwarded))
        except ValueError:
            pass
    return request.META.get("REMOTE_ADDR")


def check_rate(request: HttpRequest, what: str, most: int, per: timedelta, *, who: str = "") -> None:
    """Count one more of `what` (a plural, such as "sign-ups"), and refuse it if there were `most` already.

    The count is for the caller's address, which a whole club may share, or else for `who`.
    Call it outside any transaction that a refusal would roll back.
    """
    now = timezone.now()
    key = salted_hmac("glorybrick.tally", ascii((what, who or _network(request))), algorithm="sha256")
    with transaction.atomic():
        tally, new = Tally.objects.select_for_update().get_or_create(
            key=key.hexdigest(), defaults={"until": now + per}
        )
        if tally.until <= now:
            tally.count, tally.until = 0, now + per
        if tally.count >= most:
            left = min(tally.until - now, per)  # a rival may have begun the count after `now`
            wait = counted(ceil(left / timedelta(minutes=1)), "minute")
            raise Refusal("too-many-requests", f"There have been too many {what}. Try again in {wait}.")
        tally.count += 1
        tally.save()
    if new:
        Tally.objects.filter(until__lt=now).delete()


def _network(request: HttpRequest) -> str:
    """The client's address, or its IPv6 network.

    One IPv6 customer has a whole /64 of addresses to choose from.
    """
    try:
        address = ip_address(client_address(request) or "")
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
