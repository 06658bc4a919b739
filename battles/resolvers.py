"""Other ways to fight a battle out, such as a table game. All that one hands back is a filled-in result form."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from battles.models import Battle, BattlePhase
from ledger.books import Books


@dataclass(frozen=True)
class Panel:
    """A part of the battle page. Its template is given it as `panel`."""

    template: str
    shown: Mapping[str, Any] = field(default_factory=dict)
    under_way: bool = False  # it then takes the place of the page's own next step


@dataclass(frozen=True)
class Suggestion:
    source: str  # "the Modern skirmish"
    address: str
    fields: Mapping[str, Any]  # of `report-result`


@dataclass(frozen=True)
class Resolver:
    panels: Callable[[Books, Battle], Iterable[Panel | None]]
    suggestion: Callable[[Books, Battle], Suggestion | None]


WAYS: list[Resolver] = []


def is_being_fought(battle: Battle) -> bool:
    return battle.phase in (BattlePhase.DEPLOYMENT, BattlePhase.COMBAT) and not battle.void


def panels(books: Books, battle: Battle) -> list[Panel]:
    if battle.phase == BattlePhase.MUSTER or battle.owes_bennies:
        return []
    return [panel for way in WAYS for panel in way.panels(books, battle) if panel]


def suggested_result(books: Books, battle: Battle) -> Suggestion | None:
    """Only until somebody reports: from then on the form starts from their report."""
    found = (way.suggestion(books, battle) for way in WAYS if is_being_fought(battle))
    return next(filter(None, found), None)
