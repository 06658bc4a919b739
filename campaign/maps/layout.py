"""Where places lie: an island of hexagons about (0, 0), with x to the right and y down."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import atan2, dist, hypot, sin

Point = tuple[int, int]
# From one hexagon to the next in a row, and from one row to the next.
STEP, ROW = 152, 132
FARTHEST = 6000


@cache
def cells() -> list[Point]:
    """The island's cells, from the middle outwards. The sines give a large island bays and capes."""

    def remoteness(cell: Point) -> float:
        x, y = cell[0] - 30, cell[1] - 22
        angle = atan2(y, x)
        return round(hypot(x / 1.2, y) * (1 + 0.09 * sin(3 * angle + 1) + 0.06 * sin(7 * angle)), 3)

    span = range(-30, 31)
    grid = [(column * STEP + row % 2 * STEP // 2, row * ROW) for row in span for column in span]
    return sorted(grid, key=remoteness)


def homelands(realms: Sequence[Sequence[str]], unclaimed: Sequence[str]) -> dict[str, Point]:
    """Unclaimed ground in the middle, and each realm together, with its first place farthest out."""
    island = cells()[: len(unclaimed) + sum(map(len, realms))]
    return dict(zip(unclaimed, island, strict=False)) | _share(island[len(unclaimed) :], realms)


def _share(land: list[Point], realms: Sequence[Sequence[str]]) -> dict[str, Point]:
    """Halves the land across its length, again and again."""
    if not land:
        return {}
    if len(realms) == 1:
        return dict(zip(realms[0], sorted(land, key=lambda cell: -hypot(*cell)), strict=True))
    wide, tall = (max(axis) - min(axis) for axis in zip(*land, strict=True))
    land = sorted(land, key=lambda cell: cell if wide >= tall else cell[::-1])
    first, second = realms[: len(realms) // 2], realms[len(realms) // 2 :]
    border = sum(map(len, first))
    return _share(land[:border], first) | _share(land[border:], second)


def lay_out(keys: Iterable[str], fixed: Mapping[str, Point]) -> dict[str, Point]:
    """A point for each place.

    Places that are not fixed take the free cells nearest the middle, so a new one moves no other.
    """
    keys = list(keys)
    taken = {fixed[key] for key in keys if key in fixed}
    free = (
        cell
        for cell in cells()
        if cell not in taken and all(dist(cell, other) >= STEP - 2 for other in taken)
    )
    return {key: fixed.get(key) or next(free) for key in keys}
