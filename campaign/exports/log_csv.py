"""The log as CSV, in the form that Excel opens with a double click."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from campaign.exports.cells import LOG_COLUMNS, Cells, log_rows, looks_like_a_formula, storable
from ledger.books import Books

# A spreadsheet that splits at semicolons or tabs does not see our quotes, so a cell may begin after any of these.
_BREAKS = r"(?<=[;\t\r\n])"


def write(books: Books) -> Iterator[str]:
    # Without a byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + _line([heading.lower() for heading in LOG_COLUMNS])
    yield from map(_line, log_rows(books.campaign))


def _line(cells: Cells) -> str:
    line = StringIO()
    csv.writer(line).writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _as_text(text: str) -> str:
    first, *rest = re.split(_BREAKS, storable(text))
    guarded = ("'" * looks_like_a_formula(part.lstrip(' "')) + part for part in rest)
    return "'" * looks_like_a_formula(text) + first + "".join(guarded)
