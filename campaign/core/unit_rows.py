"""One command for several like units. The form names them all, so sending it twice means the same."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.http import QueryDict

from factions.models import Unit
from factions.selectors import LikeUnits, army, like_units
from ledger.batch import MOST_COMMANDS
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.views.parsing import parse_form, parse_number
from ledger.views.submitting import Reader
from playbook.refusal import invalid
from playbook.units import COMMAND_DICE

DICE = [("", "Not a Specialist"), *((die, f"d{die}") for die in COMMAND_DICE)]


@dataclass(frozen=True)
class UnitCount:
    """How many of a row: what `core/parts/unit_count.html` draws."""

    row: LikeUnits
    count: int | str

    @property
    def most(self) -> int:
        return min(self.row.count, MOST_COMMANDS)

    @property
    def keys(self) -> str:
        return " ".join(self.row.keys[: self.most])


def row_of(books: Books, unit: Unit) -> LikeUnits:
    return next(row for row in like_units(army(books, unit.faction)) if unit in row.units)


def for_each_unit(type: str, field: str = "unit") -> Reader:
    def read(posted: QueryDict) -> tuple[str, dict[str, Any]]:
        keys = posted.get("units", "").split()[:MOST_COMMANDS]
        count = parse_number(posted.get("count", "1"), "count", "How many")
        if count % 1 or not 1 <= count <= len(keys):
            raise invalid(f"How many: pick a whole number from 1 to {len(keys)}.", "count")
        given = parse_form(COMMANDS[type].fields, posted)
        if count == 1:
            return type, {**given, field: keys[0]}
        # A batch's commands are JSON, which has no Decimal.
        given = {name: float(value) if isinstance(value, Decimal) else value for name, value in given.items()}
        return "batch", {"commands": [{**given, "type": type, field: key} for key in keys[: int(count)]]}

    return read
