"""The grid itself. Every cell stays text, so that a bad one can be shown and corrected."""

from collections import defaultdict
from dataclasses import dataclass, field

from campaign.starting.grid.columns import ARMIES, FACTIONS, TABLES, Kind
from playbook.names import likeness
from playbook.refusal import Refusal

MOST_CELLS = 40_000
# What may become of a column that is none of ours.
UNREAD, COUNTED = "", "counter"


def extra(heading: str) -> str:
    """The key of a column that is none of ours."""
    return f"?{heading}"


@dataclass
class Row:
    cells: dict[str, str] = field(default_factory=dict)  # by column, without the blanks
    places: dict[str, str] = field(default_factory=dict)  # where they stood, if a sheet has just been read

    @property
    def name(self) -> str:
        return self.cells.get("name", "")

    def take(self, other: "Row") -> None:
        self.cells |= other.cells
        self.places |= other.places


@dataclass
class Table:
    kind: Kind
    rows: list[Row] = field(default_factory=list)
    extras: dict[str, str] = field(default_factory=dict)  # UNREAD or COUNTED, by heading


@dataclass
class Army:
    owner: str
    text: str  # an army list
    place: str = ""  # where its owner was named
    places: list[str] = field(default_factory=list)  # where each of its lines stood


@dataclass
class Grid:
    tables: dict[str, Table] = field(default_factory=lambda: {kind.key: Table(kind) for kind in TABLES})
    armies: list[Army] = field(default_factory=list)
    facts: Row = field(default_factory=Row)
    owned: bool = True
    remarks: list[str] = field(default_factory=list)  # about what has just been read

    @property
    def factions(self) -> list[str]:
        return [row.name for row in self.tables[FACTIONS.key].rows if row.name]

    @property
    def size(self) -> int:
        tables = self.tables.values()
        return sum(len(each.rows) * (len(each.kind.columns) + len(each.extras)) for each in tables)

    def take(self, other: "Grid") -> None:
        """Add more cells. A row or an Army that is here already is brought up to date."""
        check_size(self.size + other.size, len(other.armies))
        renewed = sum(_take_rows(table, other.tables[key]) for key, table in self.tables.items())
        owners = {likeness(army.owner) for army in other.armies} - {""}
        kept = [army for army in self.armies if likeness(army.owner) not in owners]
        renewed += len(self.armies) - len(kept)
        self.armies = kept + other.armies
        self.facts.take(other.facts)
        self.remarks += other.remarks
        if renewed:
            self.remarks.append(
                f"Rows and Armies that were here already took the new cells: {renewed} in all."
            )


def _take_rows(table: Table, other: Table) -> int:
    table.extras = other.extras | table.extras
    here: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        here[likeness(row.name)].append(row)
    renewed = 0
    for row in other.rows:
        if row.name and (alike := here[likeness(row.name)]):
            alike.pop(0).take(row)
            renewed += 1
        else:
            table.rows.append(row)
    return renewed


def check_size(cells: int, armies: int = 0) -> None:
    if cells > MOST_CELLS or armies > ARMIES.most:
        message = (
            f"The grid has room for {MOST_CELLS:,} cells and {ARMIES.most} army lists, and this is more."
        )
        raise Refusal("too-large", message, field="file")
