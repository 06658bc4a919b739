"""A crest: a shape in a Faction's colour, with an emblem on it. It is 28 wide and 32 high."""

import re
from functools import lru_cache
from typing import NamedTuple

from ledger.ui.art import pen as p
from ledger.ui.art import props as kit
from ledger.ui.art.pen import at, ball, box, dots, line, pair, rod, shape, wash

GREY = "#7a756c"
# Each outline, and how far down its middle is. Stored Factions name these and the emblems, so none may go.
SHAPES = {
    "shield": ("M2 5h3V1.5h6V5h6V1.5h6V5h3v13c0 7-6 10-12 13C8 28 2 25 2 18z", 16.5),
    "banner": ("M2 5h3V1.5h6V5h6V1.5h6V5h3v26l-12-4-12 4z", 16),
    "round": ("M1 16a13 13.5 0 0 1 26 0 13 13.5 0 0 1-26 0z", 16),
    "hexagon": ("M14 1.5l12.7 7.3v15L14 31 1.3 23.8v-15z", 16.3),
    "diamond": ("M14 1q9 6 13 15-4 9-13 15Q5 25 1 16 5 7 14 1z", 16),
    "brick": ("M2 6.5h3V3h6v3.5h6V3h6v3.5h3V29H2z", 17.7),
}
SWORD = at(0, 0, shape(p.STEEL, "M-1.3 4V-7L0-9.5 1.3-7V4z"), rod(p.GOLD, "M-2.5 4.5h5M0 5v3", 0.7), turn=42)
# Each is about 15 across, about its own middle.
EMBLEMS = {
    "lion": kit.LION,
    "skull": shape(p.WHITE, "M-3.5 7V4C-10 1-7-7 0-7S10 1 3.5 4v3z")
    + dots(p.INK, 3.4, (-2.7, -0.5), (2.7, -0.5))
    + line(p.INK, "M-1.2 5v2M1.2 5v2M0 2.2v.6", 0.8),
    "star": at(0, 0, kit.STAR, size=1.2),
    "rocket": at(
        0,
        0,
        shape(p.GOLD, "M-2 4l2 5.5L2 4z"),
        shape(p.RED, "M0-4l6 7v3L0 3-6 6V3z"),
        shape(p.WHITE, "M-2.8 4Q-5.5-4 0-9.5 5.5-4 2.8 4z"),
        ball(p.SEA, 0, -2.8, 1.7),
        turn=40,
    ),
    "flame": at(0, 1.2, kit.FLAME, size=1.1),
    "crown": shape(p.GOLD, "M-6 5.5L-7.5-5-3-1l3-6 3 6 4.5-4L6 5.5z")
    + dots(p.RED, 2, (-3.3, 2.8), (0, 2.8), (3.3, 2.8)),
    "swords": pair(SWORD),
    "tower": shape(p.STEEL, "M-5 7l1-8-2-1.5V-7h3v2h1.5v-2h3v2H3v-2h3v4.5L4-1l1 8z")
    + wash(p.INK, "M-1.7 7V3.5a1.7 1.7 0 0 1 3.4 0V7z"),
    "anchor": rod(p.WHITE, "M0-4V6.5M-3-2h6M-6 2q1 4 6 4.5Q5 6 6 2", 1.4)
    + ball(p.WHITE, 0, -5.8, 2.1)
    + dots(p.INK, 1.3, (0, -5.8)),
    "bolt": shape(p.GOLD, "M-1-8h5.5L1.5-2H6L-3 9l1.5-7.5h-4z"),
    "dragon": at(-2.2, 1.8, kit.DRAGON_HEAD, size=0.58),
    "shell": at(0, 0.3, kit.SHELL, size=1.15),
    "moon": shape(p.CREAM, "M1-7a7.2 7.2 0 1 0 6 10A6.5 6.5 0 0 1 1-7z"),
    "sun": rod(p.GOLD, "M0-7V7M-7 0H7M-5-5L5 5M5-5L-5 5", 1.1) + ball(p.GOLD, 0, 0, 4.5),
    "tree": box(p.WOOD, -1.5, 3, 3, 5, 0) + shape(p.LEAF, "M0-8.5L5-2H3l4 6.5H-7L-3-2h-2z"),
    "gear": line(p.INK, "M0-6V6M-5.2-3L5.2 3M5.2-3L-5.2 3", 4.4)
    + line(p.INK, "M0 0h.01", 12)
    + line(p.STEEL, "M0-6V6M-5.2-3L5.2 3M5.2-3L-5.2 3", 2.8)
    + dots(p.STEEL, 10.4, (0, 0))
    + dots(p.INK, 4, (0, 0)),
    "paw": shape(p.CREAM, "M0-1c3 0 8 7 3 7.5L0 6l-3 .5C-8 6-3-1 0-1z")
    + pair(ball(p.CREAM, 2.4, -4.6, 2.1), ball(p.CREAM, 6, -1, 1.9)),
    "fish": at(-1, 0, kit.FISH, size=0.9),
    "heart": shape(p.PINK, "M0 7C-13-2-4-10.5 0-3.5 4-10.5 13-2 0 7z") + line(p.WHITE, "M-5-2q0-2 2-2", 1),
    "brick": at(0, 0.8, p.brick(p.GOLD), size=0.92),
}


class Crest(NamedTuple):
    colour: str
    shape: str
    emblem: str


def paint(colour: str) -> str:
    """A colour that is safe in an attribute."""
    return colour if re.fullmatch("#[0-9a-fA-F]{6}", colour) else GREY


@lru_cache(maxsize=1024)
def crest_parts(crest: Crest) -> str:
    """What goes inside its `<svg>`. With no emblem it is the bare shape."""
    outline, middle = SHAPES.get(crest.shape, SHAPES["shield"])
    field = f'<path fill="{paint(crest.colour)}" stroke="{p.INK}" stroke-width="1.3" d="{outline}"/>'
    return field + p.inked(at(14, middle, EMBLEMS.get(crest.emblem, ""), size=1.15), 0.7)
