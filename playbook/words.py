"""Figures and lists as a sentence says them."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal


def figure(value: Decimal | int) -> str:
    return f"{Decimal(value).normalize():f}"


def inches(value: Decimal | int) -> str:
    return f"{figure(value)}Ü"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(parts: Iterable[str], last: str = "and") -> str:
    *most, final = list(parts) or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def tally(names: Iterable[str]) -> str:
    """Like units as one item with a count: "3 × Spear and Horse"."""
    return listed(name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items())
