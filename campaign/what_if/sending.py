"""What each force would cost to send. Only its largest Size counts (M4), so there is one for each Size."""

from dataclasses import dataclass
from decimal import Decimal

from battles.forces import available_units, fighter
from battles.models import Battle, Kind
from campaign.core.targets import offensive_terms
from factions.models import Faction, Unit
from factions.selectors import worth
from ledger.books import Books
from playbook.muster import check_force, sending_cost
from playbook.refusal import Refusal, objection


@dataclass(frozen=True)
class ForceCost:
    size: int
    units: list[Unit]  # every one up to that Size
    value: Decimal
    cost: int
    refusal: Refusal | None


def forces(books: Books, faction: Faction) -> list[ForceCost]:
    """What a force of each Size would cost, smallest first."""
    battle = Battle(kind=Kind.ASSAULT)
    terms, ready = offensive_terms(books, faction, battle), available_units(books, battle, faction)
    found = []
    for size in sorted({unit.size for unit in ready}):
        units = [unit for unit in ready if unit.size <= size]
        sent = [fighter(unit) for unit in units]
        cost, refusal = sending_cost(sent, terms), objection(check_force, sent, terms)
        found.append(ForceCost(size, units, worth(units), cost, refusal))
    return found


def largest(costs: list[ForceCost]) -> list[Unit]:
    """The largest force that may be sent."""
    return next((each.units for each in reversed(costs) if not each.refusal), [])
