"""F1 to F3: moved and extra Offensives, absences, and non-player Factions."""

from battles.selectors import engagements, open_battles, this_round
from campaign.commands.base import BETWEEN, UNDER_WAY, BetweenCommand, RoundCommand
from campaign.commands.offensives import check_holder
from campaign.commands.rounds import check_enough_factions
from campaign.core.rounds import hand_offensive, holders_of_offensives
from factions.commands.base import FactionFields, FactionKey
from factions.models import Faction
from factions.selectors import factions, is_founding, player_factions, unretired_factions
from ledger.books import Books
from ledger.commands import CommandFields, Inputs
from ledger.fields import Flag, Several
from ledger.models import Phase
from playbook.offensive import deal
from playbook.refusal import Refusal
from playbook.words import listed


class MoveOffensiveFields(CommandFields):
    to = FactionKey()
    faction = FactionKey(required=False, help_text="Who holds it now. Left out, it is an extra one.")


class MoveCommand(RoundCommand):
    def check_moment(self, books: Books, inputs: Inputs) -> None:
        super().check_moment(books, inputs)
        founding = [each.name for each in unretired_factions(books) if is_founding(books, each)]
        if founding and not inputs.get("faction"):
            message = f"One more game cannot be played while a latecomer is founding: {listed(founding)}."
            raise Refusal("wrong-phase", message, "F1")


def check_may_be_given(books: Books, to: Faction) -> None:
    """F1: refuse a Faction that cannot take an Offensive now."""
    if not to.present or to.absent:
        why = "absent" if to.present else to.status
        raise Refusal("away", f"While {why}, {to} cannot be given an Offensive.", "F1", "to")
    if to.holds_offensive:
        raise Refusal(
            "already-done", f"{to} got an Offensive already, and must use that one first.", "F1", "to"
        )
    for battle in open_battles(books):
        if battle.offensive == to:
            message = f"Until {battle.mention} is done, {to} cannot be given another Offensive."
            raise Refusal("already-done", message, "F1", "to")


@MoveCommand("move-offensive", MoveOffensiveFields, UNDER_WAY, gm=True, chronicled=True, notifies=True)
def move_offensive(books: Books, to: Faction, faction: Faction | None = None) -> str:
    """F1: move an unused Offensive, or give an extra one. In development that is one more game."""
    if faction:
        check_holder(books, faction)
    check_may_be_given(books, to)
    hand_offensive(faction, to, by_gm=True)
    if faction:
        return f"The Offensive moved from {faction} to {to}."
    campaign = books.campaign
    if campaign.phase == Phase.OFFENSIVE:
        return f"An extra Offensive went to {to}."
    campaign.phase, campaign.extra_games = Phase.OFFENSIVE, campaign.extra_games + 1
    for each in factions(books):
        each.finished = False
    return f"One more game! An extra Offensive went to {to}. Development goes on after it."


class SetAttendanceFields(CommandFields):
    absent = Several(child=FactionKey(), max_length=100, help_text="Every Faction that is absent.")


@RoundCommand("set-attendance", SetAttendanceFields, UNDER_WAY, gm=True, chronicled=True, notifies=True)
def set_attendance(books: Books, absent: list[Faction]) -> str:
    """F2: say who is absent, until the round ends. All the others are here."""
    gone = [each for each in factions(books) if each in absent and not each.absent]
    back = [each for each in factions(books) if each.absent and each not in absent]
    engaged = engagements(books)
    for each in gone:
        if each in engaged:
            message = f"Until {engaged[each].mention} is done, {each} cannot be marked absent."
            raise Refusal("engaged", message, "F2", "absent")
    for each in gone + back:
        each.absent = each in gone
    sentences = [f"Absent for this round: {listed(map(str, gone))}."] if gone else []
    sentences += [f"{listed(map(str, back))} turned up after all."] if back else []
    sentences += [_deal_again(books, each) for each in holders_of_offensives(books) if each.absent]
    return " ".join(sentences) or "Attendance stayed as it was."


def _deal_again(books: Books, holder: Faction) -> str:
    campaign = books.campaign
    # A round that began before turns were counted knows only who holds an Offensive, and who led a battle.
    leaders = {battle.offensive for battle in this_round(books)}
    free = {
        each.key: each
        for each in player_factions(books)
        if not (each.absent or each.holds_offensive or each.offensives_had or each in leaders)
    }
    dealt = deal([each.key for each in factions(books)], free, campaign.last_dealt, 1)
    if holder.offensive_given or not dealt:
        holder.holds_offensive = False
        return f"The Offensive of {holder} was passed."
    hand_offensive(holder, heir := free[dealt[0]], by_gm=False)
    campaign.last_dealt = heir.key
    return f"The Offensive of {holder} went to {heir}."


class SetNpcFields(FactionFields):
    npc = Flag(default=True)


@BetweenCommand("set-npc", SetNpcFields, BETWEEN, gm=True, chronicled=True, notifies=True)
def set_npc(books: Books, faction: Faction, npc: bool) -> str:
    """F3: make a Faction the GM's to play, or a player's again."""
    if faction.npc == npc:
        return f"{faction} stayed a {'non-player' if npc else 'player’s'} Faction."
    faction.npc = npc
    if not npc:
        return f"{faction} became a player’s Faction."
    if books.campaign.phase != Phase.SETUP:
        check_enough_factions(books)
    summary = f"{faction} became a non-player Faction, for the GM to play."
    if faction.holds_offensive and not faction.offensive_given:
        faction.holds_offensive = False
        summary += " Its Offensive was passed."
    return summary
