"""An account's email address. Where the site can send, an address counts once its owner has confirmed it."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core import signing
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache

from campaign.notices.mail import explain
from ledger.access.throttle import check_rate
from ledger.ui.addresses import absolute
from playbook.refusal import Refusal


def _salt(user: User) -> str:
    """The salt for a confirmation link.

    A link is for one account, and dies with a change of its address or password.
    """
    return salted_hmac(
        "glorybrick.email", f"{user.pk} {user.email} {user.password}", algorithm="sha256"
    ).hexdigest()


def change_address(request: HttpRequest, user: User, address: str) -> str:
    """Returns what to tell the user."""
    if address == user.email:
        return "Your email address is as it was."
    if not (address and settings.SENDS_EMAIL):
        return _keep(user, address)
    check_rate(request, "emails asked for", 5, timedelta(hours=1), who=f"user {user.pk}")
    link = absolute(request, reverse("confirm-email", args=[signing.dumps(address, salt=_salt(user))]))
    body = (
        f"To use this address for your Glorybrick account, open this link within a day:\n\n{link}\n\n"
        "If you did not ask for this, ignore it, and you will hear no more.\n"
    )
    try:
        send_mail("Confirm your address for Glorybrick", body, None, [address])
    except (OSError, ValueError) as error:
        raise Refusal("not-sent", f"No link was sent. {explain(error)}") from None
    return f"A link is on its way to {address}. Open it within a day to start using that address."


def _keep(user: User, address: str) -> str:
    user.email = address
    user.save(update_fields=["email"])
    return f"Your email address is now {address}." if address else "Your email address is removed."


@never_cache
@login_required
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    assert isinstance(request.user, User)
    try:
        address = signing.loads(token, salt=_salt(request.user), max_age=timedelta(days=1))
    except signing.BadSignature:
        return render(request, "accounts/confirm_email.html", status=400)
    if request.method != "POST":
        return render(request, "accounts/confirm_email.html", {"address": address})
    messages.success(request, _keep(request.user, address))
    return redirect("account")
