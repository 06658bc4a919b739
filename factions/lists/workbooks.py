"""Lists in an xlsx workbook."""

import io
import warnings
import zipfile
from typing import Any

from factions.lists.posts import LONGEST_LINE, read_post
from factions.lists.rows import MOST_BYTES, MOST_LINES, ArmyList, tidy
from factions.lists.tables import MOST_COLUMNS, Grid, headings_in, read_grid, read_separated
from playbook.refusal import Refusal, invalid
from playbook.words import listed

MOST_SHEETS = 20


def read_workbook(content: bytes) -> ArmyList:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than a member's stated size.
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                message = "This workbook unpacks to more than 2 MB. Copy the army to a workbook of its own."
                raise Refusal("too-large", message, field="file")
        sheets = _sheets(content)
    except Refusal:
        raise
    except Exception:  # a damaged workbook can raise nearly anything
        raise invalid(
            "This is not an xlsx workbook, or is damaged. Save it as xlsx or CSV.", "file"
        ) from None
    if not sheets:
        return ArmyList()
    title = max(sheets, key=lambda title: min(len(headings_in(sheets[title])[1]), 3))
    army = _read_sheet(sheets[title])
    if others := [f"“{other}”" for other in sheets if other != title]:
        army.remarks.insert(0, f"Only the sheet “{title}” was read, and not {listed(others, 'or')}.")
    return army


def _read_sheet(grid: Grid) -> ArmyList:
    if any(sum(map(bool, cells)) > 1 for _, cells in grid):
        return read_grid(grid)
    # Text that was pasted into one column.
    lines = {int(place.split()[1]): "".join(cells) for place, cells in grid}
    text = "\n".join(lines.get(at, "") for at in range(1, max(lines) + 1))
    return read_separated(text) or read_post(text)


def _sheets(content: bytes) -> dict[str, Grid]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
        results, formulas = (
            load_workbook(io.BytesIO(content), read_only=True, data_only=worked, keep_links=False)
            for worked in (True, False)
        )
        shown = [sheet.title for sheet in results.worksheets if sheet.sheet_state == "visible"]
        if len(shown) > MOST_SHEETS:
            raise Refusal("too-large", f"A workbook may have at most {MOST_SHEETS} sheets.", field="file")
        grids = {tidy(title): _grid(results[title], formulas[title]) for title in shown}
    return {title: grid for title, grid in grids.items() if grid}


def _grid(results: Any, formulas: Any) -> Grid:
    grid = []
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # some programs state them wrongly
    rows = (sheet.iter_rows(max_col=MOST_COLUMNS) for sheet in (results, formulas))
    for at, (worked, typed) in enumerate(zip(*rows, strict=True), 1):
        if at > MOST_LINES:
            raise Refusal("too-large", f"“{results.title}” goes on past row {MOST_LINES:,}.", field="file")
        if any(cell.value is not None for cell in typed):
            cells = [_text(*pair) for pair in zip(worked, typed, strict=True)]
            grid += [(f"Row {at}", cells)] if any(cells) else []
    return grid


def _text(worked: Any, typed: Any) -> str:
    """A formula that was never worked out shows as itself, since a blank would pass for 1."""
    value = typed.value if worked.value is None and worked.data_type != "str" else worked.value
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else tidy(str(value)[: LONGEST_LINE + 1])
