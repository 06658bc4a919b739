"""The sheets as an xlsx file."""

import re
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Any

from campaign.exports.cells import looks_like_a_formula, storable
from campaign.exports.sheets import Sheet, sheets
from ledger.books import Books

# Excel would read `_x0041_` as "A".
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def stream(books: Books) -> Iterator[bytes]:
    """The workbook's bytes. A zip is whole only at its end, so it is built on disk first."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    workbook.properties.creator = "Glorybrick"
    workbook.properties.title = storable(books.campaign.name)
    for sheet in sheets(books):
        _fill(workbook.create_sheet(sheet.title), sheet)
    with TemporaryFile() as file:
        workbook.save(file)
        file.seek(0)
        while piece := file.read(2**16):
            yield piece


def _fill(worksheet: Any, sheet: Sheet) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    def as_text(text: str) -> Any:
        cell = WriteOnlyCell(worksheet, _LIKE_AN_ESCAPE.sub("_x005F_", storable(text)))
        cell.data_type = "s"
        if looks_like_a_formula(text):
            cell.quotePrefix = True  # so that it stays text when somebody edits the cell
        return cell

    for column, width in enumerate(sheet.widths.values(), 1):
        worksheet.column_dimensions[get_column_letter(column)].width = width + 2
    worksheet.freeze_panes = "A2"
    headings = [as_text(heading) for heading in sheet.widths]
    for cell in headings:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="FFE9A8")
    worksheet.append(headings)
    height = 1
    for row in sheet.rows:
        worksheet.append(
            [(as_text(each) if each else None) if isinstance(each, str) else each for each in row]
        )
        height += 1
    worksheet.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{height}"
