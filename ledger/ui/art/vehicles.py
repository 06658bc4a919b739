"""Vehicles, engines and beasts in a Faction's colour. They fit the same square as the troops, and face right."""

from ledger.ui.art import figures as f
from ledger.ui.art import pen as p
from ledger.ui.art import props as kit
from ledger.ui.art.pen import TEAM, at, ball, box, dots, line, pair, rod, shape, wash
from ledger.ui.art.troops import PENNANT, SPACE_HELMET, TIN_HAT, toy

GLASS = "#c9efff"


def wheel(x: float, radius: float, colour: str = p.COAL, hub: str = p.STEEL) -> str:
    return ball(colour, x, 18 - radius, radius) + ball(hub, x, 18 - radius, radius * 0.42)


def cartwheel(x: float, radius: float) -> str:
    return wheel(x, radius, p.BARK, p.GOLD)


def studs(left: float, top: float, count: int) -> str:
    return shape(TEAM, "".join(f"M{left + 8 * n:g} {top:g}v-2.5h4.5v2.5" for n in range(count)))


def head(x: float, y: float, skin: str, hat: str, size: float = 0.62) -> str:
    """Whoever steers it, from the shoulders up."""
    parts = box(TEAM, -10, -13, 20, 14, 2), box(skin, -11, -32, 22, 20, 5), f.SMILE, hat
    return at(x, y, *parts, size=size)


KNIGHT = toy(
    p.FAIR, "", f.plume(TEAM) + f.visor(p.STEEL), left=kit.tilted(kit.LANCE.replace(p.BLUE, TEAM), 8)
)
BARREL = shape(p.IRON, "M-20-9L26-6V6L-20 9q-9 0-9-9t9-9z") + box(p.COAL, 24, -8.5, 6, 17, 2)
BARREL += line(TEAM, "M-14-7V7M10-5.5v11", 3.4) + line(p.SHINE, "M-9-5l14 1", 1.4)

# fmt: off
VEHICLES = {
    "rider": at(-1, -2, kit.HORSE.replace(p.BLUE, TEAM), size=0.95) + at(-6, -12, KNIGHT, size=0.72),
    "dragon": shape(p.ORANGE, "M2-6l-6-38-27 14q10 1 9 9 10-1 9 13z") + line(p.INK, "M-4-44l-18 23M-4-44l-9 34", 0.8)
    + shape(TEAM, "M-14-3q-14 8-20-10-1 27 22 23z") + rod(TEAM, "M-10 6l-3 9h4M8 6l1 9h4", 5.5)
    + shape(TEAM, "M-18 0q0-10 11-10H2q5-3 4-16h12Q24 10 4 10H-9q-9 0-9-10z") + line(p.CREAM, "M15-15Q18 7 2 7h-9", 3)
    + at(13, -29, kit.DRAGON_HEAD.replace(p.LEAF, TEAM), size=1.15),
    "beast": rod(TEAM, "M-20-6q-10-2-9-14", 4) + rod(TEAM, "M-16 2l-3 13h3M-7 2v13h2M6 2v13h2M14 0l3 15h3", 4.5)
    + box(TEAM, -23, -13, 42, 20, 9) + line(p.SHADE, "M-13-11v7M-6-11v9M1-11v7", 2.6)
    + shape(TEAM, "M7-12l1-21 7 7h4l5-7 2 12 7 4q1 8-7 9L15-5z") + shape(p.WHITE, "M22-11l2 4 2-4z")
    + line(p.INK, "M19-11.5h11") + ball(p.WHITE, 20, -20, 2.8) + dots(p.INK, 2.4, (20.8, -20), (32, -16.5)),
    "bird": rod(p.ORANGE, "M-1 6v11h4M7 6v11h4", 1.4) + shape(p.RED, "M-8-2l-20 8 8 1-4 7L-4 5z")
    + shape(TEAM, "M-11 0Q-9-12 0-18c-1-15 21-17 21-2Q22 9 2 9q-9 0-13-9z")
    + shape(TEAM, "M7-7Q4-27-25-33q0 8 6 11l-5 1q2 7 9 8l-3 2Q-8-1 7-7z")
    + line(p.SHADE, "M-13-22l12 9M-11-13l9 4", 1.5)
    + shape(p.GOLD, "M19-24q11 0 9 11-4-5-9-3z") + ball(p.WHITE, 13, -22, 3.4) + dots(p.INK, 2.8, (13.8, -22)),
    "catapult": at(21, -2, PENNANT, size=0.85) + rod(p.WOOD, "M-10 2L3-20 14 2", 3.4) + rod(p.BARK, "M10 0l-30-29", 3)
    + at(-20, -36, p.brick(p.RED), turn=40, size=0.8) + at(-23, -33, shape(p.IRON, "M-8 0A8 8 0 0 0 8 0z"), turn=42)
    + studs(-26, 0, 2) + box(TEAM, -29, 0, 58, 10, 2) + cartwheel(-17, 7) + cartwheel(17, 7),
    "cannon": line(p.INK, "M-19-17q-1-6-6-7", 1.3) + at(-26, -27, kit.FLAME, size=0.6)
    + at(1, -14, BARREL, turn=-22) + shape(TEAM, "M-31 17v-6l22-18h19v17h-16l-14 7z") + cartwheel(2, 12)
    + line(p.WOOD, "M2-3v3M2 12v3M-7 6h3M8 6h3", 1.6),
    "wagon": rod(p.WOOD, "M-21 4v-20M17 4v-20", 3) + box(p.BARK, -30, -9, 54, 9, 4)
    + shape(p.STEEL, "M22-12h6l6 7.5-6 7.5h-6z") + studs(-16, -31, 4) + shape(TEAM, "M-30-15l10-16h36l10 16z")
    + line(p.SHADE, "M-23-23h42M-10-30l-3 14M6-30l3 14", 1.2) + box(TEAM, -27, 3, 50, 7) + cartwheel(-16, 7)
    + cartwheel(12, 7),
    "ship": rod(p.BARK, "M0 2v-46", 2) + shape(p.RED, "M1-46l12 3-12 4z")
    + shape(TEAM, "M-17-36h34q7 15 0 30h-34q6-15 0-30z") + line(p.WHITE, "M-5-34q5 13 0 26M8-34q5 13 0 26", 3.4)
    + rod(p.BARK, "M-19-36h38", 1.6) + shape(p.WOOD, "M-31-8h13v7h40l11-6Q30 18 14 18h-30Q-30 16-31-8z")
    + line(TEAM, "M-26 2.5h52", 2.6) + dots(p.INK, 4.4, (-13, 10), (-1, 10), (11, 10)),
    "car": line(p.INK, "M-24-8v-17") + ball(p.RED, -24, -27, 2.4) + head(-4, -7, p.BROWN, SPACE_HELMET, 0.72)
    + shape(GLASS, "M8-7l3-15 10 15z") + studs(-28, -8, 2) + shape(TEAM, "M-31-8h51q12 1 12 9v7h-63z")
    + line(p.WHITE, "M-28-3.5h48", 1.8) + ball(p.GOLD, 29, -1, 2.6) + wheel(-18, 9.5) + wheel(17, 9.5),
    "tank": head(-6, -17, p.TAN, TIN_HAT) + rod(p.IRON, "M8-15l20-3", 3.4) + box(p.COAL, 27, -22, 6, 7)
    + shape(TEAM, "M-20-7l3-14h24l6 14z") + dots(p.WHITE, 5, (-5, -14)) + studs(16, -8, 1)
    + shape(TEAM, "M-32 3l5-11h50l9 11z") + box(p.COAL, -32, 2, 64, 16, 8)
    + dots(p.STEEL, 9, (-23, 10), (-11.5, 10), (0, 10), (11.5, 10), (23, 10)),
    "plane": rod(p.IRON, "M10 2l2 10", 1.6) + wheel(12, 4.5) + head(1, -12, p.FAIR, f.helmet(p.BARK) + f.GOGGLES)
    + shape(TEAM, "M-32-27h7l8 13h36q9 1 9 9t-9 9H0Q-22 1-30-7z") + line(p.WHITE, "M-21-10v6M-16-10v8", 2.2)
    + shape(p.WHITE, "M-3-5h18L2 12h-11z") + dots(TEAM, 5, (2, 3)) + rod(p.STEEL, "M31-20v30", 1.6)
    + ball(p.GOLD, 30, -5, 3),
    "spaceship": pair(rod(p.IRON, "M14 4l6 12h3", 1.8)) + shape(GLASS, "M-17-12v-5a17 18 0 0 1 34 0v5z")
    + head(0, -6, p.TAN, f.hair(p.COAL), 0.7) + line(p.WHITE, "M-13-20q1-7 6-10", 1.5)
    + shape(p.STEEL, "M-18 2q18 16 36 0z") + shape(TEAM, "M-33-1q4-12 33-12T33-1Q26 6 0 6T-33-1z")
    + dots(p.GOLD, 4.6, (-22, -3), (-8, -1), (8, -1), (22, -3)),
    "walker": pair(rod(p.IRON, "M8-10l8 11-4 12", 4.5), ball(p.STEEL, 16, 1, 3.6), shape(TEAM, "M5 18l2-6h11l5 6z"),
                   rod(p.IRON, "M16-28l11 4v8", 3.6), box(p.COAL, 23, -20, 9, 14, 2), dots(p.ORANGE, 4, (27.5, -10)),
                   box(TEAM, 15, -35, 13, 10, 3))
    + studs(-10, -41, 3) + shape(TEAM, "M-14-41h28l4 6v17L9-7H-9l-9-11v-17z") + box(GLASS, -11, -36, 22, 17, 4)
    + at(0, -13, box(p.DARK, -11, -32, 22, 20, 5), f.GRIN, size=0.62) + line(p.INK, "M-4-14v3M0-14v3M4-14v3"),
    "tower": at(0, -20, PENNANT, size=0.6) + shape(p.STEEL, "M-17 18l2-31-6-4v-13h8v5h8v-5H5v5h8v-5h8v13l-6 4 2 31z")
    + wash(p.SHADE, "M-15-13h30v3h-30z") + shape(TEAM, "M-8-19H8V0L0-4-8 0z")
    + shape(p.BARK, "M-6 18v-7a6 6 0 0 1 12 0v7z") + line(p.IRON, "M-14 4h4M10-2h3M10 9h4"),
}
# fmt: on
