"""Reading a whole campaign a chunk at a time.

Each chunk is one finished query, so a slow reader holds no cursor or lock, and memory stays flat.
"""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

from battles.models import Battle, Party
from battles.selectors import all_battles
from ledger.books import Books
from ledger.history import LogLine, lines
from ledger.models import Campaign

Stored = TypeVar("Stored", bound=Model)

ROWS = 250
# Battles and standings hold whole forces and maps.
WIDE_ROWS = 20


def chunks(rows: QuerySet[Stored], by: str, size: int) -> Iterator[list[Stored]]:
    """In the order of the column `by`, which must be unique among the rows."""
    rest = ordered = rows.order_by(by)
    while chunk := list(rest[:size]):
        yield chunk
        if len(chunk) < size:
            return
        rest = ordered.filter(**{f"{by}__gt": getattr(chunk[-1], by)})


def log_chunks(campaign: Campaign, oldest: int = 1, newest: int | None = None) -> Iterator[list[LogLine]]:
    """The log, a chunk at a time. Oldest first. Entries made since `campaign` was read are left out."""
    newest = campaign.revision if newest is None else min(newest, campaign.revision)
    for start in range(oldest, newest + 1, ROWS):
        yield lines(campaign, min(start + ROWS - 1, newest), start)[::-1]


def battle_chunks(books: Books, **where: object) -> Iterator[tuple[Books, list[Battle]]]:
    """Battles that were not called off, oldest first, each chunk in books that hold only it and its parties."""
    fought = all_battles(books).filter(**where)
    fresh = books.trial()
    for chunk in chunks(fought, "number", WIDE_ROWS):
        fresh.forget()
        fresh.read_ahead(Party, "round", (battle.round for battle in chunk))
        yield fresh, fresh.adopt(chunk)
