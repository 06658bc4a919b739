"""H1: the Heroes that a Faction could bring in during an Escapade's muster."""

from dataclasses import dataclass
from decimal import Decimal

from battles.selectors import locked_budget
from factions.models import Faction, Unit
from factions.prices import quoted
from factions.selectors import living_units
from ledger.books import Books


@dataclass(frozen=True)
class Price:
    cost: Decimal
    left: Decimal
    quoted: str

    @property
    def affordable(self) -> bool:
        return self.left >= 0


@dataclass(frozen=True)
class HeroOffer:
    faction: Faction
    spendable: Decimal
    locked: Decimal
    new: Price
    revival: Price
    standing: list[Unit]
    fallen: list[Unit]


def hero_offer(books: Books, faction: Faction) -> HeroOffer:
    heroes = [unit for unit in living_units(books) if unit.hero and unit.faction_id == faction.pk]
    locked = locked_budget(books, faction)
    spendable = faction.budget - locked
    new, revival = books.settings.hero_cost, books.settings.revive_cost
    return HeroOffer(
        faction,
        spendable,
        locked,
        Price(new, spendable - new, quoted(books, {faction.key: {"budget": new}})),
        Price(revival, spendable - revival, quoted(books, {faction.key: {"budget": revival}})),
        [hero for hero in heroes if not hero.defeated],
        [hero for hero in heroes if hero.defeated],
    )
