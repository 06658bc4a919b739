"""Each Idea's picture, by its card's key."""

from ledger.ui.art import figures as f
from ledger.ui.art import pen as p
from ledger.ui.art import props as kit
from ledger.ui.art import scenery as s
from ledger.ui.art.pen import at, ball, box, brick, dots, line, rod, shape, wash
from ledger.ui.art.props import tilted
from tablegames.duels.card_art.minifigures import dragon, lion, ninja

BULB = shape("#fff7b8", "M-7 15C-7 8-17 5-17-7a17 17 0 0 1 34 0C17 5 7 8 7 15z") + box(
    p.STEEL, -7, 15, 14, 9, 3
)
BULB += line(p.INK, "M-7 19.5H7M-3 15V3M3 15V3") + at(0, -4, brick(p.RED), size=1.1)
CATAPULT = rod(p.WOOD, "M-14 0L0-20 12 0", 3) + rod(p.BARK, "M8-2l-26-30", 2.6)
CATAPULT += at(-20, -35, shape(p.IRON, "M-7 0A7 7 0 0 0 7 0z"), turn=50) + box(p.WOOD, -24, -3, 48, 6)
CATAPULT += p.pair(ball(p.BARK, 15, 4, 6), dots(p.GOLD, 3, (15, 4)))
ANVIL = shape(p.IRON, "M-28-9h48v7q-12 1-12 9l8 8h-32l8-8q0-7-6-7-10 0-14-9z") + line("#fff7", "M-16-6h30")
BLAZE = shape(p.RED, "M0 0l22-14-2 5 26-13-6 12 16-2-9 12 10 11-17-1 5 13L22 9l1 6z")
BLAZE += wash(p.ORANGE, "M3 0l34-13-4 8 13 5-13 4 3 9z") + wash(p.GOLD, "M4 0l24-5 6 5-6 5z")
DART = shape(p.RED, "M-30-9l13 2 6 7-6 7-13 2 5-9z") + shape(p.STEEL, "M8-1.5L32 0 8 1.5z")
DART += box(p.COAL, -15, -3, 26, 6, 3) + line(p.GOLD, "M-2-2v4M3-2v4", 1.5)
HATCH = shape(p.INK, "M26 52h48l8 16H18z") + shape(p.BARK, "M74 52l8 16 12-26-9-12z")
FALLING = f.figure(p.IRON, p.FAIR, f.STARTLED, at(3, -6, f.brimmed(p.STEEL), turn=12), legs="run")
PINEAPPLE = shape(p.GREEN, "M-3-8l-5-9 6 3 2-7 2 7 6-3-5 9z") + box(p.GOLD, -7, -9, 14, 19, 6)
PINEAPPLE += line(p.WOOD, "M-5-4l9 10M5-4L-4 6M0-7l5 6M0-7l-5 6", 0.7)


def bricks(*flying: tuple[str, float, float, float]) -> str:
    return "".join(at(x, y, brick(colour), turn=turn, size=0.8) for colour, x, y, turn in flying)


def guard(x: float, skin: str) -> str:
    toy = lion(skin, f.STERN, f.helmet())
    return at(x, 42, at(14, -4, kit.SPEAR), toy, at(0, 7, kit.shield(p.BLUE, kit.LION), size=1.8), size=0.85)


def charger(x: float, y: float, skin: str, hat: str) -> str:
    return at(x, y, lion(skin, f.FIERCE, hat, right=tilted(kit.sword()), legs="run"), size=0.75, turn=12)


# fmt: off
IDEAS = {
    "creativity": s.rays("#8fd3ff") + at(50, 36, BULB, size=1.15) + s.SPARKS
    + bricks((p.BLUE, 17, 30, -20), (p.LEAF, 83, 29, 25), (p.GOLD, 22, 59, 15), (p.PURPLE, 78, 59, -15)),
    "rebuild": s.rays("#b8e6a0") + s.plate(p.GREEN)
    + "".join(at(x, y, brick(colour)) for colour, x, y in [
        (p.RED, 50, 59), (p.BLUE, 66, 59), (p.GOLD, 82, 59), (p.WHITE, 58, 50), (p.RED, 74, 50)])
    + at(68, 26, brick(p.BLUE), turn=-12) + line(p.INK, "M62 35v5M68 34v5M74 33v5")
    + at(22, 51, f.figure(p.ORANGE, p.BROWN, f.GRIN, f.brimmed(p.GOLD), right=tilted(kit.HAMMER)), size=0.8),
    "shield-wall": s.CASTLE + guard(22, p.FAIR) + guard(78, p.TAN) + guard(50, p.DARK),
    "royal-charge": s.rays("#ffe08a", "#fff8") + s.plate("#58b04c") + s.SPEED + charger(26, 49, p.TAN, f.helmet())
    + charger(64, 51, p.DARK, f.hair(p.COAL) + f.CROWN),
    "catapult": s.MEADOW + at(38, 58, CATAPULT) + line(p.WHITE, "M28 16q18-10 38-4M32 21q16-8 32-3", 1.5)
    + at(80, 19, brick(p.RED), turn=25, size=1.25),
    "dragon-breath": s.DUSK + shape(p.LEAF, "M-2 74l8-36h18l2 36z") + at(38, 39, BLAZE, size=1.05)
    + at(19, 33, kit.DRAGON_HEAD, size=1.6),
    "forged-in-fire": s.CAVE + at(30, 34, kit.FLAME, size=2) + at(48, 27, kit.FLAME, size=2.4)
    + at(52, 52, ANVIL) + at(68, 40, kit.sword(p.GOLD), turn=-90, size=1.3)
    + at(86, 28, kit.HAMMER, turn=-55) + at(62, 31, kit.SPARK) + at(14, 42, kit.SPARK),
    "fireball": s.rays("#5a2444", "#fff1") + s.STARS + at(72, 48, BLAZE, size=1.35, turn=205)
    + ball(p.ORANGE, 66, 45, 17) + dots(p.GOLD, 26, (67, 46)) + at(67, 47, brick(p.RED), turn=20, size=1.2),
    "trapdoor": s.DOJO + wash(p.WOOD, "M0 48h100v24H0z") + HATCH + at(48, 50, FALLING, size=0.85, turn=-14)
    + wash(p.WOOD, "M0 68h100v4H0z") + line(p.INK, "M18 68h64M24 14v14M18 24v12M68 12v14"),
    "hidden-dart": s.GROVE + at(14, 60, ninja(p.COAL, p.TAN, p.GREEN), size=0.8, turn=12)
    + line(p.GREEN, "M2 68h2M14 70h2M26 70h1", 17) + at(60, 30, DART, turn=-14)
    + line(p.WHITE, "M44 46l22-6M46 22l18-5", 1.5),
    "meditation": s.sky("#ffd3dd") + s.sun("#fff6e0", 50, 32, 50) + s.water("#8fc4e6", 58)
    + at(50, 46, f.figure(p.PURPLE, p.TAN, f.CALM, f.TOPKNOT + f.hair(p.COAL), dress=f.sash(p.WHITE), legs="sit"))
    + bricks((p.TEAL, 14, 32, -15), (p.GOLD, 86, 26, 15)) + at(16, 63, kit.FLOWER) + at(84, 64, kit.FLOWER),
    "tidal-wave": s.sky("#a9d3e6") + at(0, -14, s.WAVE, size=1.45) + s.water(top=61)
    + at(78, 57, dragon(p.FAIR, f.STARTLED, f.HORNS + f.helmet(p.IRON)), size=0.6, turn=24)
    + s.water("#1b8fc4", 63) + at(84, 16, kit.FISH, turn=30) + bricks((p.GOLD, 54, 44, -25)),
    "coconut-feast": s.BEACH + shape(p.LEAF, "M10 60q40-20 82 0-42 16-82 0z") + at(54, 41, PINEAPPLE, size=1.35)
    + rod(p.RED, "M33 48l-3-14-5-2", 1) + at(33, 50, kit.COCONUT, size=1.35)
    + at(73, 53, kit.COCONUT, size=1.2, turn=12) + at(53, 60, kit.FLOWER, size=1.3),
    "eruption": s.rays("#c8403f", "#ffcb3a44") + at(50, 24, kit.FLAME, size=2.3)
    + at(50, 70, s.VOLCANO, size=1.05) + s.water(top=64)
    + bricks((p.ORANGE, 24, 17, -30), (p.GOLD, 77, 14, 35), (p.GOLD, 13, 39, 50), (p.ORANGE, 86, 37, -40)),
}
# fmt: on
