"""From the grid to the fields of `move-in`, with every fault and every guess named by its cell."""

import hashlib
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from rest_framework import serializers

from campaign.commands.move_in import MoveInFields
from campaign.commands.settings import SettingsFields
from campaign.core.arrivals import Arrivals, no_such
from campaign.starting.grid.columns import BATTLEFIELDS, FACTIONS, FACTS, Column, Holds
from campaign.starting.grid.tables import COUNTED, Army, Grid, Row, Table, extra
from factions.lists import read_list
from factions.lists.accounts import ArmyList, account_for
from factions.lists.columns import NO, SO
from factions.lists.figures import BLANK, INCHES, MONEY, number
from factions.lists.lines import LONGEST_LINE
from factions.lists.tables import columns_in, read_table, records_of
from ledger.books import Books
from ledger.fields import Flag, Whole, fields_of, refusal_for
from ledger.gateway import Rehearsal, rehearse
from playbook.names import likeness
from playbook.numbers import Unreadable
from playbook.refusal import Refusal, invalid
from playbook.settings import Settings
from playbook.words import counted, inches, listed

MARKS = rf"{MONEY}|{INCHES}|bricks?|level|round|tables?"
FLAGS = dict.fromkeys((*NO, "player", "falsch"), False) | dict.fromkeys(
    (*SO, "npc", "gm", "non-player", "hq", "wahr"), True
)
NOBODY = ("nobody", "no one", "none", "unclaimed", "neutral", "n/a")
EXILED = "With no HQ and no Battlefield, this Faction will be in exile."


@dataclass(frozen=True)
class Note:
    """A fault, or a warning."""

    text: str
    field: str = ""  # the box that it is about, such as factions.2.budget
    about: str = ""  # "Lions, Budget"
    cell: str = ""  # where that stood in the sheet, if one has just been read

    @property
    def label(self) -> str:
        return f"{self.cell} ({self.about})" if self.cell else self.about

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Review:
    def __init__(self, grid: Grid, settings: Settings) -> None:
        self.grid, self.settings = grid, settings
        self.faults: list[Note] = []
        self.warnings: list[Note] = []
        self.lists: dict[int, ArmyList] = {}  # by the Army's place in the grid
        self._boxes: dict[str, Note] = {}  # how to name each, for a note
        self._at_fault: set[str] = set()
        self._names = set(map(likeness, grid.factions))
        self.fields: dict[str, Any] = {key: self._table(table) for key, table in grid.tables.items()}
        self.fields |= {"owned": grid.owned, **self._facts()}
        self._mark_headquarters()
        self._add_armies()
        arrivals = Arrivals(self.fields)
        for refusal in arrivals.faults():
            self.blame(refusal)
        self._warn_of_blanks(arrivals)
        if not self.fields["factions"]:
            self.blame(invalid("There are none yet. Paste them, or type them in.", "factions"))

    @property
    def mark(self) -> str:
        """Stands for all that was read into the cells, so that nothing is stored before it has been seen."""
        armies = [each.get("units") for each in self.fields["factions"]]
        seen = [list(filter(None, armies)), self.grid.owned, [note.text for note in self.warnings]]
        return hashlib.sha256(ascii(seen).encode()).hexdigest()

    @property
    def doubts(self) -> list[Note]:
        return [*map(Note, self.grid.remarks), *self.warnings]

    def rehearse(self, books: Books) -> Rehearsal | None:
        """The campaign as it would stand; or nothing, and `faults` then says why."""
        try:
            return None if self.faults else rehearse(books, "move-in", self.fields)
        except Refusal as refusal:
            self.blame(refusal)
            return None

    def blame(self, refusal: Refusal) -> None:
        """Note a refusal of the command's at the box that it is about. One fault to a box is enough."""
        field = refusal.field or ""
        while field and field not in self._boxes:
            field = field.rpartition(".")[0]
        if field not in self._at_fault:
            self._at_fault.add(field)
            self.faults.append(self._note(field, refusal.message))

    def _note(self, field: str, text: str) -> Note:
        return replace(self._boxes.get(field, Note("")), text=text)

    def _name_box(self, field: str, about: str, cell: str = "") -> None:
        self._boxes[field] = Note("", field, about, cell)

    def _table(self, table: Table) -> list[dict[str, Any]]:
        key = table.kind.key
        self._name_box(key, table.kind.label)
        for heading, meaning in table.extras.items():
            if meaning != COUNTED:
                self.warnings.append(self._note(key, f"The column “{heading}” will not be kept."))
        return [self._row(table, at, row) for at, row in enumerate(table.rows)]

    def _row(self, table: Table, at: int, row: Row) -> dict[str, Any]:
        kind, path = table.kind, f"{table.kind.key}.{at}"
        declared = fields_of(MoveInFields)[kind.key].child.fields
        who = row.name[:80] or f"{kind.label}, row {at + 1}"
        values: dict[str, Any] = {"name": row.name}
        self._boxes[path] = Note("", f"{path}.name", who, row.places.get("name", ""))
        for column in kind.columns:
            field = f"{path}.{column.key}"
            self._name_box(field, f"{who}, {column.label}", row.places.get(column.key, ""))
            values |= self._cell(row, column, field, declared.get(column.key) or Flag(required=False))
        for place, (heading, meaning) in enumerate(table.extras.items()):
            if meaning == COUNTED:
                column, field = Column(extra(heading), heading, "", Holds.FIGURE), f"{path}.extra-{place}"
                self._name_box(field, f"{who}, {heading}", row.places.get(column.key, ""))
                count = self._cell(row, column, field, Whole(required=False)).get(column.key, 0)
                values.setdefault("counters", {})[heading] = count
        return values

    def _cell(self, row: Row, column: Column, field: str, declared: Any) -> dict[str, Any]:
        """Its value under its column's key; or nothing, if it is blank or at fault."""
        try:
            value = self._value(column, row.cells.get(column.key, ""))
            if value is not None:
                return {column.key: declared.run_validation(value)}
            if declared.required:
                self.blame(invalid("This cannot be left blank.", field))
        except Unreadable as error:
            self.blame(invalid(str(error).strip(), field))
        except serializers.ValidationError as error:
            self.blame(invalid(refusal_for(error.detail).message, field))
        return {}

    def _value(self, column: Column, text: str) -> Decimal | bool | str | None:
        if text in BLANK:  # an account book writes a dash for nought
            return Decimal(0) if text and column.holds is Holds.FIGURE else None
        if column.holds is Holds.FIGURE:
            return number(text, "", MARKS)
        if column.holds is Holds.FLAG:
            if text.lower() not in FLAGS:
                raise Unreadable(f"“{text[:40]}” is neither yes nor no.")
            return FLAGS[text.lower()]
        if len(text) >= LONGEST_LINE:  # a longer one was cut short as it was read
            raise Unreadable(f"A cell holds fewer than {LONGEST_LINE} characters. Shorten this one.")
        names_nobody = column.key not in ("name", "notes") and text.lower() in NOBODY
        return None if names_nobody and likeness(text) not in self._names else text

    def _facts(self) -> dict[str, Any]:
        facts = self.grid.facts
        values: dict[str, Any] = {}
        declared = {**fields_of(MoveInFields), "tables": fields_of(SettingsFields)["offensives_per_round"]}
        for fact in FACTS:
            if fact.key in declared:
                self._name_box(fact.key, fact.label, facts.places.get(fact.key, ""))
                values |= self._cell(facts, fact, fact.key, declared[fact.key])
        if tables := values.pop("tables", None):
            values["settings"] = {"offensives_per_round": tables}
        return values

    def _mark_headquarters(self) -> None:
        """An HQ may be marked among the Battlefields, and not named beside its Faction."""
        factions = {likeness(each["name"]): each for each in self.fields[FACTIONS.key]}
        for at, place in enumerate(self.fields[BATTLEFIELDS.key]):
            if place.pop("hq", False) and (owner := factions.get(likeness(place.get("owner", "")))):
                named = owner.setdefault("headquarters", place["name"])
                if likeness(named) != likeness(place["name"]):
                    message = f"The HQ of {owner['name']} is {named} already."
                    self.blame(invalid(message, f"{BATTLEFIELDS.key}.{at}.hq"))

    def _add_armies(self) -> None:
        rows = self.fields[FACTIONS.key]
        places = {likeness(rows[at]["name"]): at for at in reversed(range(len(rows))) if rows[at]["name"]}
        factions = {like: rows[at] for like, at in places.items()}
        for at, army in enumerate(self.grid.armies):
            field, about = f"armies.{at}", f"Army of {army.owner[:80] or 'nobody'}"
            self._name_box(field, about)
            self._name_box(f"{field}.owner", about, army.place)
            if not (faction := factions.get(like := likeness(army.owner))):
                why = no_such("Faction", army.owner, factions) if army.owner else "Say whose Army this is."
                self.blame(invalid(why, f"{field}.owner"))
            try:
                self.lists[at] = army_list = _read_army(army.text)
            except Refusal as refusal:
                self.blame(invalid(refusal.message, field))
                continue
            self._note_lines(army, army_list, self._boxes[field])
            if faction:
                faction.setdefault("units", []).extend(unit.order for unit in army_list.units)
                self._boxes[f"factions.{places[like]}.units"] = self._boxes[field]

    def _note_lines(self, army: Army, army_list: ArmyList, box: Note) -> None:
        places = {f"Line {number}": place for number, place in enumerate(army.places, 1)}
        for reading in army_list.readings:
            line = reading.line
            note = replace(box, about=f"{box.about}, {line.place.lower()}", cell=places.get(line.place, ""))
            if reading.row and reading.row.problems:
                self.faults.append(replace(note, text=" ".join(reading.row.problems.values())))
                continue
            for warning in reading.warnings:
                text = warning.replace(line.place, f"“{line.text[:40]}”", 1)
                self.warnings.append(replace(note, text=text))
        self.warnings += [replace(box, text=remark) for remark in army_list.written.remarks]

    def _warn_of_blanks(self, arrivals: Arrivals) -> None:
        unfunded, ground = [], arrivals.ground.values()
        for at, faction in enumerate(self.fields[FACTIONS.key]):
            name, path = faction["name"], f"{FACTIONS.key}.{at}"
            if name and "headquarters" not in faction and f"{path}.headquarters" not in self._at_fault:
                held = (each for each in ground if likeness(each.get("owner", "")) == likeness(name))
                first = next(held, None)
                told = f"This is blank, so it will be {first['name']}." if first else EXILED
                self.warnings.append(self._note(f"{path}.headquarters", told))
            if name and "budget" not in faction and f"{path}.budget" not in self._at_fault:
                unfunded.append(name)
        if unfunded:
            who = listed(unfunded) if len(unfunded) <= 6 else counted(len(unfunded), "Faction")
            told = f"With no Budget given, {who} will have the starting {inches(self.settings.start_budget)}."
            self.warnings.append(self._note(FACTIONS.key, told))


def _read_army(text: str) -> ArmyList:
    """Cells that were cut from the grid have tabs between them, whatever else they hold."""
    if "\t" in (first := text.partition("\n")[0]) and columns_in(records_of(first, "\t")):
        return account_for(read_table(records_of(text, "\t")))
    return read_list(text.encode(errors="replace"))
