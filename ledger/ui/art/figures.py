"""One toy figure, and its hats and clothes. It stands about its own waist, with its head's middle at -22."""

from ledger.ui.art import pen as p
from ledger.ui.art.pen import at, ball, box, dots, line, pair, rod, shape, wash
from ledger.ui.art.props import FLOWER

EYES = dots(p.INK, 2.6, (-4.5, -22), (4.5, -22)) + dots(p.WHITE, 0.8, (-4.9, -22.5), (4.1, -22.5))
CHEEKS = dots("#f0505055", 3.4, (-7.5, -18), (7.5, -18))
SMILE = EYES + CHEEKS + line(p.INK, "M-3-17.5q3 3 6 0")
GRIN = EYES + CHEEKS + shape(p.WHITE, "M-3.5-18h7q-.5 3.5-3.5 3.5T-3.5-18z")
BROWS = line(p.INK, "M-7-25.5l4.5 1.5M7-25.5L2.5-24", 1.1)
FIERCE = EYES + BROWS + box(p.WHITE, -3.5, -18, 7, 3, 1.4)
STERN = EYES + BROWS + line(p.INK, "M-2-16.5h4")
CALM = CHEEKS + line(p.INK, "M-6.5-22q2 2 4 0M2.5-22q2 2 4 0M-2-17q2 1.5 4 0")
STARTLED = EYES + dots(p.INK, 3.6, (0, -16.5))

HORNS = pair(shape(p.CREAM, "M9-31q6-1 6-10 7 11-4 15z"))
WINGS = pair(shape(p.RED, "M10-27l1-9 11-7-2 6h3l-4 5 2 2z"))
CROWN = shape(p.GOLD, "M-10-29l-2-12 7 5 5-8 5 8 7-5-2 12z") + dots(p.RED, 2.6, (0, -33), (-6, -32), (6, -32))
GARLAND = dots(p.LEAF, 4.6, (-11, -29), (-4, -31), (4, -31), (11, -29))
GARLAND += at(-7, -30, FLOWER, size=0.8) + at(0, -32, FLOWER) + at(7, -30, FLOWER, size=0.8)
GOGGLES = line(p.ORANGE, "M-11-22h22", 1.6) + pair(ball("#d8f6ff88", 4.5, -22, 3.8))
TOPKNOT = ball(p.COAL, 0, -36, 4.5)
BELT = box(p.BARK, -10, 1, 20, 3, 0) + box(p.GOLD, -2, 0.5, 4, 4)
STUDS = pair(ball("#fff5", 4.5, -5, 2.6))
BEADS = dots(p.CREAM, 2.6, (-7, -10), (-4, -7), (0, -6), (4, -7), (7, -10))


def helmet(colour: str = p.STEEL) -> str:
    shell = "M-12-15v-11q0-10 12-10t12 10v11H9.5v-11.5h-19V-15z"
    return shape(colour, shell) + line("#fff9", "M-8-30q1-3 5-3.5", 1.2)


def visor(colour: str) -> str:
    slit = box(p.INK, -8.5, -26, 17, 5.5, 2.5) + dots(p.WHITE, 2.4, (-4, -23.2), (4, -23.2))
    return (
        shape(colour, "M-12-13v-13q0-10 12-10t12 10v13L0-10z") + slit + line(p.INK, "M-4-17v2M0-17v3M4-17v2")
    )


def brimmed(colour: str) -> str:
    return shape(colour, "M-10-29q0-9 10-9t10 9z") + shape(colour, "M-17-26l6-4h22l6 4z")


def pointed(colour: str) -> str:
    return shape(colour, "M-10-29l6-13q5-7 16-1l-7 1 5 13z") + box(colour, -16, -30, 32, 3.5, 1.7)


def plume(colour: str) -> str:
    return shape(colour, "M-1-35c-4-13 13-13 17-3-6-3-11-2-13 3z")


def hair(colour: str) -> str:
    return shape(colour, "M-12-21v-6q0-7 8-7h8q8 0 8 7v6l-3-6q-8 1-12-3-2 3-6 3z")


def locks(colour: str) -> str:
    """Long hair, which hangs behind the head."""
    return box(colour, -14.5, -33, 29, 26, 7)


def beard(colour: str) -> str:
    return shape(colour, "M-9-18q9-4 18 0Q8-7 0-3-8-7-9-18z") + line(p.INK, "M-2-16q2 1.5 4 0")


def band(colour: str) -> str:
    return shape(colour, "M11-29l10-5-1 5-8 1 9 3-4 3z") + box(colour, -12, -30.5, 24, 3.4)


def mask(colour: str, skin: str) -> str:
    return box(colour, -12, -34, 24, 23, 8) + box(skin, -9, -26.5, 18, 8, 4) + EYES + BROWS


def sash(colour: str) -> str:
    return line(colour, "M-6-11L3 0M6-11L0-4", 1.3) + box(colour, -10, 0, 20, 3.5, 0)


def wrap(colour: str) -> str:
    return shape(colour, "M-10 1h20l2 10h-24z") + line(p.CREAM, "M-9 7.5" + "l3-3 3 3" * 3)


def robe(colour: str) -> str:
    return shape(colour, "M-10 2h20l4 15h-28z") + line(p.GOLD, "M-12 14h24", 1.4)


def cape(colour: str) -> str:
    return shape(colour, "M-10-12h20l11 27q-21 4-42 0z")


LEGS = {
    "stand": "M-5 5v9M5 5v9",
    "stride": "M-5 5l-5 9M5 5l5 9",
    "run": "M-5 5l-4 6-7-2M5 5l7 2v7",
    "sit": "M-5 5l-9 4 12 2M5 5l9 4-12 2",
}


def figure(
    coat: str,
    skin: str,
    face: str,
    hat: str,
    *,
    dress: str = STUDS + BELT,
    behind: str = "",
    left: str = "",
    right: str = "",
    shield: str = "",
    legs: str = "stand",
    trousers: str = p.COAL,
) -> str:
    """`left` and `right` are what it holds, as we see them."""
    body = rod(trousers, LEGS[legs], 6.5) + _arm(coat, skin, right) + box(coat, -10, -12, 20, 18, 2)
    head = box(skin, -11, -32, 22, 20, 5) + face + hat
    return behind + body + dress + head + at(0, 0, _arm(coat, skin, left), flip=True) + shield


def _arm(coat: str, skin: str, held: str) -> str:
    if not held:
        return rod(coat, "M11-8l4 8", 4.5) + ball(skin, 15.5, 2, 3)
    return rod(coat, "M11-8l4 5 4-1", 4.5) + at(21, -4, held) + ball(skin, 21, -4, 3)


def standing(toy: str, x: float = 50, *, turn: float = 0) -> str:
    return wash("#0003", f"M{x - 19:g} 66a19 3 0 1 0 0-.1z") + at(x, 48, toy, turn=turn)
