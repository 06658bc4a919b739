"""What users and GMs choose about notices, and what they are shown. Pages and the API share it."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from campaign.models.notices import Chat, Delivery, EmailChoice, Notice
from campaign.notices.chat import service_at
from campaign.notices.posting import tell
from ledger.access.throttle import check_rate
from ledger.models import Campaign, Member
from playbook.refusal import Refusal, invalid

SHOWN = 20


def inbox_of(user: Any, campaign: Campaign | None = None) -> QuerySet[Notice]:
    """A user's notices. Whoever leaves a campaign loses its notices."""
    notices = Notice.objects.filter(user=user).select_related("campaign")
    if campaign:
        return notices.filter(campaign=campaign)
    joined = Member.objects.filter(user=user).values("campaign")
    return notices.filter(Q(campaign=None) | Q(campaign__in=joined))


def unread_of(user: Any, campaign: Campaign | None = None) -> QuerySet[Notice]:
    return inbox_of(user, campaign).filter(read=False)


def wants_email(user: User) -> bool:
    return EmailChoice.objects.filter(user=user).exists()


def choose_email(user: User, email: bool) -> None:
    if not email:
        EmailChoice.objects.filter(user=user).delete()
    elif not settings.SENDS_EMAIL:
        raise invalid("This site has no mail server, so it sends no email.", "email")
    elif not user.email:
        raise invalid("Your account has no email address. Add one first.", "email")
    else:
        EmailChoice.objects.get_or_create(user=user)


def chat_of(campaign: Campaign) -> Chat | None:
    return Chat.objects.filter(campaign=campaign).defer("address").first()


@transaction.atomic
def connect(campaign: Campaign, address: str) -> None:
    service = str(service_at(address).service_name)
    Chat.objects.update_or_create(campaign=campaign, defaults={"address": address, "service": service})
    if not Delivery.objects.filter(campaign=campaign, user=None, claim__gt="").exists():
        # The old address may have asked for a long wait.
        Chat.objects.filter(campaign=campaign).update(free_at=None)
    # What the old address could not take goes to the new one.
    waiting = Delivery.objects.filter(campaign=campaign, user=None, claim="", due_at__isnull=False)
    waiting.update(due_at=timezone.now(), attempts=0)


@transaction.atomic
def disconnect(campaign: Campaign) -> None:
    Chat.objects.filter(campaign=campaign).delete()
    Delivery.objects.filter(campaign=campaign, user=None, sent_at=None).delete()


def send_test(request: HttpRequest, campaign: Campaign) -> None:
    if not chat_of(campaign):
        raise Refusal("nothing-to-do", "Connect a chat first.")
    check_rate(request, "test messages", 10, timedelta(minutes=10), who=campaign.slug)
    text = "This is a test. The campaign’s news will be posted here."
    tell([], text, key=uuid4().hex, link=campaign.get_absolute_url(), campaign=campaign, chat=True)


def retry(request: HttpRequest, campaign: Campaign) -> None:
    check_rate(request, "retries", 10, timedelta(minutes=10), who=campaign.slug)
    _failed(campaign).filter(claim="").update(due_at=timezone.now(), attempts=0)


def failures(campaign: Campaign) -> list[Delivery]:
    """One for each channel and cause, since how many emails a player was due could betray a plan."""
    latest = _failed(campaign).select_related("user").order_by("-pk")[:500]
    return list({(each.user_id, each.error): each for each in reversed(list(latest))}.values())[:SHOWN]


def recent_posts(campaign: Campaign) -> list[Delivery]:
    return list(Delivery.objects.filter(campaign=campaign, user=None).order_by("-pk")[:SHOWN])


def is_failing(campaign: Campaign) -> bool:
    return _failed(campaign).exists()


def _failed(campaign: Campaign) -> QuerySet[Delivery]:
    """The deliveries that failed in the last week."""
    since = timezone.now() - timedelta(days=7)
    return Delivery.objects.filter(campaign=campaign, sent_at=None, error__gt="", at__gte=since)
