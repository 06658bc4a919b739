"""Toy soldiers in a Faction's colour: each people in four roles, and a few who belong to none.

Each fits the square of `ledger.ui.art.units.FRAME`, with its feet at 18.
"""

from ledger.ui.art import figures as f
from ledger.ui.art import pen as p
from ledger.ui.art import props as kit
from ledger.ui.art.pen import TEAM, at, ball, box, dots, line, pair, rod, shape
from ledger.ui.art.props import tilted

PENNANT = shape(TEAM, "M0-41h13l-4 6 4 6H0z") + rod(p.WOOD, "M0 20v-61", 1.4) + ball(p.GOLD, 0, -42, 1.9)
MUSKET = tilted(rod(p.IRON, "M0-4v-27", 1.6) + shape(p.WOOD, "M-2-18h3.5V2l2 10h-7l1.5-10z"), 14)
BLASTER = box(p.COAL, -2, -5, 4, 8) + box(p.STEEL, -4, -9, 14, 6, 2.5) + box(p.ORANGE, 9, -8, 3.5, 4)
RAY_GUN = at(0, 0, box(p.STEEL, -3, -22, 6, 28, 2), line(p.ORANGE, "M-3-17h6M-3-13h6", 1.6), turn=18)
RAY_GUN += at(8, -25, ball("#8dffc4", 0, 0, 3.4))
RIFLE = tilted(rod(p.COAL, "M0 6v-34M0-10h4", 1.6) + box(p.COAL, -2.5, -16, 5, 26), 16)
PISTOL = box(p.COAL, -2, -5, 4, 8) + box(p.IRON, -3, -8, 14, 4.5)
BOW = at(-5, 0, kit.BOW, size=0.95)
SHIELD = at(-17, 2, kit.shield(TEAM, line(p.CREAM, "M0-8V10M-7-2H7", 2.6)))
BUCKLER = ball(p.SAND, -17, 2, 10.5) + ball(TEAM, -17, 2, 8) + ball(p.STEEL, -17, 2, 3)
CAPE = f.cape(TEAM) + f.cape(p.SHADE)
MEDAL = at(0, -5, shape(p.GOLD, "M0-5l1.5 3.2 3.5.4-2.6 2.4.7 3.5L0 2.8l-3.1 1.7.7-3.5L-5-1.4l3.5-.4z"))
TABARD = line(p.CREAM, "M-6-9l6 6 6-6", 2) + f.BELT
STRIPES = line(p.WHITE, "M-8.5-7.5h17M-8.5-3h17", 1.9) + f.BELT
PATCH = line(p.INK, "M-11-20l18-9") + dots(p.INK, 6, (-4.5, -22))
BANDANA = shape(TEAM, "M-11.5-27q0-8 11.5-8t11.5 8l7 3-4 4-3.5-7z")
BANDANA += dots(p.WHITE, 1.8, (-6, -30), (0, -32), (6, -30))
TRICORN = shape(p.COAL, "M-13-27l-8-9q7 2 10 0Q0-49 11-36q3 2 10 0l-8 9z") + line(p.GOLD, "M-12-29h24", 1.4)
TRICORN += dots(p.WHITE, 5, (0, -37)) + line(p.WHITE, "M-3.5-33l7 1.5m-7 0l7-1.5")
SPACE_HELMET = shape(
    TEAM,
    "M-13.5-20v-5q0-11 13.5-11t13.5 11v5q0 9-8 9h-11q-8 0-8-9z"
    "M-9.5-23v3q0 5.5 5 5.5h9q5 0 5-5.5v-3q0-5-5-5h-9q-5 0-5 5z",
)
SPACE_HELMET += line(p.SHINE, "M-8-31q2-2 6-2", 1.3) + pair(box(p.STEEL, 12, -25, 3.5, 8))
AIR_TANKS = pair(box(p.WHITE, 7, -17, 9, 16, 4))
DIALS = box(p.WHITE, -6, -8, 12, 7) + dots(p.RED, 2.4, (-2.5, -4.5)) + dots(p.SEA, 2.4, (2.5, -4.5))
DIALS += box(p.STEEL, -10, 1, 20, 3, 0)
TIN_HAT = shape(TEAM, "M-13.5-26q0-12 13.5-12t13.5 12z") + dots(p.SHADE, 4.5, (-6, -31), (2, -34), (7, -30))
CAP = (
    shape(TEAM, "M-11-29l-3-7q14-5 28 0l-3 7z")
    + box(p.COAL, -12, -30, 24, 3.4)
    + dots(p.GOLD, 3.6, (0, -33.5))
)
POCKETS = pair(box(p.SHADE, 2, -8, 5.5, 6)) + f.BELT
HORNED = f.HORNS + f.helmet(p.IRON)
FUR = shape(p.WOOD, "M-12-13h24l1 5-4-1-2 3-3-3-4 3-4-3-3 3-2-3-4 1z") + f.BELT
BLACK_HAIR = f.hair(p.COAL)


def toy(skin: str, face: str, hat: str, dress: str = TABARD, **more: str) -> str:
    # Against a cape of their own colour, legs would look like a skirt.
    trousers = p.STEEL if CAPE in more.get("behind", "") else TEAM
    return f.figure(TEAM, skin, face, hat, dress=dress, trousers=trousers, **more)


def ninja(skin: str, ribbon: str, **more: str) -> str:
    return toy(skin, "", f.mask(TEAM, skin) + f.band(ribbon), f.sash(ribbon), **more)


def spacer(skin: str, face: str, crest: str = "", dress: str = DIALS, behind: str = "", **more: str) -> str:
    return toy(skin, face, crest + SPACE_HELMET, dress, behind=behind + AIR_TANKS, **more)


def islander(skin: str, face: str, hat: str, **more: str) -> str:
    return toy(skin, face, hat, f.wrap(p.SAND) + f.BEADS, **more)


# fmt: off
TROOPS = {
    "knight-fighter": toy(p.FAIR, f.SMILE, f.helmet(), right=tilted(kit.sword()), shield=SHIELD),
    "knight-shooter": toy(p.BROWN, f.SMILE, f.plume(p.WHITE) + f.brimmed(TEAM), right=BOW, legs="stride",
                          behind=f.locks(p.BARK)),
    "knight-leader": toy(p.DARK, f.GRIN, f.plume(TEAM) + f.helmet(), right=PENNANT),
    "knight-hero": toy(p.TAN, f.GRIN, f.hair(p.BARK) + f.CROWN, MEDAL + f.BELT, right=tilted(kit.sword(p.GOLD)),
                       shield=SHIELD, behind=CAPE, legs="stride"),
    "pirate-fighter": toy(p.TAN, f.GRIN, BANDANA, STRIPES, right=tilted(kit.sabre(), 12), legs="stride"),
    "pirate-shooter": toy(p.DARK, f.STERN, BANDANA, STRIPES, right=MUSKET),
    "pirate-leader": toy(p.BROWN, f.SMILE, TRICORN, STRIPES, right=PENNANT),
    "pirate-hero": toy(p.FAIR, f.EYES + f.beard(p.ORANGE) + PATCH, at(2, -1, f.plume(p.WHITE)) + TRICORN,
                       right=tilted(kit.sabre(p.GOLD), 12), left=PISTOL, behind=CAPE, legs="stride"),
    "ninja-fighter": ninja(p.TAN, p.WHITE, right=tilted(kit.sabre(), 12), legs="stride"),
    "ninja-shooter": ninja(p.BROWN, p.WHITE, right=at(3, -8, kit.STAR), left=at(3, -8, kit.STAR), legs="run"),
    "ninja-leader": toy(p.TAN, f.CALM + f.beard(p.WHITE), shape(p.SAND, "M-19-27L0-41l19 14z"),
                        f.sash(p.WHITE), right=PENNANT),
    "ninja-hero": ninja(p.FAIR, p.GOLD, right=tilted(kit.sabre(p.GOLD), 12), left=tilted(kit.sabre(p.GOLD), 12),
                        behind=CAPE, legs="stride"),
    "spacer-fighter": spacer(p.BROWN, f.SMILE, right=BLASTER),
    "spacer-shooter": spacer(p.FAIR, f.STERN, right=RAY_GUN, legs="stride"),
    "spacer-leader": spacer(p.TAN, f.SMILE, line(p.INK, "M-9-33l-4-9") + ball(p.RED, -13, -43, 2.2), right=PENNANT),
    "spacer-hero": spacer(p.DARK, f.GRIN, pair(shape(p.GOLD, "M12-24l1-11 9-7-2 7h3l-4 6 2 2z")),
                          MEDAL + f.BELT, CAPE, right=RAY_GUN, left=BLASTER, legs="stride"),
    "soldier-fighter": toy(p.TAN, f.SMILE, TIN_HAT, POCKETS, right=PISTOL),
    "soldier-shooter": toy(p.DARK, f.STERN, TIN_HAT, POCKETS, right=RIFLE, legs="stride"),
    "soldier-leader": toy(p.FAIR, f.STERN, CAP, POCKETS, right=PENNANT),
    "soldier-hero": toy(p.BROWN, f.GRIN, CAP, MEDAL + f.BELT, right=RIFLE, left=PISTOL, behind=CAPE, legs="stride"),
    "raider-fighter": toy(p.FAIR, f.FIERCE, HORNED, FUR, right=tilted(kit.MACE), shield=BUCKLER, legs="stride"),
    "raider-shooter": toy(p.TAN, f.GRIN, f.hair(p.BARK) + f.band(TEAM), FUR, right=BOW, legs="stride"),
    "raider-leader": toy(p.BROWN, f.STERN, HORNED, FUR, right=PENNANT),
    "raider-hero": toy(p.FAIR, f.STERN + f.beard(p.GOLD), f.WINGS + f.helmet(p.GOLD), FUR, shield=BUCKLER,
                       right=at(0, 0, kit.AXE, turn=12, size=0.8), behind=CAPE, legs="stride"),
    "islander-fighter": islander(p.BROWN, f.GRIN, f.TOPKNOT + BLACK_HAIR, right=tilted(kit.SPEAR, 10)),
    "islander-shooter": islander(p.DARK, f.SMILE, BLACK_HAIR + at(-9, -29, kit.FLOWER), right=BOW, legs="stride",
                                 behind=f.locks(p.COAL)),
    "islander-leader": islander(p.DARK, f.SMILE, BLACK_HAIR + f.band(TEAM), right=PENNANT),
    "islander-hero": islander(p.BROWN, f.SMILE, BLACK_HAIR + f.GARLAND, right=kit.CARVED_STAFF, behind=CAPE,
                              legs="stride"),
    "wizard": toy(p.TAN, f.EYES + f.beard(p.WHITE), f.pointed(TEAM), f.robe(TEAM), right=kit.ORB_STAFF),
    "robot": toy(p.STEEL, box(p.INK, -8, -27, 16, 7, 3) + dots("#8dffc4", 3, (-4, -23.5), (4, -23.5))
                 + line(p.INK, "M-4-17v2M0-17v2M4-17v2"),
                 line(p.INK, "M0-32v-7", 1.4) + ball(TEAM, 0, -41, 3) + pair(box(TEAM, 11, -26, 3.5, 8)), DIALS),
    "skeleton": toy(p.WHITE, dots(p.INK, 6, (-4.5, -23), (4.5, -23))
                    + line(p.INK, "M-5-16H5M-3-17.5v3M0-17.5v3M3-17.5v3", 0.8),
                    "", line(p.WHITE, "M0-10V3M-6-8H6M-6-4H6M-4 0h8", 1.8), right=tilted(kit.sword()), shield=BUCKLER),
    "giant": at(0, -1, toy(p.LEAF, f.STERN + pair(shape(p.WHITE, "M4-15l1.5-5L7-15z")),
                           pair(shape(p.LEAF, "M11-26l8-4-2 8-6 2z")) + f.hair(p.COAL), FUR, legs="stride",
                           right=tilted(shape(p.WOOD, "M-2 6l-3-29q5-8 10 0L2 6z"), 10)), size=1.1),
}
# fmt: on
