"""An army list as it was written, row by row, and the units that those rows stand for."""

import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal

from factions.lists.figures import count_of, size_of, value_of
from playbook.numbers import Unreadable
from playbook.refusal import Refusal

MOST_BYTES = 2 * 1024 * 1024
MOST_ROWS = 2_000
# Titles, totals and notes are not rows, but a file with this many lines is not worth reading.
MOST_LINES = 5 * MOST_ROWS
LONGEST_NAME = 80
COLUMNS = ("name", "count", "size", "value")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad"))


@dataclass(frozen=True)
class ListedUnit:
    name: str
    count: int
    size: int
    value: Decimal

    @property
    def cost(self) -> Decimal:
        return self.value * self.count


@dataclass
class Row:
    """Its cells stay text, so that one that cannot be read can be shown and corrected."""

    place: str  # "Line 4"
    name: str = ""
    count: str = ""
    size: str = ""
    value: str = ""
    doubt: str = ""  # why it may be no unit at all, and is left out unless somebody says otherwise
    unit: ListedUnit | None = field(init=False, default=None)
    problems: dict[str, str] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.name, self.count, self.size, self.value = (tidy(getattr(self, each)) for each in COLUMNS)
        for column, read in zip(COLUMNS, (_name_of, count_of, size_of, value_of), strict=True):
            try:
                read(getattr(self, column))
            except Unreadable as why:
                self.problems[column] = str(why)
        if not self.problems:
            self.unit = ListedUnit(self.name, count_of(self.count), size_of(self.size), value_of(self.value))


@dataclass
class ArmyList:
    rows: list[Row] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(self, row: Row) -> None:
        if len(self.rows) == MOST_ROWS:
            raise too_many_rows()
        self.rows.append(row)

    @property
    def units(self) -> list[ListedUnit]:
        return [row.unit for row in self.rows if row.unit and not row.doubt]

    @property
    def cost(self) -> Decimal:
        return sum((unit.cost for unit in self.units), Decimal(0))

    @property
    def left_out(self) -> list[str]:
        return [
            f"{row.place} was left out. {row.doubt or ' '.join(row.problems.values())}"
            for row in self.rows
            if row.doubt or row.problems
        ]


def tidy(text: str) -> str:
    """One line, without the characters that nobody can see."""
    whole = text.translate(INVISIBLE).encode(errors="replace").decode()
    return " ".join(unicodedata.normalize("NFC", whole).split())


def too_many_rows() -> Refusal:
    return Refusal("too-large", f"An army list has at most {MOST_ROWS:,} rows. Split this one.", field="file")


def _name_of(text: str) -> str:
    if not text:
        raise Unreadable("It has no name.")
    if len(text) > LONGEST_NAME:
        raise Unreadable(f"A name has at most {LONGEST_NAME} characters, and this one has {len(text)}.")
    if any(unicodedata.category(letter) == "Cc" for letter in text):
        raise Unreadable("Its name holds a control character.")
    return text
