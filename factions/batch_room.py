"""Refuses a batch that would pass the limit on living units, before it makes thousands of them."""

from typing import Any

from factions.commands.army import check_room
from factions.lists.figures import MOST_ALIKE
from ledger.books import Books
from playbook.refusal import Refusal


def check_room_for_batch(books: Books, commands: list[Any]) -> None:
    ahead = 0
    for step, given in enumerate(commands):
        if (gained := _least_gain(given)) is None:
            return
        if gained > 0:
            try:
                check_room(books, gained, ahead)
            except Refusal as refusal:
                refusal.step = step
                raise
        ahead += gained


def _least_gain(given: Any) -> int | None:
    """The fewest living units that a step adds. None if it may fell any number, or cannot be read."""
    match given:
        case {"type": "report-result" | "confirm-result"}:
            return None
        case {"type": "dismiss-unit"} | {"type": "ruling", "unit": _}:
            return -1
        case {"type": "recruit"}:
            return _heads([given])
        case {"type": "recruit-list" | "grant", "units": list(rows)}:
            return _heads(rows)
    return 0


def _heads(rows: list[Any]) -> int | None:
    counts = [row.get("count", 1) if isinstance(row, dict) else 0 for row in rows]
    return sum(counts) if all(type(each) is int and 0 < each <= MOST_ALIKE for each in counts) else None
