"""Lists in rows and columns, whether from a workbook or from text with any common separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from factions.lists.figures import NUMBER, amount, count_of
from factions.lists.headings import TITLE, TOTAL, check_total, columns_of
from factions.lists.rows import COLUMNS, ArmyList, Row, tidy
from playbook.numbers import Unreadable
from playbook.refusal import Refusal
from playbook.words import figure, inches, listed

Grid = list[tuple[str, list[str]]]  # each row's place and cells
SEPARATORS = ("\t", ";", ",", "|", "  ", ":", " ")
HEADINGS_WITHIN = 30  # rows
MOST_COLUMNS = 100
FIGURE = re.compile(rf'[x×]? ?{NUMBER} ?[x×"″üu]?', re.IGNORECASE)


def read_separated(text: str) -> ArmyList | None:
    """None if the text is no table."""
    top = "\n".join(text.split("\n", 500)[:500])[:100_000]
    grids = {separator: _grid(top, separator) for separator in SEPARATORS}
    headed = {separator: _headings_found(grid, separator) for separator, grid in grids.items()}
    best = max(SEPARATORS, key=headed.__getitem__)
    if headed[best] > 1:
        return read_grid(_grid(text, best))
    for separator in SEPARATORS[:4]:
        if _is_bare_table(grids[separator]):
            return read_grid(_grid(text, separator))
    return None


def _headings_found(grid: Grid, separator: str) -> int:
    # Any sentence has spaces and colons, so they separate only what is headings throughout.
    weak = separator in (":", " ")
    try:
        start, columns = headings_in(grid)
    except Refusal:
        return 0 if weak else 2  # it is said again, unless another separator does better
    if columns and weak and len(columns) < sum(map(bool, grid[start - 1][1])):
        return 0
    return len(columns)


def headings_in(grid: Grid) -> tuple[int, dict[str, int]]:
    """Where the units begin, and their columns."""
    found = [(at + 1, columns_of(cells)) for at, (_, cells) in enumerate(grid[:HEADINGS_WITHIN])]
    return max((each for each in found if each[1]), key=lambda each: len(each[1]), default=(0, {}))


def read_grid(grid: Grid) -> ArmyList:
    army = ArmyList()
    start, columns = headings_in(grid)
    if columns:
        headings = grid[start - 1][1]
        if unread := [f"“{h[:40]}”" for at, h in enumerate(headings) if h and at not in columns.values()]:
            army.remarks.append(f"Columns that were not read: {listed(unread)}.")
        army.remarks += [
            f"{place} is above the headings, and was not read."
            for place, cells in grid[: start - 1]
            if any(FIGURE.fullmatch(cell) for cell in cells)
        ]
    else:
        columns = _usual_columns(grid)
        headings = [""] * (max(columns.values()) + 1)
        army.remarks.append(f"No headings were found, so the columns were read as {listed(columns)}.")
    for place, cells in grid[start:]:
        if cells != headings:
            _read_row(army, place, cells, columns, len(headings), last=place == grid[-1][0])
    return army


def _read_row(
    army: ArmyList, place: str, cells: list[str], columns: dict[str, int], width: int, last: bool
) -> None:
    said = {column: cells[at] for column, at in columns.items() if at < len(cells)}
    name, total = said.pop("name", ""), said.pop("total", "")
    first = next(filter(None, cells))
    if TOTAL.match(name) or TOTAL.match(first):
        if last and (stated := total or said.get("value")):
            check_total(army, place, stated)
        return
    if not any(said.values()) and not total:
        if not name or TITLE.match(name):
            return
        if said or len(columns) > 1:
            army.remarks.append(f"{place}: “{name[:40]}” has no figures, and was read as one 1Ü minifig.")
    if not said.get("count") and (counted := re.fullmatch(r"(\d+) ?[x×] (.+)", name)):
        said["count"], name = counted.groups()
    if total and not said.get("value"):
        said["value"] = share_of(total, said.get("count", ""))
    row = Row(place, name, **said)
    if any(cells[width:]):
        row.doubt = "It has more cells than there are columns. Is there a comma in a name or a figure?"
    with suppress(Unreadable):
        if total and row.unit and amount(total) != row.unit.cost:
            army.remarks.append(f"{place} gives a total of {total}, but costs {inches(row.unit.cost)}.")
    army.add(row)


def share_of(total: str, count: str) -> str:
    """One unit's value, from the price of them all."""
    try:
        return figure(round(amount(total) / count_of(count), 6))
    except Unreadable:
        return total


def _usual_columns(grid: Grid) -> dict[str, int]:
    cells = max((cells for _, cells in grid), key=lambda cells: sum(map(bool, cells)), default=[""])
    start = next((at for at, cell in enumerate(cells) if cell), 0)
    order = ("count", "name", "size", "value") if FIGURE.fullmatch(cells[start]) else COLUMNS
    return {column: start + at for at, column in enumerate(order)}


def _is_bare_table(grid: Grid) -> bool:
    """Most rows are a name and plain figures. "Wagon, 4Ü" is a sentence, whose figure says what it is."""
    rows = [list(filter(None, cells)) for _, cells in grid]
    figures = [[cell for cell in cells if FIGURE.fullmatch(cell)] for cells in rows]
    plain = [
        cells
        for cells, found in zip(rows, figures, strict=True)
        if len(found) == len(cells) - 1 and any(re.fullmatch(NUMBER, cell) for cell in found)
    ]
    return len(plain) > len(rows) / 2


def _grid(text: str, separator: str) -> Grid:
    if separator == "  ":
        records = [(at, re.split(r"\s{2,}", line.strip())) for at, line in enumerate(text.split("\n"), 1)]
    else:
        try:
            records = list(_records(text, separator))
        except csv.Error:  # a stray quote must not swallow the lines after it
            records = [(at, _cells(line, separator)) for at, line in enumerate(text.split("\n"), 1)]
    return [
        (f"Line {at}", [tidy(cell) for cell in cells[:MOST_COLUMNS]])
        for at, cells in records
        if any(re.search(r"[^\W_]", cell) for cell in cells[:MOST_COLUMNS])
    ]


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, at = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True), 1
    for cells in reader:
        yield at, cells
        at = reader.line_num + 1


def _cells(line: str, separator: str) -> list[str]:
    # Spaces after a closing quote are harmless, but the csv module will not have them.
    for attempt in (line, re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line)):
        with suppress(csv.Error, StopIteration):
            return next(_records(attempt, separator))[1]
    return line.split(separator)
