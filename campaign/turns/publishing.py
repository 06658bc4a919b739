"""B5: publishing a turn with its casualties, all or nothing."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from battles.models import Story, StoryKind
from battles.stories import panels
from battles.stories.api.panels import PanelFields
from campaign.models.turns import Orders, Turn
from campaign.turns import drafts
from campaign.turns.announcing import tell_published
from campaign.turns.dealing import refresh
from campaign.turns.forum import ForumBattle, changing, forum_keyed
from ledger import gateway
from ledger.books import Books
from ledger.fields import Several, read
from playbook.refusal import Refusal, invalid


class PublishFields(drafts.LossesFields):
    panels = Several(child=PanelFields(), min_length=1, max_length=panels.MOST_PANELS)


def publish_given(books: Books, key: str, number: int, given: Any) -> None:
    """Publish just these panels and casualties. Panels of the draft that are not among them stay in it."""
    with changing(books) as held:
        forum = forum_keyed(held, key, "forbidden")
        turn, wanted = _to_publish(forum, number), read(PublishFields, given)
        story = Story(
            campaign=held.campaign,
            battle=forum.battle,
            kind=StoryKind.TURN,
            author=held.caller.user,
            author_name=held.caller.name,
            published_at=None,
        )
        try:
            panels.write_panels(held, story, told := wanted.pop("panels"))
        except Refusal as refusal:  # a photo that is not found is a fault of the body, not of the address
            raise invalid(refusal.message, refusal.field) from None
        _publish(forum, turn, story, wanted)
        draft = drafts.draft_of(forum)
        if draft.pk:
            draft.panels.filter(photo=None, text__in=[each["text"] for each in told]).delete()


def publish_draft(books: Books, key: str, number: int, seen: str, draft: Story) -> Turn:
    """Publish the host's draft. `seen` is the `mark_of` the turn as their page showed it."""
    with changing(books) as held:
        forum = forum_keyed(held, key, "forbidden")
        turn = _to_publish(forum, number)
        if seen != mark_of(forum, turn):
            message = (
                f"The orders for turn {number}, or whose turn it is, changed while you worked. Look first."
            )
            raise Refusal("stale", message, "B5")
        _publish(forum, turn, draft, forum.hosting.losses)
    return turn


def mark_of(forum: ForumBattle, turn: Turn) -> str:
    """Names whose the turn is and when its orders were written, and nothing of what they say."""
    written = [(key, each.written_at.isoformat()) for key, each in forum.orders_for(turn).items()]
    return hashlib.sha256(ascii([turn.pk, turn.owners, written]).encode()).hexdigest()[:24]


def _to_publish(forum: ForumBattle, number: int) -> Turn:
    forum.require_host("publish a turn")
    if 1 <= number <= len(forum.published):
        raise Refusal("already-done", f"Turn {number} was published already.", "B5")
    turn = forum.require_open_turn()
    if number != turn.number:
        raise Refusal("not-your-turn", f"The open turn is {turn.number}, not {number}.", "B5")
    if number > Turn.MOST:
        raise invalid(f"A battle has room for {Turn.MOST:,} turns. Report its result.")
    return turn


def _publish(forum: ForumBattle, turn: Turn, story: Story, losses: Mapping[str, Any]) -> None:
    books, key = forum.books, forum.battle.key
    panels.publish(books, story, forum.title(turn))
    Orders.objects.filter(pk__in=[each.pk for each in forum.orders_for(turn).values()]).update(turn=turn)
    has_losses = bool(losses.get("casualties")) or "locals_lost" in losses
    turn.story, turn.published_at = story, timezone.now()
    turn.revision = books.campaign.revision + has_losses
    turn.save()
    forum.hosting.losses = {}
    forum.hosting.save(update_fields=["losses"])
    # The casualties come last, so that the next turn is dealt from the table that they leave.
    if has_losses:
        gateway.run_as(books.campaign, books.caller, drafts.COMMAND, {"battle": key, **losses})
    with changing(books) as after:
        forum = forum_keyed(after, key)
        refresh(forum)
        tell_published(forum, turn)
