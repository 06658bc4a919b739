"""The log as CSV, in the form that Excel opens with a double click."""

import csv
from collections.abc import Iterator
from io import StringIO

from campaign.exports.cells import LOG_COLUMNS, Cells, log_rows, looks_like_a_formula, storable
from ledger.books import Books


def write(books: Books) -> Iterator[str]:
    # Without a byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + _line([heading.lower() for heading in LOG_COLUMNS])
    yield from map(_line, log_rows(books.campaign))


def _line(cells: Cells) -> str:
    line = StringIO()
    csv.writer(line).writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _as_text(text: str) -> str:
    return ("'" if looks_like_a_formula(text) else "") + storable(text)
