"""What a pick would cost and earn, before it is mustered."""

from dataclasses import dataclass, replace
from decimal import Decimal

from battles.forces import standing_garrison, usable_loot
from battles.forms.muster import MusterForm
from battles.models import Battle
from battles.selectors import fighting, names, table_of
from factions.prices import quoted
from ledger.books import Books
from ledger.sketch import Sketch
from playbook import underdogs
from playbook.muster import Terms, rushes, sending_cost
from playbook.refusal import Refusal
from playbook.table import Table, starting_value
from playbook.words import counted, inches, listed


@dataclass(frozen=True)
class Sums:
    terms: Terms
    value: Decimal
    cost: int
    rushes: bool
    bennies: str
    assuming: str
    broken: Refusal | None
    dropped: list[str]  # the Factions whose forces this pick would put over their cap (M6)
    quoted: str  # the price of mustering again, which is paid at once (D7)

    @property
    def left(self) -> int:
        return self.terms.bricks - self.cost


def bennies_in_words(books: Books, battle: Battle, table: Table) -> str:
    called = names(books, battle)
    given = [f"{count} for {called[key]}" for key, count in underdogs.bennies(table).items()]
    return listed(given) if given else "none"


def sums_of(books: Books, pick: MusterForm) -> Sums:
    battle, faction, force = pick.battle, pick.party.faction, pick.force
    try:
        (sketch := Sketch(books)).do(pick.command, **pick.fields)
        after: Books = sketch
        broken = None
    except Refusal as refusal:
        after, broken = books, refusal
    mustered = {party.faction.key for party in fighting(after, battle) if party.mustered} | {faction.key}
    others = [party for party in fighting(books, battle) if party.faction != faction]
    dropped = [each.faction.name for each in others if each.mustered and each.faction.key not in mustered]

    forces, table, assuming = {faction.key: force}, table_of(after, battle), ""
    if pick.defends:
        table = replace(table, loot_in_use=pick.loot_value(usable_loot(books, battle)))
    if battle.defender and battle.defender.key not in mustered:
        garrison = forces[battle.defender.key] = standing_garrison(books, battle)
        assuming = f"against a full garrison of {inches(starting_value(garrison))}"
    elif waiting := sum(party.faction.key not in mustered for party in others):
        assuming = f"with {counted(waiting, 'force')} still to come"
    on_table = tuple(
        replace(each, fighters=tuple(forces.get(each.key, each.fighters)))
        for each in table.contingents
        if each.lead or each.key in mustered
    )
    if battle.offensive.key in mustered:
        bennies = bennies_in_words(books, battle, replace(table, contingents=on_table))
    else:
        bennies, assuming = "not known yet", f"until the force of {battle.offensive} is in"
    cost, rush = sending_cost(force, pick.terms), rushes(force, faction.alert)
    bill = {faction.key: {pick.terms.brick: cost - pick.party.paid}}
    price = quoted(books, bill) if pick.command == "counter-muster" else ""
    return Sums(pick.terms, starting_value(force), cost, rush, bennies, assuming, broken, dropped, price)
