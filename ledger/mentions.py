"""The index of the history: whom and what each entry is about, and which of their figures it moved."""

from collections.abc import Iterator
from typing import Any, cast

from ledger.books import Books
from ledger.images import Change, columns, plain
from ledger.models import Entry, Mention
from ledger.rows import GameRow, Subject


def index(books: Books, entry: Entry) -> None:
    subjects: set[Subject] = set()
    moves: list[Mention] = []
    about = {"campaign_id": entry.campaign_id, "entry": entry, "revision": entry.revision}
    for change in entry.changes:
        if isinstance(row := books.row_of(change), GameRow):
            subjects.update(row.subjects())
            subjects.update(_left_behind(books, row, change))
            moves += [
                Mention(**about, kind=change["kind"], key=row.key, figure=figure, before=before, after=after)
                for figure, before, after in _moves(books, row, change)
            ]
    Mention.objects.bulk_create(
        [Mention(**about, kind=kind, key=key) for kind, key in sorted(subjects)] + moves
    )


def _linked(books: Books, row: GameRow, column: str, value: Any) -> GameRow | None:
    model = columns(type(row))[column].related_model
    return books.get(cast(type[GameRow], model), value) if model and value else None


def _left_behind(books: Books, row: GameRow, change: Change) -> Iterator[Subject]:
    """A gift or a conquest is also about whoever had the thing before."""
    for column, value in change["before"].items():
        if former := _linked(books, row, column, value):
            yield from former.subjects()


def _moves(books: Books, row: GameRow, change: Change) -> Iterator[tuple[str, Any, Any]]:
    """A row that is void, or not yet made, has None for every figure."""
    was_void = change["before"].get("void", row.void)
    for column in row.STATED:
        now = plain(getattr(row, column))
        values = [None if was_void else change["before"].get(column, now), None if row.void else now]
        before, after = (getattr(_linked(books, row, column, each), "key", each) for each in values)
        if before != after:
            yield column.removesuffix("_id"), before, after
