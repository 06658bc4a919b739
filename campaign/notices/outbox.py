"""Sending what is due. A sender claims rows first, and holds no lock while it waits on a network."""

import logging
from datetime import timedelta
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.models.notices import Chat, Delivery
from campaign.notices import chat
from campaign.notices.chat import Undelivered
from campaign.notices.posting import shortened
from playbook.refusal import Refusal

log = logging.getLogger(__name__)

# The waits after each failure. After the last, a delivery is given up.
BACK_OFF = [timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 30, 120, 360, 720)]
# How long a sender that died keeps its claim.
LEASE = timedelta(minutes=5)
TOGETHER = 10
# Discord takes 2,000 characters, and Slack's and Telegram's escapes need room.
LONGEST_POST, LONGEST_LINE = 1800, 600


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def send_due() -> None:
    while first := due().order_by("due_at", "pk").first():
        if claimed := claim(first):
            _attempt(claimed)


def claim(first: Delivery) -> list[Delivery]:
    """What is due for the same reader goes as one message. Only one sender's UPDATE finds a row still due."""
    alike = due().filter(user=first.user_id, campaign=first.campaign_id).select_related("campaign")
    together = [first] if first.whole else list(alike.filter(whole=False).order_by("pk")[:TOGETHER])
    while first.user_id is None and len(together) > 1 and len(_post(together)) > LONGEST_POST:
        together.pop()
    ids, mark = [each.pk for each in together], uuid4().hex
    due().filter(pk__in=ids).update(claim=mark, due_at=timezone.now() + LEASE, attempts=F("attempts") + 1)
    mine = Delivery.objects.filter(pk__in=ids, claim=mark)
    return list(mine.select_related("user", "campaign").order_by("pk"))


def _attempt(claimed: list[Delivery]) -> None:
    first = claimed[0]
    mine = Delivery.objects.filter(pk__in=[each.pk for each in claimed], claim=first.claim)
    try:
        wanted = _email(first.user, claimed) if first.user else _chat(claimed)
    except Exception as error:
        why, now = _why(error), timezone.now()
        for each in claimed:
            again = now + BACK_OFF[each.attempts - 1] if each.attempts <= len(BACK_OFF) else None
            mine.filter(pk=each.pk).update(due_at=again, claim="", error=why[:200])
    else:
        if wanted:
            mine.update(due_at=None, claim="", error="", sent_at=timezone.now())
        else:
            mine.delete()


def _why(error: Exception) -> str:
    """A GM reads this, so a mail server's own words, which quote addresses, stay out."""
    if isinstance(error, Refusal):
        return error.message
    if isinstance(error, Undelivered):
        return str(error)
    if isinstance(error, SMTPRecipientsRefused):
        return "The mail server refused the member’s address."
    if isinstance(error, SMTPAuthenticationError):
        return "The mail server refused the site’s password."
    if isinstance(error, OSError):
        return "The mail server could not be reached, or did not take it."
    log.error("A notice could not be sent: %s.", type(error).__name__)
    return "It could not be sent."


def _whole(link: str) -> str:
    site = settings.SITE_URL or settings.NETWORK_URL
    return f"{site}{link}" if site and link else ""


def _post(deliveries: list[Delivery]) -> str:
    if deliveries[0].whole:
        return deliveries[0].text
    lines = [f"• {shortened(chat.harmless(each.text), LONGEST_LINE)}" for each in deliveries]
    heading = f"⚑ {chat.harmless(str(deliveries[0].campaign))}"
    return "\n".join(filter(None, [heading, *lines, _whole(deliveries[-1].link)]))


def _chat(claimed: list[Delivery]) -> bool:
    room = Chat.objects.filter(campaign=claimed[0].campaign_id).first()
    if room:
        chat.send(room.address, _post(claimed))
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
    subject = f"[{campaign or 'Glorybrick'}] {shortened(claimed[0].text, 100)}{more}"
    paragraphs = [f"{each.text}\n{_whole(each.link)}".strip() for each in claimed]
    paragraphs.append(f"-- \nTo stop these emails, go to your inbox on the site.\n{_whole(reverse('inbox'))}")
    headers = {"Auto-Submitted": "auto-generated"}
    EmailMessage(" ".join(subject.split()), "\n\n".join(paragraphs), to=[user.email], headers=headers).send()
    return True
