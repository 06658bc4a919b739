"""T5: what each of a campaign's units is in a game, and the house rules that it plays by."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Profile, TableRules
from factions.models import Unit
from ledger.books import Books
from playbook.refusal import Refusal
from playbook.skirmish.armies import filled, house_rules, read_line
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game, Line


@dataclass(frozen=True)
class Fielded:
    line: Line
    saved: bool = False
    fault: str = ""  # why what was saved cannot be used


def likeness(unit: Unit) -> tuple[Any, ...]:
    return unit.faction_id, unit.name, unit.size, unit.hero and unit.pk


class Profiles:
    """The units' profiles in one game.

    A unit with no profile of its own takes a like unit's, so recruits need no setting up.
    """

    def __init__(self, books: Books, game: Game) -> None:
        rows = books.find(Profile, game=game.key)
        books.by_id(Unit, [row.unit_id for row in rows])
        self.game, self.own = game, {row.unit_id: row for row in rows}
        self.like = {likeness(row.unit): row for row in sorted(rows, key=lambda row: not row.unit.gone)}

    def of(self, unit: Unit) -> Fielded:
        row, fault = self.own.get(unit.pk) or self.like.get(likeness(unit)), ""
        if row and row.kind:
            try:
                given = {"name": unit.name, "kind": row.kind, "profile": row.answers}
                return Fielded(read_line(self.game, given), saved=True)
            except Refusal as refusal:  # an import can hold what this release's game does not know
                fault = f"The saved profile of {unit.name} cannot be used. {refusal.message}"
        return Fielded(
            filled(self.game, self.game.default_line(unit.name, unit.size, unit.hero)), fault=fault
        )


def rules_of(books: Books, game: Game) -> tuple[Answers, str]:
    """The house rules; or else the defaults, and why."""
    row = books.keyed(TableRules, [game.key]).get(game.key)
    try:
        return house_rules(game, row.answers if row else None), ""
    except Refusal as refusal:
        return house_rules(game), f"The saved house rules cannot be used. {refusal.message}"
