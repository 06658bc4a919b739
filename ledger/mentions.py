"""The index of the history: whom and what each entry is about, and which of their figures it moved."""

from collections.abc import Iterator
from typing import Any, cast

from ledger.books import Books
from ledger.models import Entry, Mention
from ledger.rows import Deed, GameRow, Subject
from ledger.snapshots import Change, columns, plain

# The `figure` of a mention whose `after` is what its entry adds to a Hero's saga.
SAGA = "saga"
# The `figure` of a round's mention, whose `after` is the steps of a batch that the chronicle tells there.
DEEDS = "deeds"


def index(books: Books, entry: Entry) -> None:
    subjects: set[Subject] = set()
    moves: dict[tuple[str, str, str], tuple[Any, Any]] = {}
    deeds: list[Deed] = []
    for change in entry.changes:
        if isinstance(row := books.row_of(change), GameRow):
            subjects.update(row.subjects())
            subjects.update(_left_behind(books, row, change))
            deeds += () if entry.reverses else row.deeds(change["before"])
            for key, figure, before, after in _moves(books, row, change):
                # One rewind can void a row and bring back another of the same key: that is one move.
                was, now = moves.get(moved := (change["kind"], key, figure), (None, None))
                moves[moved] = (was if before is None else before, now if after is None else after)
    for deed in sorted(deeds, key=lambda each: each.order):
        _, told = moves.setdefault(("hero", deed.hero, SAGA), (None, []))
        told.append({"text": deed.text, "battle": deed.battle})
    for round, command, text in books.chronicled:
        _, told = moves.setdefault(("round", str(round), DEEDS), (None, []))
        told.append({"type": command, "text": text})
    about = {"campaign_id": entry.campaign_id, "entry_id": entry.pk, "revision": entry.revision}
    Mention.objects.bulk_create(
        [Mention(**about, kind=kind, key=key) for kind, key in sorted(subjects)]
        + [
            Mention(**about, kind=kind, key=key, figure=figure, before=before, after=after)
            for (kind, key, figure), (before, after) in moves.items()
            if before != after
        ]
    )


def _linked(books: Books, row: GameRow, column: str, value: Any) -> GameRow | None:
    model = columns(type(row))[column].related_model
    return books.get(cast(type[GameRow], model), value) if model and value else None


def _left_behind(books: Books, row: GameRow, change: Change) -> Iterator[Subject]:
    """The former owners that an entry is also about.

    A gift or a conquest is also about whoever had the thing before.
    """
    for column, value in change["before"].items():
        if former := _linked(books, row, column, value):
            yield from former.subjects()


def _moves(books: Books, row: GameRow, change: Change) -> Iterator[tuple[str, str, Any, Any]]:
    """Each figure that changed, with its subject's key, before and after.

    A row that is void, or not yet made, has None for every figure.
    """
    was_void = change["before"].get("void", row.void)
    for column in row.STATEMENT_COLUMNS:
        now = plain(getattr(row, column))
        values = [None if was_void else change["before"].get(column, now), None if row.void else now]
        before, after = (getattr(_linked(books, row, column, each), "key", each) for each in values)
        if before != after:
            yield row.key, column.removesuffix("_id"), before, after
    for column in row.STATEMENT_COUNTS:
        held = getattr(row, column)
        old, new = {} if was_void else change["before"].get(column, held), {} if row.void else held
        for name in sorted({*old, *new}):
            if old.get(name) != new.get(name):
                yield f"{row.key}:{name}", column, old.get(name), new.get(name)
