"""What the CSV and the workbook share: the log's columns, and text that a spreadsheet can hold."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from campaign.exports.chunks import log_chunks
from ledger.models import Campaign

Cells = Sequence[str | int | Decimal | date | None]

# Each heading, and its width in a workbook.
LOG_COLUMNS = {"Revision": 11, "Round": 9, "At": 20, "Actor": 16, "Type": 22, "Undone": 10, "Summary": 120}
# Excel holds 32,767 UTF-16 units to a cell. This leaves room for an ellipsis and an apostrophe.
LONGEST = 32_765
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def storable(text: str) -> str:
    text = _UNWRITABLE.sub("\N{REPLACEMENT CHARACTER}", text)
    units = text.encode("utf-16-le")
    if len(units) <= 2 * LONGEST:
        return text
    return units[: 2 * LONGEST].decode("utf-16-le", errors="ignore") + "…"


def looks_like_a_formula(text: str) -> bool:
    return text.startswith(("\t", "\r")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))


def yes(flag: bool) -> str:
    return "yes" if flag else "no"


def log_rows(campaign: Campaign) -> Iterator[Cells]:
    for chunk in log_chunks(campaign):
        for line in chunk:
            entry = line.entry
            # Spreadsheets know no time zones.
            at = entry.at.astimezone(campaign.zone).replace(tzinfo=None, microsecond=0)
            yield entry.revision, entry.round, at, entry.actor, entry.type, yes(line.undone), entry.summary
