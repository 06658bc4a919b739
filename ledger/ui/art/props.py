"""Things to hold, each drawn upright about the hand, and the beasts and boats that come along."""

from ledger.ui.art import pen as p
from ledger.ui.art.pen import at, ball, box, dots, line, pair, rod, shape, wash

# The peoples' signs, about 12 across.
MANE = "M0-7l2 2 3-.5.3 3L7.5 0 5.3 2.5 5 5.5 2 5 0 7-2 5l-3 .5-.3-3L-7.5 0l2.2-2.5.3-3 3 .5z"
LION = (
    shape(p.ORANGE, MANE)
    + dots(p.GOLD, 8.4, (0, 0.3))
    + dots(p.GOLD, 3, (-3.2, -3), (3.2, -3))
    + wash(p.INK, "M-1.3 .2h2.6L0 1.8z")
    + dots(p.INK, 1.2, (-1.7, -1), (1.7, -1))
    + line(p.INK, "M-2.4 2Q-1 3.8 0 1.6 1 3.8 2.4 2", 0.6)
)
FIRE = "M0 6c-7 0-7-7-4-10l1.5 2C-3-6 0-8 2-9c-1 4 4 5 4 10 0 3-3 5-6 5z"
FLAME = shape(p.ORANGE, FIRE) + wash(p.GOLD, "M0 5c-4 0-3-4 .5-7C1 0 5 5 0 5z")
STAR = shape(p.STEEL, "M0-7l2 5 5 2-5 2-2 5-2-5-5-2 5-2z") + dots(p.INK, 1.8, (0, 0))
SHELL = shape(p.PINK, "M-2 5l-5-6c1-7 13-7 14 0L2 5z") + line(p.INK, "M0 3v-7M-1 3l-3-5M1 3l3-5", 0.6)
SPARK = wash(p.WHITE, "M0-4l1 3 3 1-3 1-1 3-1-3-3-1 3-1z")
FLOWER = dots(p.PINK, 3.6, (0, -2.2), (2.2, -0.6), (1.4, 2), (-1.4, 2), (-2.2, -0.6)) + dots(
    p.GOLD, 2, (0, 0)
)
SMOKE = wash("#ece6fae0", "M-14 5a5 5 0 0 1 0-10 7 7 0 0 1 13-3 6 6 0 0 1 11 2 5.5 5.5 0 0 1 3 11z")

STAFF = rod(p.WOOD, "M0 17v-46", 1.6)
SPEAR = STAFF + shape(p.STEEL, "M0-40l4 9-4 4-4-4z")
HALBERD = SPEAR + shape(p.STEEL, "M1-26l9-4q4 8 0 15l-9-4z")
BOW = line(p.WHITE, "M-6-19v38", 0.8) + rod(p.WOOD, "M-6-19Q8 0-6 19") + rod(p.CREAM, "M-7-3h20", 0.6)
BOW += shape(p.STEEL, "M12-6l6 3-6 3z")
LANCE = shape(p.WHITE, "M-3-5L0-46 3-5z") + line(p.BLUE, "M-2-11l4-3M-1.5-20l3-3M-.7-29l1.4-2", 2)
LANCE += rod(p.WOOD, "M0 8V-3") + shape(p.GOLD, "M-6-3q6-8 12 0z")
BANNER = STAFF + shape(p.BLUE, "M1-33q8-3 14 0t14 0l-5 10 5 10q-8 3-14 0t-14 0z") + at(12, -23, LION)
BANNER += rod(p.WOOD, "M0-20v-14", 1.6) + ball(p.GOLD, 0, -35, 2.2)
SCEPTRE = rod(p.GOLD, "M0 8v-26") + at(0, -22, LION)
KEY = rod(p.GOLD, "M0-4v18h4M0 10h3", 1.4) + ball(p.GOLD, 0, -5, 4) + dots(p.INK, 2.5, (0, -6))
TORCH = rod(p.BARK, "M0 6v-18") + at(0, -21, FLAME, size=1.5) + box(p.IRON, -3.5, -13, 7, 3)
AXE = rod(p.BARK, "M0 10v-38") + pair(shape(p.STEEL, "M1-24l8-6q7 10 0 20l-8-6z"))
MACE = rod(p.BARK, "M0 6v-20") + at(0, -18, shape(p.STEEL, MANE), ball(p.IRON, 0, 0, 4), size=1.15)
FIRE_STAFF = STAFF + at(0, -30, FLAME, size=1.2)
ORB_STAFF = rod(p.COAL, "M0 17v-40") + ball("#8dffc4", 0, -28, 5.5) + at(-1, -29, SPARK, size=0.8)
LANTERN = dots("#ffe27a55", 26, (0, 10)) + line(p.INK, "M0 0v5") + box(p.GOLD, -5, 5, 10, 12, 4)
LANTERN += line(p.RED, "M-4 9h8M-4 13h8", 0.8)
FAN = (
    shape(p.CREAM, "M0 0l-11-12q11-11 22 0z") + line(p.INK, "M-4-16L0 0l4-16", 0.5) + dots(p.RED, 4, (0, -12))
)
SCROLL = box(p.CREAM, -4, -13, 9, 15) + rod(p.RED, "M-5-13H6", 1.4) + line(p.INK, "M-1-9h4M-1-6h4", 0.7)
PADDLE = (
    rod(p.WOOD, "M0 14v-28", 1.6) + shape(p.WOOD, "M0-33q10 13 0 22-10-9 0-22z") + line(p.CREAM, "M0-27v11")
)
DRUMSTICK = rod(p.WOOD, "M0 3v-15", 1.2) + ball(p.CREAM, 0, -13, 2.6)
PEARL = at(0, -9, SHELL, size=1.5) + ball(p.WHITE, 0, -7, 3.6) + at(7, -19, SPARK)
FISH = shape(p.ORANGE, "M-8 0q7-9 14-1l5-4V5L6 1Q-1 9-8 0z") + line(p.WHITE, "M0-3v6", 1.6)
FISH += dots(p.INK, 1.4, (-4, -0.5))
FISHING_ROD = rod(p.WOOD, "M0 8Q-1-25 15-32", 1.2) + line(p.INK, "M15-32v17", 0.5) + at(15, -7, FISH, turn=90)
STAR_CHART = rod(p.SAND, "M-7-18H7v15H-7zM-7-18L7-3M7-18L-7-3", 0.7) + dots(p.WHITE, 3, (0, -10.5), (7, -18))
CARVED_STAFF = STAFF + shape(p.WOOD, "M0-37l5 7-5 9-5-9z") + dots(p.CREAM, 2.6, (0, -30))
HAMMER = rod(p.WOOD, "M0 8v-24") + box(p.IRON, -7, -23, 14, 8)


def tilted(held: str, turn: float = 20) -> str:
    return at(0, 0, held, turn=turn)


def sword(colour: str = p.STEEL) -> str:
    blade = shape(colour, "M-2.5-5v-21L0-31l2.5 5v21z") + line("#0003", "M0-8v-17", 0.7)
    return blade + rod(p.GOLD, "M0 5V-4M-5-4H5", 1.6)


def sabre(colour: str = p.STEEL) -> str:
    return shape(colour, "M-1.5-4q-1-17 5-28 1 6-1 15l-1 13z") + rod(p.WINE, "M0 5V-4M-3-4h6", 1.4)


def shield(colour: str, sign: str) -> str:
    return shape(colour, "M-9-10H9V1q0 8-9 12Q-9 9-9 1z") + at(0, 0, sign, size=0.9)


HORSE = (
    rod(p.BARK, "M-22 0q-7 0-7 12", 3.5)
    + rod(p.WHITE, "M-17 8l-4 11M13 8l6 10", 5)
    + rod(p.BARK, "M11-6l5-15", 5)
    + shape(p.WHITE, "M12 2l5-22 1-6 4 4 12 8q2 7-4 7l-6-2-3 13z")
    + shape(p.BLUE, "M-23 12V2q0-5 5-5h39v15l-5.5-3-5.5 3-5.5-3-5.5 3-5.5-3-5.5 3-5.5-3z")
    + dots(p.INK, 1.8, (23, -16), (31, -11))
    + dots(p.GOLD, 3, (-16, 3), (14, 3))
)
DRAGON_HEAD = (
    shape(p.CREAM, "M-6-6l-5-9 10 7zM0-7l-1-9 6 9z")
    + shape(p.LEAF, "M-8-4q0-4 4-4h8l3 4h8q3 0 3 3v3H4l10 5-2 3H-4q-4 0-4-4z")
    + shape(p.WHITE, "M9 2l1.5 3L12 2l2 3 1.5-3z")
    + ball(p.WHITE, 1, -2.5, 2.6)
    + dots(p.INK, 1.8, (1.8, -2.5), (15, -1.5))
)
DRAGON = (
    shape(p.LEAF, "M-16 0q-14 4-19-9-1 21 20 19z")
    + shape(p.ORANGE, "M-10 0l-6-29-18 12q8 0 7 7 8-1 7 8z")
    + rod(p.LEAF, "M-12 8l-2 9h3M11 8l1 9h3", 5)
    + shape(p.LEAF, "M-19 3q0-6 7-6h24l4-14h10L22 5q-1 7-8 7h-26q-7 0-7-9z")
    + dots(p.GREEN, 2.5, (-13, 4), (15, 3), (19, -4))
    + at(23, -18, DRAGON_HEAD)
)
CANOE = shape(p.WOOD, "M-38-12q6 9 16 9h44q10 0 16-9Q36 9 20 9h-40q-16 0-18-21z")
CANOE += line(p.CREAM, "M-24 4" + "l4-3 4 3" * 6, 1.2)
SAIL = shape(p.CREAM, "M0 0l-12-40q14 10 28-2z") + line(p.ORANGE, "M-7-27q9 4 17-1", 2.5)
SURFBOARD = shape(p.GOLD, "M-27 0q27-9 56-2Q4 9-27 0z") + line(p.RED, "M-20 0h40", 1.4)
DRUM = shape(p.WOOD, "M-11-7L-8 11H8l3-18z") + line(p.CREAM, "M-9-3l3 11 3-11L0 8l3-11L6 8l3-11")
DRUM += box(p.CREAM, -12, -10, 24, 5, 2.5)
COCONUT = shape(p.BARK, "M-9 0A9 9 0 0 0 9 0z") + shape(p.WHITE, "M-9 0C-9-5 9-5 9 0S-9 5-9 0z")
COCONUT += line(p.SKY, "M-4 0h8", 2)
