"""Lists in an xlsx workbook."""

import io
import warnings
import zipfile
from typing import Any

from factions.lists.lines import LONGEST_LINE, MOST_BYTES, MOST_LINES, Written, tidy
from factions.lists.tables import MOST_COLUMNS, Record, columns_in, read_table, read_text
from playbook.refusal import Refusal, invalid
from playbook.words import listed

MOST_SHEETS = 20
LAST_ROW = 1_048_576  # of any sheet


def sheets_of(content: bytes) -> dict[str, list[Record]]:
    """The rows that hold anything, of each visible sheet that has some."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than a member's stated size.
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                message = (
                    "This workbook unpacks to more than 2 MB. Copy the cells to a workbook of their own."
                )
                raise Refusal("too-large", message, field="file")
        return _sheets(content)
    except Refusal:
        raise
    except Exception:  # a damaged workbook can raise nearly anything
        raise invalid(
            "This is not an xlsx workbook, or is damaged. Save it as xlsx or CSV.", "file"
        ) from None


def read_workbook(content: bytes) -> Written:
    if not (sheets := sheets_of(content)):
        return Written()
    title = max(sheets, key=lambda title: min(len(columns_in(sheets[title])), 3))
    written = _read_sheet(sheets[title])
    if others := [f"“{other}”" for other in sheets if other != title]:
        written.remarks.insert(0, f"Only the sheet “{title}” was read, and not {listed(others, 'or')}.")
    return written


def _read_sheet(records: list[Record]) -> Written:
    if any(sum(map(bool, record.cells)) > 1 for record in records):
        return read_table(records)
    # Text that was pasted into one column.
    lines = {int(record.place.split()[1]): record.text for record in records}
    return read_text("\n".join(lines.get(at, "") for at in range(1, max(lines) + 1)))


def _sheets(content: bytes) -> dict[str, list[Record]]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
        results, formulas = (
            load_workbook(io.BytesIO(content), read_only=True, data_only=worked, keep_links=False)
            for worked in (True, False)
        )
        shown = [sheet.title for sheet in results.worksheets if sheet.sheet_state == "visible"]
        if len(shown) > MOST_SHEETS:
            raise Refusal("too-large", f"A workbook may have at most {MOST_SHEETS} sheets.", field="file")
        sheets = {tidy(title): _records(results[title], formulas[title]) for title in shown}
    return {title: records for title, records in sheets.items() if records}


def _records(results: Any, formulas: Any) -> list[Record]:
    records = []
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # some programs state them wrongly
    # Formatting alone can make a row, far below the last that holds anything.
    last = 0
    for at, typed in enumerate(formulas.iter_rows(values_only=True), 1):
        if typed and any(value is not None for value in typed):
            last = at
        if last > MOST_LINES or at > LAST_ROW:
            raise Refusal("too-large", f"“{results.title}” goes on past row {MOST_LINES:,}.", field="file")
    rows = (sheet.iter_rows(max_row=last, max_col=MOST_COLUMNS) for sheet in (results, formulas))
    for at, (worked, typed) in enumerate(zip(*rows, strict=True) if last else [], 1):
        if any(cell.value is not None for cell in typed):
            cells = [_text(*pair) for pair in zip(worked, typed, strict=True)]
            if any(cells):
                records.append(Record(f"Row {at}", list(map(tidy, cells)), "\t".join(cells).strip("\t")))
    return records


def _text(worked: Any, typed: Any) -> str:
    """A cell as text. A formula that was never worked out shows as itself, since a blank would pass for 1."""
    from openpyxl.utils.escape import unescape

    value = typed.value if worked.value is None and worked.data_type != "str" else worked.value
    if value is None:
        return ""
    text = f"{value:.12g}" if isinstance(value, float) else unescape(str(value)[: LONGEST_LINE + 1])
    if not (words := tidy(text)):
        return ""
    indent = " " * (len(text) - len(text.lstrip(" ")))
    return indent + (f"~~{words}~~" if typed.has_style and typed.font.strike else words)
