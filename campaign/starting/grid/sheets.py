"""From a file or a paste to lines of cells, each of which knows where it stood."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest

from campaign.starting.grid.columns import fact_labelled, readings_of
from factions.lists.decoding import decode, is_workbook
from factions.lists.lines import MOST_LINES
from factions.lists.tables import MOST_COLUMNS, SEPARATORS, Record, records_of
from factions.lists.workbooks import sheets_of
from playbook.refusal import Refusal

MOST_LETTERS = 1_000_000
SAMPLE = 10_000  # characters
RULED = re.compile(r"[-=_:*+\s]*|```\w*")  # a blank line, a rule, or a chat's code fence


@dataclass(frozen=True)
class Line:
    cells: list[str]
    number: int
    sheet: str = ""  # named only if there are several
    text: str = ""  # as it was written
    after_gap: bool = False
    turned: bool = False  # it ran down a column

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, at: int | None) -> str:
        return self.cells[at] if at is not None and at < len(self.cells) else ""

    def place(self, at: int | None = None) -> str:
        """A cell's name in a spreadsheet, such as C4: by default, that of the first that is filled."""
        from openpyxl.utils import get_column_letter

        at = self.cells.index(self.filled[0]) if at is None else at
        column, row = (self.number, at + 1) if self.turned else (at + 1, self.number)
        return f"{self.sheet}{'!' if self.sheet else ''}{get_column_letter(column)}{row}"


@dataclass(frozen=True)
class Sheet:
    title: str
    lines: list[Line]
    by_commas: bool = False


def sheets_in(content: bytes) -> tuple[list[Sheet], list[str]]:
    """Its sheets, with tables that lie side by side as sheets of their own; and warnings about its letters."""
    remarks: list[str] = []
    if is_workbook(content, "A sheet"):
        found = sheets_of(content)
        sheets = [_from_workbook(title, records, len(found) > 1) for title, records in found.items()]
    else:
        text, remarks = decode(content)
        sheets = [_from_text(text)]
    if sum(len(cell) for sheet in sheets for line in sheet.lines for cell in line.cells) > MOST_LETTERS:
        raise Refusal("too-large", f"The cells may hold {MOST_LETTERS:,} characters in all.", field="file")
    return [part for sheet in sheets for part in _side_by_side(_upright(sheet))], remarks


def _from_workbook(title: str, records: list[Record], named: bool) -> Sheet:
    name, rows = title if named else "", {int(record.place.split()[1]): record for record in records}
    if all(sum(map(bool, record.cells)) == 1 for record in records):  # text that was pasted into one column
        text = "\n".join(rows[at].text if at in rows else "" for at in range(1, max(rows) + 1))
        sheet = _from_text(text, title, name)
        if _has_headings(sheet.lines):
            return sheet
    lines = (Line(_trimmed(record.cells), at, name, record.text) for at, record in rows.items())
    return Sheet(title, _spaced(lines))


def _from_text(text: str, title: str = "", name: str = "") -> Sheet:
    text = text.rstrip(" \t\n,;|")  # a spreadsheet may write thousands of empty rows
    if text.count("\n") >= MOST_LINES:
        raise Refusal("too-large", f"A sheet may have {MOST_LINES:,} rows.", field="file")
    sample = text.lstrip(" \t\n,;|")[:SAMPLE]

    # Tables of several widths, and decimal commas, would mislead a count of the marks alone.
    def fitness(separator: str) -> tuple[int, int]:
        rows = [record.cells for record in records_of(sample, separator)]
        known = sum(each.known for cells in rows for each in readings_of(cells)[:1])
        return known + sum(map(_is_fact, rows)), sample.count(separator)

    separator = max(SEPARATORS, key=fitness)
    lines = (Line(each.cells, at, name, each.text) for at, each in enumerate(records_of(text, separator), 1))
    return Sheet(title, _spaced(lines), by_commas=separator == ",")


def _trimmed(cells: list[str]) -> list[str]:
    """Without the blanks at the end."""
    return cells[: max((at for at, cell in enumerate(cells, 1) if cell), default=0)]


def _spaced(lines: Iterable[Line]) -> list[Line]:
    """Those that hold something, each knowing whether a blank came before it."""
    kept: list[Line] = []
    for line in lines:
        if not RULED.fullmatch("".join(line.cells)):
            kept.append(replace(line, after_gap=bool(kept) and line.number > kept[-1].number + 1))
    return kept


def _is_fact(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 2 and fact_labelled(filled[0]) is not None


def _most_known(lines: Iterable[Line]) -> int:
    """How many headings the best row of them has."""
    readings = (each for line in lines for each in readings_of(line.cells))
    return max((each.known for each in readings if "name" in each.columns), default=0)


def _has_headings(lines: Iterable[Line]) -> bool:
    return _most_known(lines) > 1


def _upright(sheet: Sheet) -> Sheet:
    """Turn a sheet whose headings run down its side."""
    lines = sheet.lines
    if not lines or lines[-1].number > MOST_COLUMNS:
        return sheet
    rows = {line.number: line.cells for line in lines}
    columns = zip_longest(*(rows.get(at, []) for at in range(1, max(rows) + 1)), fillvalue="")
    turned = _spaced(
        Line(list(cells), at, lines[0].sheet, turned=True) for at, cells in enumerate(columns, 1)
    )
    down = _most_known(turned[:1])
    is_turned = down > max(_most_known(lines), 1) and 2 * down > len(turned[0].filled) and len(turned) > 1
    return Sheet(sheet.title, turned) if is_turned else sheet


def _side_by_side(sheet: Sheet) -> Iterator[Sheet]:
    """Cut a sheet at each empty column that has another table to its right."""
    used = {at for line in sheet.lines for at, cell in enumerate(line.cells) if cell}
    blocks = [list(run) for filled, run in groupby(range(MOST_COLUMNS), used.__contains__) if filled]

    def between(start: int, end: int) -> list[Line]:
        cut = ((line, line.cells[start:end]) for line in sheet.lines)
        return _spaced(
            replace(line, cells=[""] * start + cells, text="\t".join(cells)) for line, cells in cut
        )

    starts = [
        block[0]
        for block in blocks[1:]
        if _has_headings(lines := between(block[0], block[-1] + 1))
        or any(_is_fact(each.cells) for each in lines)
    ]
    if not starts:
        yield sheet
        return
    for start, end in zip([0, *starts], [*starts, MOST_COLUMNS], strict=True):
        yield Sheet(sheet.title, between(start, end))
