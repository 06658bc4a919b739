"""Putting notices in inboxes and in the outbox. Nothing here waits on a network."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models.notices import Chat, Delivery, EmailChoice, Notice
from factions.models import Faction
from ledger.models import Campaign, Role
from ledger.queries import blanks
from playbook.words import shortened

LONGEST = 2000


@dataclass(frozen=True)
class Word:
    """One thing to tell, and the ids of the users to tell it to."""

    users: Collection[int]
    text: str
    key: str
    link: str = ""
    chat: bool = False
    until: str = ""  # names a wait; see `end_waits`


def members_of(campaign: Campaign, *roles: Role) -> list[User]:
    """Its members who have one of these roles; or with none, all of them."""
    return list(
        User.objects.filter(memberships__campaign=campaign, memberships__role__in=roles or Role.values)
    )


def players_of(campaign: Campaign, factions: Iterable[Faction]) -> list[User]:
    """The users at these Factions' seats. F3: a non-player Faction has no players."""
    seated = User.objects.filter(
        is_active=True,
        memberships__campaign=campaign,
        memberships__seats__faction__in=[faction.pk for faction in factions if not faction.npc],
    )
    return list(seated.distinct().order_by("pk"))


def tell(
    users: Iterable[User],
    text: str,
    *,
    key: str,
    link: str = "",
    campaign: Campaign | None = None,
    chat: bool = False,
    until: str = "",
) -> None:
    """Tell each user once for each `key` of a campaign. Call it in the transaction that makes it true."""
    ids = {user.pk for user in users if user.is_active}
    choices = EmailChoice.objects.filter(user__in=ids, user__email__gt="")
    chat = chat and campaign is not None and Chat.objects.filter(campaign=campaign).exists()
    post(campaign, [Word(ids, text, key, link, chat, until)], set(choices.values_list("user_id", flat=True)))


def post(campaign: Campaign | None, words: Iterable[Word], by_email: Collection[int]) -> None:
    """Store notices and their deliveries.

    Two queries at most. The unique keys drop whatever has been told before.
    """
    now, notices, deliveries = timezone.now(), [], []
    for word in words:
        scope = campaign.pk if campaign else ""
        key, until = _digest(scope, word.key), word.until and _digest(scope, word.until)
        said = {
            "campaign_id": scope or None,
            "text": shortened(word.text, LONGEST),
            "link": word.link,
            "at": now,
        }
        notices += [Notice(user_id=user, key=key, until=until, **said) for user in sorted(word.users)]
        readers: list[int | None] = [user for user in sorted(word.users) if user in by_email]
        for user in [*readers, None] if word.chat else readers:
            deliveries.append(Delivery(user_id=user, key=_digest(user, key), due_at=now, **said))
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)


def end_waits(campaign: Campaign, still_open: Iterable[str]) -> None:
    """Mark as read the notices of every other wait of this campaign. See `ledger.queries` for why it is SQL.

    They forget their wait, so that every command looks at only the few whose waits go on.
    """
    kept = ["", *(_digest(campaign.pk, wait) for wait in still_open)]  # an SQL list cannot be empty
    # Naming `read` would lead PostgreSQL through all of the campaign's unread notices.
    update = f"""
        UPDATE "campaign_notice" SET read = TRUE, until = ''
        WHERE campaign_id = %s AND until > '' AND until NOT IN ({blanks(kept)})
    """
    with connection.cursor() as cursor:
        cursor.execute(update, [campaign.pk, *kept])


def end_waits_named(campaign: Campaign, ended: Iterable[str], **whose: int) -> None:
    """The same, for waits that have ended with no entry, or that have for one `user`."""
    digests = [_digest(campaign.pk, wait) for wait in ended]
    waiting = Notice.objects.filter(campaign=campaign.pk, until__gt="", **whose)
    waiting.filter(until__in=digests).update(read=True, until="")


def post_whole(campaign: Campaign, posts: Iterable[str], key: str, link: str) -> None:
    """Finished posts for the chat, once for each `key`. The caller makes them harmless, and short enough.

    `link` is the page that they quote. It is not posted, but they can be recalled by it.
    """
    alike = {"campaign": campaign, "link": link, "whole": True, "due_at": timezone.now()}
    deliveries = [
        Delivery(key=_digest(campaign.pk, f"{key}:{at}"), text=text, **alike) for at, text in enumerate(posts)
    ]
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)


def waiting_posts(campaign_id: int) -> QuerySet[Delivery]:
    """The finished posts that the chat has not had. To recall one, delete it."""
    return Delivery.objects.filter(campaign=campaign_id, whole=True, sent_at=None)


def _digest(scope: object, key: str) -> str:
    return hashlib.sha256(f"{scope}:{key}".encode(errors="replace")).hexdigest()
