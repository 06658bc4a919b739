"""Sorting a sheet's lines into the grid's tables. Whatever is left out or guessed at gets a remark."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from campaign.starting.grid.columns import (
    ARMIES,
    COUNTER,
    FACTIONS,
    Column,
    Headings,
    Kind,
    fact_labelled,
    kind_titled,
    readings_of,
)
from campaign.starting.grid.sheets import Line, Sheet, sheets_in
from campaign.starting.grid.tables import COUNTED, UNREAD, Army, Grid, Row, check_size, extra
from factions.lists.vocabulary import TOTAL
from playbook.names import likeness
from playbook.refusal import Refusal, invalid
from playbook.words import listed

COMMENT = re.compile(r"#|//|notes?:", re.I)
STRUCK = re.compile("~~.+~~")
IN_ONE_CELL = re.compile(r"([^:=]+?) ?[:=] ?(.+)|(round) (\d+)", re.I)
ARMY_OF = re.compile(r"army(?: ?[:-]| of)(?: the)? (.+)|(.+?)(?:['’]s?)? army", re.I)
TITLE_LINES = 3
MOST_REMARKS = 30


@dataclass
class Section:
    """The lines under a title, or under a row of headings."""

    kind: Kind | None = None
    owner: str = ""  # of an Army
    headings: Line | None = None
    columns: dict[str, int] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)


def read_grid(content: bytes, factions: Iterable[str] = ()) -> Grid:
    """`factions` are those that are known already, whose names may head their Armies."""
    sheets, remarks = sheets_in(content)
    reader = Reader(factions, remarks)
    for sheet in sorted(sheets, key=lambda sheet: not _lists_factions(sheet)):
        reader.read(sheet)
    grid = reader.grid
    if not (grid.size or grid.armies or grid.facts.cells):
        how = "Put headings above the cells, such as Faction, HQ and Budget, as the template does."
        raise invalid(f"No Factions, Battlefields, loot or Armies were found. {how}", "file")
    if (more := len(grid.remarks) - MOST_REMARKS) > 0:
        grid.remarks[MOST_REMARKS:] = [f"And {more:,} more like these."]
    return grid


def _lists_factions(sheet: Sheet) -> bool:
    return any(each.kind is FACTIONS for line in sheet.lines for each in readings_of(line.cells))


class Reader:
    def __init__(self, factions: Iterable[str], remarks: list[str]) -> None:
        self.grid = Grid(remarks=remarks)
        self.factions = {likeness(name): name for name in factions}
        self.sheet, self.section = Sheet("", []), Section()

    def read(self, sheet: Sheet) -> None:
        self.sheet, self.section = sheet, Section()
        self.section = self._titled(sheet.title) or Section()
        lines = iter(sheet.lines)
        for line in lines:
            filled = line.filled
            if len(filled) > 1 and all(map(fact_labelled, filled)):
                if values := next(lines, None):
                    for at, cell in enumerate(line.cells):
                        self._set_fact(fact_labelled(cell), values.cell(at), values.place(at))
            elif not (self._is_comment(line) or self._took_facts(line) or self._began_section(line)):
                self.section.lines.append(line)
        self._close()

    def _remark(self, line: Line, text: str) -> None:
        self.grid.remarks.append(f"{line.place()} (“{', '.join(line.filled)[:40]}”) {text}")

    def _is_comment(self, line: Line) -> bool:
        """In a typed Army, # begins a heading. A comment's commas may have cut it into cells."""
        is_alone = len(line.filled) == 1 or (self.sheet.by_commas and len(line.filled[0]) > 10)
        return is_alone and bool(COMMENT.match(line.filled[0])) and not self.section.owner

    def _took_facts(self, line: Line) -> bool:
        filled = line.filled
        if len(filled) == 1 and (found := IN_ONE_CELL.fullmatch(filled[0])):
            pairs = [(found[1] or found[3], found[2] or found[4], line.place())]
        elif len(filled) == 1 or len(filled) % 2 or not fact_labelled(filled[0]):
            return len(filled) == 1 and fact_labelled(filled[0]) is not None and not self.section.headings
        else:
            places = [line.place(at) for at, cell in enumerate(line.cells) if cell]
            pairs = list(zip(filled[::2], filled[1::2], places[1::2], strict=True))
        if not all(fact_labelled(label) for label, _, _ in pairs):
            return False
        for label, value, place in pairs:
            self._set_fact(fact_labelled(label), value, place)
        return True

    def _set_fact(self, fact: Column | None, value: str, place: str) -> None:
        facts = self.grid.facts
        if not (fact and value):
            return
        if likeness(first := facts.cells.get(fact.key, value)) != likeness(value):
            both = f"“{first[:40]}” at {facts.places[fact.key]}, and “{value[:40]}” at {place}"
            raise invalid(f"{fact.label} is given twice: {both}. Remove one.", "file")
        facts.cells[fact.key], facts.places[fact.key] = value, place

    def _titled(self, text: str) -> Section | None:
        """The section that a sheet's name, or a cell that is alone in its row, begins."""
        section, found = self.section, ARMY_OF.fullmatch(text)
        if (like := likeness(text)) in self.factions:
            is_one_army = section.kind is ARMIES and "owner" not in section.columns
            return None if section.headings and not is_one_army else Section(ARMIES, self.factions[like])
        if found and (found[1] or likeness(found[2]) in self._named_so_far()):
            return Section(ARMIES, found[1] or found[2])
        kind = kind_titled(text)
        return Section(kind, section.owner if kind is ARMIES else "") if kind else None

    def _named_so_far(self) -> set[str]:
        section = self.section
        lines = section.lines[: FACTIONS.most] if section.kind is FACTIONS else []
        return {*self.factions, *(likeness(line.cell(section.columns.get("name"))) for line in lines)}

    def _ends_with_a_faction(self) -> bool:
        """Whether the last line was only the name of a Faction, which may be the title of its Army."""
        return any(likeness("".join(line.cells)) in self._named_so_far() for line in self.section.lines[-1:])

    def _began_section(self, line: Line) -> bool:
        if len(line.filled) == 1:
            following = self._titled(line.filled[0])
        elif following := self._headed(line):
            if not self.section.headings and not (self.section.owner and following.kind is not ARMIES):
                self.section.kind = None  # what stood between the title and the headings is no table
            elif (
                following.kind is ARMIES and "owner" not in following.columns and self._ends_with_a_faction()
            ):
                following.owner = self.section.lines.pop().filled[0]
        if following:
            self._close()
            self.section = following
        return following is not None

    def _headed(self, line: Line) -> Section | None:
        section = self.section
        readings = readings_of(line.cells, None if section.headings and not section.owner else section.kind)
        if not readings or not self._are_headings(readings[0], line):
            return None
        if len(readings) > 1:
            kinds = listed((each.kind.label for each in readings), "or")
            names = listed((f"“{each.kind.columns[0].label}”" for each in readings), "or")
            message = f"The headings at {line.place()} could be for {kinds}. Head the names {names}."
            raise invalid(message, "file")
        [found] = readings
        return Section(found.kind, section.owner if found.kind is ARMIES else "", line, found.columns)

    def _are_headings(self, found: Headings, line: Line) -> bool:
        """Below other headings, a row of names must not pass for more of them."""
        if not (self.section.headings or self.section.owner):
            return True
        if found.known < 2 or any(likeness(cell) in self.factions for cell in line.filled):
            return False
        return line.after_gap or ("name" in found.columns and 2 * found.known > len(line.filled))

    def _close(self) -> None:
        section = self.section
        if section.kind is None or (section.kind is ARMIES and not (section.headings or section.owner)):
            for at, line in enumerate(section.lines):
                is_title = len(line.filled) == 1 and at < TITLE_LINES and line is not self.sheet.lines[-1]
                if not is_title:
                    self._remark(line, "was not read: it is under no headings that we know.")
        elif section.kind is ARMIES:
            self._add_armies(section)
        elif lines := self._without_footer(section.lines):
            self._check_commas(section)
            self._add_rows(section, section.kind, lines)
            self.factions |= {likeness(name): name for name in self.grid.factions}

    def _without_footer(self, lines: list[Line]) -> list[Line]:
        """Lone cells that stand apart below a table are a footer, or the title of what follows."""
        end = len(lines)
        while end and len(lines[end - 1].filled) == 1:
            end -= 1
        if not end or (end > 1 and all(line.after_gap for line in lines[1:end])):
            return lines
        end = next((at for at in range(end, len(lines)) if lines[at].after_gap), len(lines))
        for line in lines[end:]:
            self._remark(line, "stands alone below its table, so it was not read.")
        return lines[:end]

    def _check_commas(self, section: Section) -> None:
        """A comma in a cell without quotes moves every figure after it."""
        if not (self.sheet.by_commas and section.headings):
            return
        width = len(section.headings.cells)
        any_fits = any(len(line.cells) == width for line in section.lines)
        for line in section.lines:
            if len(line.cells) > width and (any_fits or any(line.cells[width:])):
                cause = "Is there a comma in a name or a figure? Put that cell in quotes."
                raise invalid(f"Row {line.number} has more cells than there are headings. {cause}", "file")

    def _add_rows(self, section: Section, kind: Kind, lines: list[Line]) -> None:
        table = self.grid.tables[kind.key]
        if (rows := len(table.rows) + len(lines)) > kind.most + 1:  # one more may be a total
            message = f"{kind.label}: there is room for {kind.most:,}, not {rows:,}."
            raise Refusal("too-large", message, field="file")
        keys = self._keys(section, kind, lines)
        for line in lines:
            row = Row({key: line.cell(at) for key, at in keys.items() if line.cell(at)})
            if STRUCK.fullmatch(row.name):
                self._remark(line, "is struck out, so it was not read.")
            elif TOTAL.fullmatch(row.name or line.filled[0]):
                self._remark(line, "is a total, so it was not read.")
            elif section.headings or line.filled != ["Name"]:
                row.places = {key: line.place(at) for key, at in keys.items()}
                table.rows.append(row)
        check_size(self.grid.size)

    def _keys(self, section: Section, kind: Kind, lines: list[Line]) -> dict[str, int]:
        """Where each column is. Those that are none of ours are kept too, for the GM to say what they are."""
        keys, extras = dict(section.columns), self.grid.tables[kind.key].extras
        used = {at for line in lines for at, cell in enumerate(line.cells) if cell}
        for at in sorted(used - set(keys.values())):
            heading = section.headings.cell(at)[:80] if section.headings else ""
            place = (section.headings or lines[0]).place(at)
            if "name" not in keys and not all(line.cell(at).isdigit() for line in lines):
                keys["name"] = at
                if section.headings:
                    remark = f"The column at {place} was taken for the names of the {kind.label}."
                    self.grid.remarks.append(remark)
                continue
            counter = COUNTER.fullmatch(heading) if kind is FACTIONS else None
            heading = (counter[1] or counter[2]) if counter else heading
            repeated = any(column.rank(heading) is not None for column in kind.columns) and not counter
            if not heading or repeated or extra(heading) in keys:
                heading = f"{heading[:50] or 'Column'} at {place}"
            keys[extra(heading)] = at
            extras.setdefault(heading, COUNTED if counter else UNREAD)
        return keys

    def _add_armies(self, section: Section) -> None:
        """One army list for each Faction, for the reader of army lists."""
        self._check_commas(section)
        headings, whose = section.headings, section.columns.get("owner")
        armies: dict[str, Army] = {}
        lists: dict[str, list[tuple[str, str]]] = {}
        owner = section.owner
        for line in self._without_footer(section.lines) if whose is not None else section.lines:
            if STRUCK.fullmatch(line.cell(whose)) or TOTAL.fullmatch(line.cell(whose)):
                self._remark(line, "is a total or is struck out, so it was not read.")
                continue
            owner = line.cell(whose) or owner  # a merged cell names its Faction only once
            if (like := likeness(owner)) not in armies:
                armies[like] = Army(owner, "", line.place(whose))
                lists[like] = [(_as_cells(headings, whose), headings.place())] if headings else []
                check_size(0, len(self.grid.armies) + len(armies))
            if text := _as_cells(line, whose) if headings else _as_typed(line):
                lists[like].append((text, line.place(section.columns.get("name"))))
        for like, army in armies.items():
            army.text = "\n".join(text for text, _ in lists[like])
            army.places = [place for _, place in lists[like]]
            if len(army.places) > bool(headings):
                self.grid.armies.append(army)


def _as_cells(line: Line, without: int | None) -> str:
    cells = (cell for at, cell in enumerate(line.cells) if at != without)
    quoted = ('"{}"'.format(cell.replace('"', '""')) if cell.startswith('"') else cell for cell in cells)
    return "\t".join(quoted).rstrip("\t")


def _as_typed(line: Line) -> str:
    """As it was written, with its indent, unless a spreadsheet has quoted it."""
    if line.text.startswith('"') or not line.text:
        return "\t".join(line.filled)
    return line.text.rstrip("\t,;|")
