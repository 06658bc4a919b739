"""What the caller may do in a battle, as its commands themselves judge it."""

from collections.abc import Iterator

from battles.hosting import is_umpire
from battles.models import Battle
from battles.selectors import fighting, mine_at_table
from factions.models import Faction
from ledger.books import Books
from ledger.commands import COMMANDS


def open_for(books: Books, battle: Battle, type: str) -> Iterator[Faction]:
    """The Factions in the battle for which the caller may now give this command."""
    for party in fighting(books, battle):
        if COMMANDS[type].is_open(books, battle=battle.key, faction=party.faction.key):
            yield party.faction


def may_report(books: Books, battle: Battle) -> bool:
    """P1: whether the caller may now report the result, for a Faction in the battle or as its umpire."""
    report = COMMANDS["report-result"]
    if is_umpire(books, battle):
        return report.is_open(books, battle=battle.key)
    mine = mine_at_table(books, battle)
    return bool(mine) and report.is_open(books, battle=battle.key, faction=mine[0].key)
