"""The grid as a form: what a page draws, and what comes back. A column's boxes share one name."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict

from campaign.starting.grid.columns import FACTIONS, FACTS, PRISONERS, Column, Holds, Kind
from campaign.starting.grid.review import Note, Review
from campaign.starting.grid.tables import COUNTED, UNREAD, Army, Grid, Row, Table, check_size, extra
from factions.lists.accounts import ArmyList
from factions.lists.lines import tidy
from playbook.names import likeness
from playbook.words import figure

LEAST_FACTIONS = 4  # rows, in a grid that is to be typed in
FOLDED_PAST = 20  # rows


def posted_grid(posted: QueryDict) -> Grid:
    grid = Grid(owned="seen" not in posted or "owned" in posted)
    grid.facts = Row({fact.key: text for fact in FACTS if (text := tidy(posted.get(fact.key, "")))})
    for table in grid.tables.values():
        _fill(table, posted)
    lists = zip(posted.getlist("armies.owner"), posted.getlist("armies.list"), strict=False)
    grid.armies = [Army(tidy(owner), text.replace("\r\n", "\n")) for owner, text in lists if text.strip()]
    check_size(grid.size, len(grid.armies))
    return grid


def _fill(table: Table, posted: QueryDict) -> None:
    name = table.kind.key
    columns = {each.key: list(map(tidy, posted.getlist(f"{name}.{each.key}"))) for each in table.kind.columns}
    meanings = zip(posted.getlist(f"{name}.heading"), posted.getlist(f"{name}.meaning"), strict=False)
    for at, (heading, meaning) in enumerate(meanings):
        cells, heading = list(map(tidy, posted.getlist(f"{name}.extra-{at}"))), tidy(heading)[:80]
        if meaning in columns:  # its cells move there, but over none that is filled
            ours = columns[meaning]
            ours += [""] * (len(cells) - len(ours))
            for row, cell in enumerate(cells):
                if ours[row] in ("", cell):
                    ours[row], cells[row] = cell, ""
        if any(cells):
            columns[extra(heading)] = cells
            table.extras[heading] = COUNTED if meaning == COUNTED and table.kind is FACTIONS else UNREAD
    rows: dict[int, Row] = defaultdict(Row)
    for key, cells in columns.items():
        for at, cell in enumerate(cells):
            if cell:
                rows[at].cells[key] = cell
    table.rows = [rows[at] for at in sorted(rows)]


class Box(NamedTuple):
    name: str
    value: str
    label: str
    holds: str
    blank: str  # what a blank stands for
    id: str  # only if a note leads to it
    fault: str
    doubted: bool


@dataclass
class DrawnTable:
    kind: Kind
    columns: list[Column]
    extras: dict[str, str]
    rows: list[list[Box]]
    filled: int
    is_open: bool


@dataclass
class DrawnArmy:
    owner: str
    text: str = ""
    id: str = ""
    army_list: ArmyList | None = None
    owner_fault: str = ""
    faults: tuple[Note, ...] = ()
    doubts: tuple[Note, ...] = ()

    @property
    def heads(self) -> int:
        return sum(unit.count for unit in self.army_list.units) if self.army_list else 0


class DrawnGrid:
    def __init__(self, review: Review) -> None:
        self.review, grid, settings = review, review.grid, review.settings
        self._faults, self._doubts = _by_field(review.faults), _by_field(review.warnings)
        self._blanks = {
            "factions.budget": figure(settings.start_budget),
            "factions.alert": str(settings.start_alert),
            "factions.production": "",
            "factions.fortification": "",
            "battlefields.owner": "Nobody",
            "loot.value": "",
            "loot.at": "Its HQ",
            "prisoners.at": "Its HQ",
            "round": "",
            "tables": str(settings.offensives_per_round),
        }
        self.facts = [self._box(fact.key, fact.key, fact, grid.facts, fact.label) for fact in FACTS[1:]]
        self.tables = [self._table(table) for table in grid.tables.values()]
        self.armies = [self._army(at, army) for at, army in enumerate(grid.armies)]
        armed = {likeness(army.owner) for army in grid.armies}
        names = dict.fromkeys(grid.factions[: FACTIONS.most])
        self.armies += [DrawnArmy(name) for name in names if likeness(name) not in armed]
        order = {likeness(name): at for at, name in enumerate(grid.factions)}
        self.armies.sort(key=lambda army: order.get(likeness(army.owner), -1))

    def _box(self, name: str, field: str, column: Column, row: Row, label: str) -> Box:
        faults, doubted = self._faults.get(field), field in self._doubts
        blank = self._blanks.get(name, "0" if column.holds is Holds.FIGURE else "") if row.cells else ""
        fault, anchor = faults[0].text if faults else "", field if faults or doubted else ""
        return Box(name, row.cells.get(column.key, ""), label, column.holds, blank, anchor, fault, doubted)

    def _table(self, table: Table) -> DrawnTable:
        kind, rows = table.kind, table.rows
        used = {key for row in rows for key in row.cells}
        columns = [column for column in kind.columns if not column.rare or column.key in used]
        named = [(column.key, column) for column in columns]
        named += [
            (f"extra-{at}", Column(extra(heading), heading, "")) for at, heading in enumerate(table.extras)
        ]
        spare = max(LEAST_FACTIONS - len(rows) if kind is FACTIONS else 0, 1)
        boxes = [self._row(kind, named, at, row) for at, row in enumerate([*rows, *[Row()] * spare])]
        noted = bool(table.extras) or any(box.id for row in boxes for box in row)
        is_open = noted or kind is FACTIONS or (0 < len(rows) <= FOLDED_PAST and kind is not PRISONERS)
        return DrawnTable(kind, columns, table.extras, boxes, len(rows), is_open)

    def _row(self, kind: Kind, named: list[tuple[str, Column]], at: int, row: Row) -> list[Box]:
        who = row.name[:80] or f"Row {at + 1}"
        return [
            self._box(f"{kind.key}.{key}", f"{kind.key}.{at}.{key}", column, row, f"{who}, {column.label}")
            for key, column in named
        ]

    def _army(self, at: int, army: Army) -> DrawnArmy:
        field = f"armies.{at}"
        misnamed = "".join(note.text for note in self._faults.get(f"{field}.owner", ()))
        notes = (tuple(each.get(field, ())) for each in (self._faults, self._doubts))
        return DrawnArmy(army.owner, army.text, field, self.review.lists.get(at), misnamed, *notes)


def _by_field(notes: list[Note]) -> dict[str, list[Note]]:
    found: dict[str, list[Note]] = {}
    for note in notes:
        found.setdefault(note.field, []).append(note)
    return found
