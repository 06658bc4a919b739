"""The host's draft of the open turn: its panels, and its casualties.

Casualties that were recorded as they fell would give the turn away, so they wait here until it is published.
"""

from collections.abc import Mapping
from typing import Any

from battles.casualties import with_casualties
from battles.commands.combat import CasualtyFields
from battles.models import Story, StoryKind
from battles.selectors import table_of
from battles.stories.panels import own_draft
from campaign.turns.forum import ForumBattle
from factions.commands.army import MOST_UNITS
from ledger import gateway
from ledger.books import Books
from ledger.fields import Fields, Inches, Several, read
from ledger.snapshots import plain

COMMAND = "record-casualties"


class LossesFields(Fields):
    casualties = Several(child=CasualtyFields(), default=list, max_length=MOST_UNITS)
    locals_lost = Inches(most=10**8, required=False, help_text="The locals' losses in all.")


def draft_of(forum: ForumBattle) -> Story:
    """The caller's own. A new host begins afresh. A turn that was set aside is unpublished too, but no draft."""
    return own_draft(forum.books, StoryKind.TURN, forum.battle, turn=None)


def is_begun(forum: ForumBattle) -> bool:
    drafts = Story.everything.filter(battle=forum.battle, kind=StoryKind.TURN, published_at=None, turn=None)
    return (
        bool(forum.hosting.losses)
        or drafts.filter(author=forum.hosting.host_id or 0, panels__isnull=False).exists()
    )


def keep_losses(forum: ForumBattle, losses: Mapping[str, Any]) -> None:
    """Replace the draft's casualties, if C1 allows them. What would change nothing is left out."""
    table = table_of(forum.books, forum.battle)
    after = with_casualties(forum.books, table, losses["casualties"], losses.get("locals_lost"))
    unchanged = {fighter for each in table.contingents for fighter in each.fighters}
    changed = {
        fighter.key for each in after.contingents for fighter in each.fighters if fighter not in unchanged
    }
    kept: dict[str, Any] = {}
    if changed:
        kept["casualties"] = [each for each in losses["casualties"] if each["unit"] in changed]
    if losses.get("locals_lost") not in (None, forum.battle.locals_lost):
        kept["locals_lost"] = losses["locals_lost"]
    forum.hosting.losses = plain(kept)
    forum.hosting.save(update_fields=["losses"])


def add_losses(forum: ForumBattle, given: Mapping[str, Any]) -> None:
    """Add to the draft the fields of a `record-casualties`. A unit's latest fate holds."""
    kept = forum.hosting.losses
    casualties = {each["unit"]: each for each in (*kept.get("casualties", ()), *given.get("casualties", ()))}
    crowd = {name: value for name, value in {**kept, **given}.items() if name == "locals_lost"}
    keep_losses(forum, read(LossesFields, {"casualties": list(casualties.values()), **crowd}))


def as_drafted(forum: ForumBattle) -> tuple[Books, str]:
    """The books as publishing would leave them, and the history's sentence. It may be refused."""
    if not forum.hosting.losses:
        return forum.books, ""
    given = {"battle": forum.battle.key, **forum.hosting.losses}
    rehearsal = gateway.rehearse(forum.books, COMMAND, given, borrow=True)
    return rehearsal.books, rehearsal.summary
