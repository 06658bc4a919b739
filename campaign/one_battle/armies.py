"""Reading the army that is pasted for a side."""

from dataclasses import dataclass, field
from decimal import Decimal

from factions.lists import read_list
from factions.lists.rows import ListedUnit
from ledger.fields import Text
from playbook.refusal import Refusal, invalid

MOST_SIDES = 8
MOST_IN_ARMY = 2000  # units
LONGEST_LIST = 200_000  # characters


def army_text(**options: bool) -> Text:
    meaning = "An army list, in any form that can be pasted."
    return Text(max_length=LONGEST_LIST, trim_whitespace=False, help_text=meaning, **options)


@dataclass(frozen=True)
class PastedArmy:
    units: list[ListedUnit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def heads(self) -> int:
        return sum(unit.count for unit in self.units)

    @property
    def value(self) -> Decimal:
        return sum((unit.cost for unit in self.units), Decimal(0))


def read_army(text: str, whose: str, field: str) -> PastedArmy:
    """A refusal says whose list is at fault. A line that is meant as a unit, and cannot be one, is a fault."""
    try:
        return _read(text)
    except Refusal as refusal:
        raise invalid(f"The army of {whose}: {refusal.message}", field) from None


def _read(text: str) -> PastedArmy:
    if not text.strip():
        raise invalid("Paste it, with each kind of unit on its own line: 6x Spearman.")
    if len(text) > LONGEST_LIST:
        raise invalid(f"A pasted list has at most {LONGEST_LIST:,} characters, and this has {len(text):,}.")
    listed = read_list(text.encode(errors="replace"))
    for reading in listed.readings:
        if reading.row and reading.row.problems:
            raise invalid(f"{reading.line.place}: {' '.join(reading.row.problems.values())}")
    army = PastedArmy(listed.units, listed.warnings)
    if not army.units:
        raise invalid(
            " ".join(["No unit could be read. Write each kind like 6x Spearman.", *army.warnings[:3]])
        )
    if army.heads > MOST_IN_ARMY:
        raise invalid(f"A side has room for {MOST_IN_ARMY:,} units, and this has {army.heads:,}.")
    return army
