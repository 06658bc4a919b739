"""M1, C4: choosing sides, approving allies, and betrayal."""

from battles.commands.base import BattleCommand, PartyFields, check_free, in_battle, seat_at
from battles.forces import drop_force
from battles.models import Battle, BattlePhase, Side, Waiver
from battles.selectors import party_of
from factions.commands.base import FactionKey
from factions.models import Faction
from ledger.books import Books
from ledger.fields import Choice, Flag
from playbook.refusal import Refusal

OPEN_TO_ALLIES = [BattlePhase.MUSTER, BattlePhase.COMBAT]


def check_side(battle: Battle, faction: Faction, side: str, field: str) -> None:
    if battle.is_led_by(faction):
        raise Refusal(
            "side-fixed", f"As a lead in {battle.mention}, {faction} cannot change sides.", "M1", field
        )
    if side == Side.DEFENDER and battle.defender is None:
        raise Refusal(
            "no-defender", f"No Faction defends {battle.place}, so there is none to join.", "M1", field
        )


def team_mate_opposed(battle: Battle, faction: Faction, side: str) -> Faction | None:
    """X2: a lead of the Faction's own team, whom this side would have it fight."""
    enemies = (
        battle.lead_of(each) for each in (Side.ATTACKER, Side.DEFENDER) if side not in (each, Side.OUT)
    )
    return None if Waiver.TEAM in battle.waived else next(filter(faction.is_team_mate, enemies), None)


class ChooseSideFields(PartyFields):
    side = Choice(Side.values)


@BattleCommand("choose-side", ChooseSideFields, OPEN_TO_ALLIES, answered_in=OPEN_TO_ALLIES)
def choose_side(books: Books, battle: Battle, faction: Faction, side: str) -> str:
    """M1: pick a side in the muster. C4: in combat, a meddler may ask to join a side."""
    check_side(battle, faction, side, "side")
    lead = battle.lead_of(side)
    welcome = faction.is_team_mate(lead)  # X2
    if battle.phase == BattlePhase.COMBAT:
        party = in_battle(books, battle, faction)
        if party.side != Side.MEDDLER or lead is None:
            message = "Once the fight is on, only a meddler can pick a side: the attackers or the defenders."
            raise Refusal("side-fixed", message, "C4", "side")
    else:
        if side != Side.OUT:
            check_free(books, faction, "faction", but_for=battle)
        if mate := team_mate_opposed(battle, faction, side):
            message = f"As a team-mate of {mate}, {faction} can only join that side or stay out."
            raise Refusal("team-mate", message, "X2", "side")
        party = seat_at(books, battle, faction)
        drop_force(battle, party)
        party.side = "" if lead else side
    if welcome:
        party.side, party.asked = side, ""
        return f"{faction} joined {lead}, a team-mate, in {battle.mention}."
    party.asked = side if lead else ""
    if lead:
        return f"{faction} asked to join {lead} in {battle.mention}."
    return f"{faction} {'stayed out of' if side == Side.OUT else 'chose to meddle in'} {battle.mention}."


class ApproveAllyFields(PartyFields):
    ally = FactionKey()
    approved = Flag(default=True)


@BattleCommand("approve-ally", ApproveAllyFields, OPEN_TO_ALLIES, answered_in=[BattlePhase.COMBAT])
def approve_ally(books: Books, battle: Battle, faction: Faction, ally: Faction, approved: bool) -> str:
    """M1, C4: a lead welcomes a Faction that asked to join it, or turns it down."""
    party = party_of(books, battle, ally)
    if party is None or battle.lead_of(party.asked) != faction:
        raise Refusal(
            "not-an-ally", f"{ally} did not ask to join {faction}, or got an answer already.", "M1", "ally"
        )
    if approved:
        party.side = party.asked
    party.asked = ""
    return f"{faction} {'welcomed' if approved else 'turned down'} {ally} as an ally."


@BattleCommand("betray", PartyFields, [BattlePhase.COMBAT], answered_in=[BattlePhase.COMBAT], notifies=True)
def betray(books: Books, battle: Battle, faction: Faction) -> str:
    """C4: an ally turns meddler."""
    party = in_battle(books, battle, faction)
    lead = battle.lead_of(party.side)
    if lead in (None, faction):
        raise Refusal("not-an-ally", f"{faction} cannot betray anyone: only an ally can.", "C4", "faction")
    party.side = Side.MEDDLER
    return f"Inevitable Betrayal! {faction} turned on {lead}."
