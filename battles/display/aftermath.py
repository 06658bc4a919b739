"""A settled battle, real or previewed, as `battles/parts/aftermath.html` shows it."""

from dataclasses import dataclass

from battles.display.ranks import Rank, ranks
from battles.models import Battle, Party
from battles.selectors import fighting, names
from ledger.books import Books


@dataclass
class ForceFates:
    """One force after the battle: for each row of like units, how many met which fate."""

    party: Party
    lines: list[tuple[int, Rank, str]]


def rolls(settled: Battle) -> list[ForceFates]:
    """The roll call of each force."""
    assert isinstance(settled.books, Books)
    called = names(settled.books, settled)
    return [ForceFates(party, _lines(party, called)) for party in fighting(settled.books, settled)]


def _lines(party: Party, called: dict[str, str]) -> list[tuple[int, Rank, str]]:
    return [
        (len(keys), rank, plight.words(called))
        for rank in ranks(party.fighters)
        for plight, keys in rank.plights().items()
    ]
