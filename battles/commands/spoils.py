"""P1: reporting a result, and confirming it."""

from datetime import date
from typing import Any

from battles.commands.base import UNCONFIRMED, BattleCommand, TableFields, check_at_table
from battles.commands.combat import CasualtiesFields
from battles.commands.date_played import check_played_on
from battles.hosting import is_umpire
from battles.models import Battle, BattlePhase, Side
from battles.reports import Report, final_table
from battles.selectors import confirmers
from battles.stories.writing import tell_with_result
from factions.models import Faction
from ledger.books import Books
from ledger.commands import Inputs
from ledger.fields import ByKey, Choice, Day, Fields, Flag, Inches, Key, Several, Text, Whole
from ledger.snapshots import plain
from playbook.refusal import Refusal
from playbook.words import listed


def faction_keys(**options: Any) -> Several:
    return Several(child=Key(), max_length=100, **options)


class BricksFields(Fields):
    glory = Whole()
    sacrifice = Whole()


class ReportResultFields(CasualtiesFields):
    sides = ByKey(
        child=Choice([Side.ATTACKER.value, Side.DEFENDER.value, Side.MEDDLER.value]), required=False
    )
    conceded = faction_keys(required=False)
    fought_on = faction_keys(required=False, help_text="Those whose tracked concession was a slip.")
    suicide_runs = faction_keys(required=False)
    glory_to = ByKey(
        child=Several(child=Key(allow_null=True), min_length=1, max_length=100),
        required=False,
        help_text="For each loser, its enemies. null stands for whoever did the most.",
    )
    loot = ByKey(
        child=Key(allow_null=True), required=False, help_text="Who claimed each item; null if it is lost."
    )
    prisoners = ByKey(child=Key(), required=False, help_text="Who claimed each prisoner.")
    treasure = ByKey(child=Inches(most=10**8), required=False)
    resources = ByKey(child=Whole(), required=False)
    wrecked = Whole(default=0)
    fortification_destroyed = Flag(default=False)
    bricks = ByKey(
        child=BricksFields(), required=False, help_text="F5: all that each of these Factions gets."
    )
    story = Text(required=False)
    story_version = Text(required=False, help_text="The version of one’s own story that `story` replaces.")
    played_on = Day(required=False, allow_null=True)


class ReportCommand(BattleCommand):
    def lets_host(self, books: Books, battle: Battle, inputs: Inputs) -> bool:
        """B1: a host reports in no Faction's name, and only if they have none there."""
        return inputs.get("faction") is None and is_umpire(books, battle)


def may_name_bricks(books: Books, battle: Battle) -> bool:
    """F5: whether the caller may count the battle's bricks by hand."""
    return is_umpire(books, battle) or books.settings.bricks_by_hand


@ReportCommand("report-result", ReportResultFields, [BattlePhase.DEPLOYMENT, BattlePhase.COMBAT, UNCONFIRMED])
def report_result(
    books: Books,
    battle: Battle,
    faction: Faction | None = None,
    story: str = "",
    story_version: str = "",
    **told: Any,
) -> str:
    """P1: the whole result in one form. It adds to what was tracked, and replaces an unconfirmed report."""
    if told.get("bricks") and not may_name_bricks(books, battle):
        raise Refusal("forbidden", "In this campaign only a GM can name a battle’s bricks.", "F5", "bricks")
    check_at_table(books, battle, faction)
    final_table(books, battle, Report.read(told))
    check_played_on(told.get("played_on"))
    battle.phase, battle.report, battle.reporter = BattlePhase.SPOILS, plain(told), faction
    battle.moved_at = books.campaign.revision + 1
    if story and books.writing:
        tell_with_result(books, battle, faction, story, story_version)
    umpire = "The GM" if books.caller.is_gm else "The host"
    summary = f"{faction or umpire} reported the result of {battle.mention}"
    if enemies := confirmers(books, battle):
        return f"{summary}, for {listed(map(str, enemies), 'or')} to confirm."
    if told.get("bricks") and faction:  # F5: no player pays themselves
        return f"{summary}, for a GM to confirm."
    accept(books, battle)
    return f"{summary}."


def accept(books: Books, battle: Battle) -> None:
    """Mark the result as confirmed. From here on it is owed its settling."""
    battle.confirmed, battle.moved_at = True, books.campaign.revision + 1
    played_on = (battle.report or {}).get("played_on")
    battle.played_on = date.fromisoformat(played_on) if played_on else None


class ConfirmResultFields(TableFields):
    report = Whole(
        most=10**8, required=False, help_text="The revision of the report seen; `stale` if it is replaced."
    )


@BattleCommand("confirm-result", ConfirmResultFields, [UNCONFIRMED])
def confirm_result(
    books: Books, battle: Battle, faction: Faction | None = None, report: int | None = None
) -> str:
    """P1: an enemy of the reporter's, or a GM, agrees to the report. It is settled in the background."""
    if faction and faction not in (enemies := confirmers(books, battle)):
        message = f"This report must be confirmed by {listed([*map(str, enemies), 'a GM'], 'or')}."
        raise Refusal("forbidden", message, "P1", "faction")
    if report not in (None, battle.moved_at):
        raise Refusal("stale", "The report was replaced after you saw it. Read the new one first.", "P1")
    final_table(books, battle, Report.read(battle.report))  # S7: a ruling may have made it illegal since
    accept(books, battle)
    return f"{faction or books.caller.title or 'The GM'} confirmed the result of {battle.mention}."
