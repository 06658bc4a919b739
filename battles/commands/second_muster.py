"""D7: the better tactician picks a force after seeing the enemy's."""

from dataclasses import asdict

from battles.commands.base import BattleCommand, in_battle
from battles.commands.muster import MusterFields, force_of, take_the_field
from battles.forces import refund, send_force, terms_for
from battles.models import Battle, BattlePhase
from battles.second_muster import muster_of, why_not_again
from battles.selectors import fighting, table_of
from battles.underdogs import find_underdogs
from factions.models import Faction, Unit
from ledger.books import Books
from playbook import tactics
from playbook.refusal import Refusal
from playbook.table import starting_value
from playbook.words import inches

DEPLOYMENT = [BattlePhase.DEPLOYMENT]


@BattleCommand("counter-muster", MusterFields, DEPLOYMENT, rule="D7", notifies=True, answered_in=DEPLOYMENT)
def counter_muster(
    books: Books,
    battle: Battle,
    faction: Faction,
    units: list[Unit],
    garrison: list[Unit],
    loot_in_use: list[str],
) -> str:
    """D7: name a new force after the tactical roll. The Bennies and the turn order follow at once."""
    party = in_battle(books, battle, faction)
    if refusal := why_not_again(books, battle, party):
        raise refusal
    force = force_of(books, battle, faction, units, garrison)
    tactics.check_second_force(party.fighters, force)
    party.first_muster = muster_of(battle, party)
    refund(party)
    brought = take_the_field(books, battle, party, force, loot_in_use)
    _check_caps(books, battle)
    paid, underdogs = send_force(books, battle, party), find_underdogs(books, battle)
    on_field = tactics.forces(table_of(books, battle), battle.turn_order)
    battle.tactics = asdict(tactics.in_new_order(tactics.Tactics(**battle.tactics or {}), on_field))
    return " ".join([f"{faction} mustered again, with {brought}.", *paid, underdogs])


def _check_caps(books: Books, battle: Battle) -> None:
    """M6: refuse a lead's force that shrinks below another's, since it is too late to drop that one."""
    for party in fighting(books, battle):
        cap, worth = terms_for(books, battle, party).cap, starting_value(party.fighters)
        if cap is not None and worth > cap:
            message = f"{party.faction} brought {inches(worth)}, so this force must be worth as much."
            raise Refusal("force-too-large", message, "D7", "units")
