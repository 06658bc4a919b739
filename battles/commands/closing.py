"""M8, O6: closing the muster, and opening it again."""

from dataclasses import replace
from decimal import Decimal

from battles.commands.base import (
    BattleCommand,
    BattleFields,
    TableFields,
    check_offensive,
    in_battle,
    seat_at,
)
from battles.forces import drop_illegal_forces, refund, send_force, standing_garrison
from battles.models import Battle, BattlePhase, Side
from battles.second_muster import restore_first_musters
from battles.selectors import fighting, muster_debts
from battles.wiring import battle_wiring
from factions.models import Faction
from factions.selectors import factions
from ledger.books import Books
from ledger.commands import Inputs, require_gm
from ledger.fields import Flag
from playbook.refusal import Refusal
from playbook.table import ACTIVE
from playbook.words import listed, tally

DEBTS = {"side": "a side", "approval": "an answer to an ally", "force": "a force"}


class CloseMusterFields(TableFields):
    force = Flag(default=False, help_text="GM: close it without those who have not answered.")


class CloseCommand(BattleCommand):
    def check_caller(self, books: Books, inputs: Inputs) -> None:
        super().check_caller(books, inputs)
        if inputs.get("force"):
            require_gm(books, "force a muster to close")


@CloseCommand("close-muster", CloseMusterFields, [BattlePhase.MUSTER], rule="M4")
def close_muster(books: Books, battle: Battle, force: bool, faction: Faction | None = None) -> str:
    """M8: end the muster, and pay for what is sent. The Bennies follow as background work."""
    check_offensive(battle, faction, "close the muster", "M8")
    debts = muster_debts(books, battle)
    if force and "force" in debts.get(battle.offensive, ()):
        raise Refusal("still-waiting", f"Even a forced muster needs the force of {battle.offensive}.", "M8")
    if debts and not force:
        owed = listed(f"{who} ({listed(DEBTS[each] for each in what)})" for who, what in debts.items())
        raise Refusal("still-waiting", f"The muster is still waiting for {owed}.", "M8")
    sentences = [f"The muster for {battle.mention} {'was forced shut' if debts else 'closed'}."]
    # F2: nobody need have waited for an absent defender, whose garrison must still be found.
    unguarded = battle.defender and not in_battle(books, battle, battle.defender).mustered
    for step in battle_wiring.before_closing if debts or unguarded else ():
        sentences += step(books, battle)
    sentences += garrison_for_the_absent(books, battle)
    for each in factions(books):
        if not each.retired and not (party := seat_at(books, battle, each)).mustered:
            party.side, party.asked = Side.OUT, ""
    for party in fighting(books, battle):
        sentences += send_force(books, battle, party)
    battle.phase, battle.moved_at = BattlePhase.DEPLOYMENT, books.campaign.revision + 1
    return " ".join(sentences)


def garrison_for_the_absent(books: Books, battle: Battle) -> list[str]:
    if battle.defender is None or (party := in_battle(books, battle, battle.defender)).mustered:
        return []
    garrison = standing_garrison(books, battle)
    party.mustered = True
    party.set_fighters(garrison)
    stood = f"Without orders, {battle.defender} garrisoned {tally(garrison)}."
    return [stood, *drop_illegal_forces(books, battle)]


@BattleCommand(
    "reopen-muster",
    BattleFields,
    [BattlePhase.DEPLOYMENT, BattlePhase.COMBAT],
    gm=True,
    rule="O6",
    notifies=True,
)
def reopen_muster(books: Books, battle: Battle) -> str:
    """O6: refund the bricks, drop the tactical roll and all tracking, and muster again."""
    for party in fighting(books, battle):
        refund(party)
        party.side, party.mustered_side, party.asked = party.mustered_side, "", ""
        party.rushes = party.conceded = party.losing = party.suicide_run = False
        party.set_fighters(
            replace(each, damage=each.brought, fate=ACTIVE, by=None) for each in party.fighters
        )
    battle.phase, battle.tactics, battle.locals_lost = BattlePhase.MUSTER, None, Decimal(0)
    battle.bennies_given, battle.bennies, battle.turn_order = {}, {}, []
    battle.turn_number, battle.turn_place = 1, 0
    battle.reopened_at = books.campaign.revision + 1
    summary = f"The muster for {battle.mention} was reopened, and its bricks were refunded."
    return " ".join([summary, *restore_first_musters(books, battle)])
