"""A1: finding a campaign's stat cards."""

from collections.abc import Iterable

from factions.models import Faction, StatCard, Unit
from ledger.books import Books


def stat_cards(books: Books) -> list[StatCard]:
    """Oldest first. One query reads them all, and `unit.stat_card` then costs none."""
    return books.find(StatCard, gone="")


def cards_of(books: Books, faction: Faction) -> list[StatCard]:
    return books.find(StatCard, gone="", faction_id=faction.pk)


def cards_by_unit(books: Books, keys: Iterable[str]) -> dict[str, StatCard]:
    """The card of each of these units that is on one. A battle's fighters have their units' keys."""
    return {key: unit.stat_card for key, unit in books.keyed(Unit, keys).items() if unit.stat_card}
