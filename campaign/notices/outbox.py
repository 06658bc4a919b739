"""Sending what is due. A sender claims rows first, and holds no lock while it waits on a network."""

import logging
from datetime import timedelta
from itertools import takewhile
from time import sleep
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db.models import Case, F, QuerySet, When
from django.urls import reverse
from django.utils import timezone

from campaign.models.notices import Chat, Delivery
from campaign.notices import chat, mail, webhooks
from campaign.notices.webhooks import Undelivered
from ledger.network import network_url
from playbook.refusal import Refusal
from playbook.words import shortened

log = logging.getLogger(__name__)

# The waits after each failure. After the last, a delivery is given up.
BACK_OFF = [timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 30, 120, 360, 720)]
# How long a sender that died keeps its claim.
LEASE = timedelta(minutes=5)
# Slack and Google Chat take about one post a second.
PACE = timedelta(seconds=1.1)
# How long a chat may keep asking a post to wait, before that counts as a failure.
PATIENCE = timedelta(days=1)
TOGETHER = 10
# Discord takes 2,000 characters, and Slack's and Telegram's escapes need room.
LONGEST_POST, LONGEST_LINE = 1800, 600


def due() -> QuerySet[Delivery]:
    now = timezone.now()
    resting = Chat.objects.filter(free_at__gt=now).values("campaign")
    return Delivery.objects.filter(due_at__lte=now).exclude(user=None, campaign__in=resting)


def send_due() -> None:
    while first := due().order_by("due_at", "pk").first():
        if claimed := claim(first):
            _attempt(claimed)
            # The next sweep would find the rest of a gazette, but at half the pace.
            waiting = _queue(first).filter(due_at__lte=timezone.now())
            if first.user_id is None and waiting.exists() and not due().exists():
                sleep(PACE.total_seconds())


def _queue(first: Delivery) -> QuerySet[Delivery]:
    """All that is still to go to the same reader, oldest first."""
    alike = Delivery.objects.filter(user=first.user_id, campaign=first.campaign_id, due_at__isnull=False)
    return alike.select_related("user", "campaign").order_by("pk")


def claim(first: Delivery) -> list[Delivery]:
    """The reader's next message. Only one sender's UPDATE finds a row still due, or a chat still free."""
    now, mark = timezone.now(), uuid4().hex
    if first.user_id:
        wanted = _queue(first).filter(due_at__lte=now)
        ids = [each.pk for each in wanted[:TOGETHER]]
    else:
        room = Chat.objects.filter(campaign=first.campaign_id)
        if not room.exclude(free_at__gt=now).update(free_at=now + LEASE) and room.exists():
            return []
        # Posts keep their order: whichever fell due, the oldest goes.
        wanted = _queue(first)
        if not (ids := [each.pk for each in _next_post(list(wanted[:TOGETHER]))]):
            room.update(free_at=None)
    # An email is held by its own row, and a post by its chat.
    lease = {"due_at": now + LEASE} if first.user_id else {}
    wanted.filter(pk__in=ids).update(claim=mark, **lease)
    return list(_queue(first).filter(claim=mark))


def _next_post(oldest: list[Delivery]) -> list[Delivery]:
    together = list(takewhile(lambda each: not each.whole, oldest)) or oldest[:1]
    while len(together) > 1 and len(_post(together)) > LONGEST_POST:
        together.pop()
    return together


def _attempt(claimed: list[Delivery]) -> None:
    first, rest = claimed[0], PACE
    mine = Delivery.objects.filter(pk__in=[each.pk for each in claimed], claim=first.claim)
    try:
        wanted = _email(first.user, claimed) if first.user else _chat(claimed)
    except Exception as error:
        failure, now = _failure(error), timezone.now()
        rest = max(rest, failure.wait or rest)
        if failure.wait is not None and now - first.at < PATIENCE:
            _queue(first).filter(due_at__lt=now + rest).update(due_at=now + rest)
        elif failure.final:
            mine.update(due_at=None, attempts=F("attempts") + 1, error=str(failure)[:200])
        else:
            # The posts that wait behind this one have failed with it.
            _back_off(mine if first.user else _queue(first).filter(due_at__lte=now), str(failure))
        mine.update(claim="")
    else:
        now = timezone.now()
        if wanted:
            mine.update(due_at=None, claim="", error="", attempts=F("attempts") + 1, sent_at=now)
        else:
            mine.delete()
        if not first.user:
            _queue(first).filter(due_at__gt=now).update(due_at=now)
    if not first.user:
        Chat.objects.filter(campaign=first.campaign_id).update(free_at=timezone.now() + rest)


def _back_off(failed: QuerySet[Delivery], why: str) -> None:
    now = timezone.now()
    waits = [When(attempts=tried, then=now + wait) for tried, wait in enumerate(BACK_OFF)]
    failed.update(due_at=Case(*waits, default=None), attempts=F("attempts") + 1, error=why[:200])


def _failure(error: Exception) -> Undelivered:
    if isinstance(error, Undelivered):
        return error
    if isinstance(error, Refusal):
        return Undelivered(error.message)
    if isinstance(error, OSError):
        return Undelivered(mail.explain(error), final=mail.is_final(error))
    log.error("A notice could not be sent: %s.", type(error).__name__)
    return Undelivered("It could not be sent.")


def _absolute(link: str) -> str:
    site = settings.SITE_URL or network_url()
    return f"{site}{link}" if site and link else ""


def _post(deliveries: list[Delivery]) -> str:
    if deliveries[0].whole:
        return deliveries[0].text
    lines = [f"• {shortened(chat.harmless(each.text), LONGEST_LINE)}" for each in deliveries]
    heading = f"⚑ {chat.harmless(str(deliveries[0].campaign))}"
    return "\n".join(filter(None, [heading, *lines, _absolute(deliveries[-1].link)]))


def _chat(claimed: list[Delivery]) -> bool:
    room = Chat.objects.filter(campaign=claimed[0].campaign_id).first()
    if room:
        webhooks.send(chat.service_at(room.address), _post(claimed))
    return room is not None


def _email(user: User, claimed: list[Delivery]) -> bool:
    campaign = claimed[0].campaign
    if not (user.is_active and user.email and hasattr(user, "email_choice")):
        return False
    if campaign and not campaign.members.filter(user=user).exists():
        return False
    if not settings.SENDS_EMAIL:
        raise Undelivered("This site has no mail server.")
    more = f" (and {len(claimed) - 1} more)" if claimed[1:] else ""
    subject = mail.subject_line(f"[{campaign or 'Glorybrick'}] {shortened(claimed[0].text, 100)}{more}")
    paragraphs = [f"{each.text}\n{_absolute(each.link)}".strip() for each in claimed]
    inbox = _absolute(reverse("inbox"))
    paragraphs.append(f"-- \nTo stop these emails, go to your inbox on the site.\n{inbox}")
    headers = {"Auto-Submitted": "auto-generated"}
    EmailMessage(subject, "\n\n".join(paragraphs), to=[user.email], headers=headers).send()
    return True
