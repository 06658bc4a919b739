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


def tally(things: Iterable[object]) -> str:
    """Units, or names, with like ones as one item: "Leona, 3 × Spear and 1 × Horse".

    A lone Hero or a lone name needs no count. Those come first, so that no count seems to cover them too.
    """
    counts = Counter((str(getattr(each, "name", each)), getattr(each, "hero", True)) for each in things)
    bare = [name for (name, named), count in counts.items() if named and count == 1]
    rest = (f"{count} × {name}" for (name, named), count in counts.items() if not named or count > 1)
    return listed([*bare, *rest])


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
