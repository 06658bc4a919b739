"""Lists in rows and columns, whether from a workbook or from text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from factions.lists.columns import FIGURES, are_headings, columns_of, read_cells
from factions.lists.figures import DIGIT, INCHES, MONEY, NUMBER
from factions.lists.kinds import guess_kinds
from factions.lists.lines import LONGEST_LINE, MOST_LINES, Kind, Line, Written, tidy, too_many_rows
from factions.lists.posts import Post, doubt_numbering
from factions.lists.vocabulary import TOTAL
from playbook.words import listed

SEPARATORS = [",", ";", "\t", "|"]
SAMPLE = 3_000  # characters
HEADINGS_WITHIN = 30  # rows
MOST_COLUMNS = 100
FIGURE = rf"[x×]? ?{NUMBER} ?(?:[x×]|{INCHES}|{MONEY})?"
HEADING_WORD = re.compile(r"(?:unit inches|unit name|\w+|#)(?: each)?", re.I)
PLAIN_COLUMNS = {"name": "name", "count": "count", "size": "Size", "worth": "value"}


class Record(NamedTuple):
    place: str
    cells: list[str]
    text: str  # as it was written


def read_text(text: str) -> Written:
    from clevercsv import Sniffer

    # A spreadsheet may write thousands of empty rows after the last unit.
    text = text.rstrip(" \t\n,;|") if text.count("\n") > MOST_LINES else text
    if text.count("\n") > MOST_LINES:
        raise too_many_rows()
    dialect = Sniffer().sniff(text.lstrip()[:SAMPLE].replace("\0", ""), delimiters=SEPARATORS)
    if dialect and dialect.delimiter:
        records = records_of(text, dialect.delimiter)
        if columns_in(records) or _is_bare_table(records):
            return read_table(records)
    return _read_post(text)


def columns_in(records: list[Record]) -> dict[str, int]:
    """The columns that the first row of headings names."""
    filled = [record.cells for record in records if any(record.cells)][:HEADINGS_WITHIN]
    return next(filter(None, map(columns_of, filled)), {})


def read_table(records: list[Record]) -> Written:
    table, remarks = Table(), []
    if not columns_in(records):
        table.columns = _usual_columns(records)
        table.headings = [""] * (max(table.columns.values()) + 1)
        names = listed(PLAIN_COLUMNS[column] for column in table.columns)
        remarks.append(f"No headings were found, so the columns were read as {names}.")
    for record in records:
        table.add_record(record)
    return Written(table.finish(), remarks)


def _read_post(text: str) -> Written:
    """Typed lines. One such as "Unit Qty Cost" gives the order of the figures in those under it."""
    table, order = Table(), None
    for at, line in enumerate(text.split("\n"), 1):
        place, short = f"Line {at}", tidy(line[:LONGEST_LINE])
        words = [] if DIGIT.search(short) else HEADING_WORD.findall(short)
        if words and are_headings(words) and (columns := columns_of(words)) and set(columns) & set(FIGURES):
            table.add_record(Record(place, words, short))
            cells = (
                "(\\D.*?)" if at == columns["name"] else f"({FIGURE}|\\d?d\\d+|-)" for at in range(len(words))
            )
            order = re.compile("[ :,;|]+".join(cells), re.I)
        elif order and (found := order.fullmatch(short.strip(" |"))):
            table.add_record(Record(place, list(map(tidy, found.groups())), short))
        elif short.lower() in ("name", "unit", "names", "unit name") and not table.lines:
            table.lines.append(Line(place, short, kind=Kind.HEADING, names_columns=True))
        else:
            table.add(place, line)
    return Written(table.finish())


class Table(Post):
    """A post that may have headings, and rows of cells under them."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: dict[str, int] = {}
        self.headings: list[str] = []
        self.unread: dict[int, Line] = {}  # each column that means nothing to us, with its row of headings

    def add_record(self, record: Record) -> None:
        place, cells, text = record
        filled = [cell for cell in cells if re.search(r"[^\W_]", cell)]
        line = Line(place, tidy(text.replace("\t", " | ")[:LONGEST_LINE]), " ".join(filled)[:LONGEST_LINE])
        if not filled:
            self.gap = True
        elif self._read_headings(line, cells, filled):
            self.lines.append(line)
        elif not self.headings:
            self._add_preamble(place, filled)
        elif len(filled) == 1 and not re.fullmatch(FIGURE, filled[0], re.I) and self._is_free_text(cells):
            self.add(place, filled[0])
        else:
            self._read_row(line, cells)
            line.after_gap, self.gap = self.gap, False
            self.lines.append(line)

    def finish(self) -> list[Line]:
        lines = super().finish()
        guess_kinds(lines)
        if "count" in self.columns and re.match(r"(?i)#|n[or]?\b|num", self.headings[self.columns["count"]]):
            doubt_numbering([line for line in lines if line.in_table and line.kind is Kind.UNIT])
        return lines

    def _is_free_text(self, cells: list[str]) -> bool:
        return any(cells[at] for at in (0, self.columns.get("name", 0)) if at < len(cells))

    def _read_headings(self, line: Line, cells: list[str], filled: list[str]) -> bool:
        if len(filled) < 2 or (self.headings and any(map(DIGIT.search, filled)) and cells != self.headings):
            return False
        columns = columns_of(cells)
        if not (columns and (not self.headings or set(columns) & set(FIGURES) or cells == self.headings)):
            if not (self.headings and len(filled) > 2 and are_headings(filled)):
                return False
            columns = {}  # a table of something else, such as weapons
        line.kind, line.names_columns, self.columns, self.headings = Kind.HEADING, True, columns, cells
        self.unread = {at: line for at in range(len(cells)) if at not in columns.values()}
        return True

    def _add_preamble(self, place: str, filled: list[str]) -> None:
        before = len(self.lines)
        self.add(place, ", ".join(filled))
        for line in self.lines[before:]:
            if line.kind is Kind.UNIT and (line.said.count or line.said.bare or "size" in line.said.figures):
                line.guess(Kind.UNREAD, "It is above the headings.")
            elif line.kind is Kind.UNIT:
                line.kind, line.said.unused = Kind.HEADING, []

    def _read_row(self, line: Line, cells: list[str]) -> None:
        by_column = {column: cells[at] for column, at in self.columns.items() if at < len(cells)}
        name = by_column.get("name", "")
        if struck := re.fullmatch(r"~~(.+)~~|\[s\](.+)\[/s\]", name):
            name, line.struck, line.kind = struck[1] or struck[2], True, Kind.UNREAD
        if bullet := re.match(r"[-+•↳└>]+ ", name):
            name, line.bullet, line.depth = name[bullet.end() :], bullet[0].strip(), 2
        by_column = {
            column: re.sub(r"^\*\*(.+)\*\*$", r"\1", text)
            for column, text in (by_column | {"name": name}).items()
        }
        line.in_table, line.said = True, read_cells(by_column)
        line.words = line.said.name or line.words
        label = next(filter(None, cells))
        if line.struck:
            return
        if not self.columns:
            line.guess(Kind.UNREAD, "It is under headings that name no unit.")
        elif any(cells[len(self.headings) :]):
            line.guess(
                Kind.UNREAD,
                "It has more cells than there are columns. Is there a comma in a name or a figure?",
            )
        elif any(TOTAL.fullmatch(text) for text in (by_column["name"], label)):
            self._read_total(line, cells, label)
        else:
            for at in [at for at in self.unread if at < len(cells) and cells[at]]:
                heading = f"“{self.headings[at][:40]}”" if self.headings[at] else str(at + 1)
                self.unread.pop(at).said.unused.append(f"Column {heading} was not read.")

    def _read_total(self, line: Line, cells: list[str], label: str) -> None:
        line.kind, line.words = Kind.TOTAL, line.said.name or label
        figures = line.said.figures = {
            key: text for key, text in line.said.figures.items() if not TOTAL.fullmatch(text)
        }
        line.said.stats = {}
        numbers = [cell for cell in cells if DIGIT.search(cell)]
        # "Total,18" has its figure in whichever column comes second.
        short = len(cells) < len(self.headings) or re.search(MONEY, "".join(numbers), re.I)
        if (
            len(numbers) == 1
            and not line.said.price
            and not line.said.unused
            and (short or "count" not in figures)
        ):
            line.said.figures = {"total": numbers[0]}


def _usual_columns(records: list[Record]) -> dict[str, int]:
    cells = max((record.cells for record in records), key=lambda cells: sum(map(bool, cells)), default=[""])
    start = next((at for at, cell in enumerate(cells) if cell), 0)
    order = ("count", "name", "size", "worth") if re.fullmatch(FIGURE, cells[start], re.I) else PLAIN_COLUMNS
    return {column: start + at for at, column in enumerate(order)}


def _is_bare_table(records: list[Record]) -> bool:
    """Most rows are a name and plain figures. "Wagon, 4Ü" is a sentence, whose figure says what it is."""
    rows = [cells for record in records[:HEADINGS_WITHIN] if (cells := list(filter(None, record.cells)))]
    plain = [
        cells
        for cells in rows
        if sum(bool(re.fullmatch(FIGURE, cell, re.I)) for cell in cells) == len(cells) - 1
        and any(re.fullmatch(NUMBER, cell) for cell in cells)
    ]
    return len(plain) > len(rows) / 2


def records_of(text: str, separator: str) -> list[Record]:
    lines = text.split("\n")
    try:
        found = list(_rows(text, separator))
    except csv.Error:  # an inch mark must not swallow the lines after it
        found = [(at, at + 1, _cells(line, separator)) for at, line in enumerate(lines)]
    return [
        Record(
            f"Line {start + 1}",
            [tidy(cell[: LONGEST_LINE + 1]) for cell in cells[:MOST_COLUMNS]],
            " ".join(lines[start:end]),
        )
        for start, end, cells in found
    ]


def _rows(text: str, separator: str) -> Iterator[tuple[int, int, list[str]]]:
    reader, start = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True), 0
    for cells in reader:
        yield start, reader.line_num, cells
        start = reader.line_num


def _cells(line: str, separator: str) -> list[str]:
    # Spaces after a closing quote are harmless, but the csv module will not have them.
    for attempt in (line, re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line)):
        with suppress(csv.Error, StopIteration):
            return next(_rows(attempt, separator))[2]
    return line.split(separator)
