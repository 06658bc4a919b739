"""What an undo or a rewind would change, found by rehearsing it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ledger import gateway
from ledger.books import Books

MOST_LINES = 40


@dataclass(frozen=True)
class Topic:
    title: str
    lines: list[tuple[str, str]]  # a thing's name, and what happens to it
    unlisted: int


# Each is given rehearsed books, and tells their changes in the game's words, under titles.
TELLERS: list[Callable[[Books], Iterable[tuple[str, list[tuple[str, str]]]]]] = []


def preview_undo(books: Books, to: int | None = None) -> list[Topic]:
    """With any work that would then be owed, since that is done at once. It may refuse as `undo` does."""
    trial = gateway.rehearse(books, "undo", {} if to is None else {"to": to}, with_work=True).books
    return [
        Topic(title, lines[:MOST_LINES], max(len(lines) - MOST_LINES, 0))
        for tell in TELLERS
        for title, lines in tell(trial)
        if lines
    ]
