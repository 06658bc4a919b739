"""What an undo or a rewind would change, found by rehearsing it."""

from dataclasses import dataclass

from ledger import gateway
from ledger.books import Books
from ledger.wiring import wiring

MOST_LINES = 40


@dataclass(frozen=True)
class Topic:
    title: str
    lines: list[tuple[str, str]]  # a thing's name, and what happens to it
    unlisted: int


def preview_undo(books: Books, to: int | None = None) -> list[Topic]:
    """What an undo would change.

    With any work that would then be owed, since that is done at once. It may refuse as `undo` does.
    """
    trial = gateway.rehearse(books, "undo", {} if to is None else {"to": to}, with_work=True).books
    return [
        Topic(title, lines[:MOST_LINES], max(len(lines) - MOST_LINES, 0))
        for describe in wiring.describe_changes
        for title, lines in describe(trial)
        if lines
    ]
