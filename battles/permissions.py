"""What the caller may do in a battle, as its commands themselves judge it."""

from collections.abc import Iterator

from battles.models import Battle
from battles.selectors import fighting
from factions.models import Faction
from ledger.books import Books
from ledger.commands import COMMANDS


def open_for(books: Books, battle: Battle, type: str) -> Iterator[Faction]:
    """The Factions in the battle for which the caller may now give this command."""
    for party in fighting(books, battle):
        if COMMANDS[type].is_open(books, battle=battle.key, faction=party.faction.key):
            yield party.faction
