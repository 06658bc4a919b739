"""Each Minifigure's picture, by its card's key."""

from ledger.ui.art import figures as f
from ledger.ui.art import pen as p
from ledger.ui.art import props as kit
from ledger.ui.art import scenery as s
from ledger.ui.art.figures import figure, standing
from ledger.ui.art.pen import at, line
from ledger.ui.art.props import tilted

LION_COAT = f.BELT + at(0, -5, kit.LION, size=0.7)
DRAGON_COAT = f.BELT + at(0, -4.5, kit.FLAME, size=0.65)
LION_SHIELD = at(-17, 1, kit.shield(p.BLUE, kit.LION))
DRAGON_SHIELD = at(-17, 1, kit.shield(p.COAL, kit.FLAME))


def lion(skin: str, face: str, hat: str, coat: str = p.BLUE, dress: str = "", **more: str) -> str:
    return figure(coat, skin, face, hat, dress=dress + LION_COAT, **more)


def dragon(skin: str, face: str, hat: str, coat: str = p.RED, dress: str = "", **more: str) -> str:
    return figure(coat, skin, face, hat, dress=dress + DRAGON_COAT, **more)


def ninja(coat: str, skin: str, ribbon: str, **more: str) -> str:
    return figure(coat, skin, "", f.mask(coat, skin) + f.band(ribbon), dress=f.sash(ribbon), **more)


def islander(coat: str, cloth: str, skin: str, face: str, hat: str, **more: str) -> str:
    return figure(coat, skin, face, hat, dress=f.wrap(cloth) + f.BEADS, **more)


BLACK_HAIR = f.hair(p.COAL)
# fmt: off
MINIFIGURES = {
    "lion-squire": s.MEADOW + standing(
        lion(p.FAIR, f.GRIN, f.hair(p.ORANGE), right=tilted(kit.sword(p.WOOD)))),
    "lion-archer": s.MEADOW + standing(
        lion(p.BROWN, f.SMILE, f.plume(p.RED) + f.brimmed(p.GREEN), right=kit.BOW, legs="stride",
             behind=f.locks(p.BARK)), 44),
    "gate-guard": s.GATE + standing(
        lion(p.TAN, f.STERN, f.brimmed(p.STEEL), right=kit.HALBERD, left=kit.KEY)),
    "lion-spearman": s.CASTLE + standing(
        lion(p.DARK, f.SMILE, f.helmet(), right=tilted(kit.SPEAR, 12), shield=LION_SHIELD)),
    "lion-lancer": s.MEADOW + at(44, 48, kit.HORSE) + at(
        40, 38, lion(p.FAIR, "", f.plume(p.RED) + f.visor(p.STEEL), left=tilted(kit.LANCE, 14)), size=0.78),
    "banner-bearer": s.CASTLE + standing(
        lion(p.TAN, f.GRIN, f.plume(p.WHITE) + f.helmet(), p.WHITE, right=kit.BANNER), 42),
    "lion-queen": s.HALL + s.SPARKS + standing(
        lion(p.DARK, f.SMILE, BLACK_HAIR + f.CROWN, p.WHITE, f.robe(p.BLUE), right=kit.SCEPTRE,
             behind=f.cape(p.RED) + f.locks(p.COAL))),
    "golden-champion": s.rays("#ffe08a", "#fff8") + s.plate(p.BLUE) + s.SPARKS + standing(
        lion(p.GOLD, "", f.plume(p.BLUE) + f.visor(p.GOLD), p.GOLD, right=tilted(kit.sword()),
             shield=LION_SHIELD, behind=f.cape(p.BLUE), legs="stride")),

    "dragon-raider": s.BADLANDS + standing(
        dragon(p.FAIR, f.FIERCE, f.HORNS + f.helmet(p.IRON), right=tilted(kit.MACE), shield=DRAGON_SHIELD,
               legs="stride")),
    "torch-runner": s.DUSK + s.SPEED + standing(
        dragon(p.TAN, f.GRIN, f.hair(p.BARK) + f.band(p.GOLD), p.GREEN, right=kit.TORCH, legs="run"), turn=9),
    "axe-swinger": s.BADLANDS + standing(
        dragon(p.FAIR, f.STERN + f.beard(p.ORANGE), f.helmet(p.IRON), p.COAL, right=tilted(kit.AXE, 25),
               legs="stride"), 44, turn=-6),
    "cave-sentry": s.CAVE + standing(
        dragon(p.BROWN, f.STARTLED, f.brimmed(p.IRON), right=kit.SPEAR, left=kit.LANTERN)),
    "dragon-rider": s.sky("#ffb067") + s.CLOUDS + s.PEAKS + at(48, 50, kit.DRAGON) + at(
        45, 38, dragon(p.DARK, f.GRIN, f.WINGS + f.helmet(p.IRON)), size=0.75),
    "ember-wizard": s.CAVE + standing(
        dragon(p.TAN, f.EYES + f.beard(p.WHITE), f.pointed(p.ORANGE), p.RED, f.robe(p.RED),
               right=kit.FIRE_STAFF, left=at(0, -10, kit.FLAME, size=0.8))),
    "dragon-lord": s.rays("#d9482f", "#ffcb3a55") + s.plate("#4d2a38") + standing(
        dragon(p.IRON, "", f.WINGS + f.visor(p.COAL) + at(0, -8, f.CROWN, size=0.8), p.COAL,
               right=tilted(kit.sword(p.GOLD)), shield=DRAGON_SHIELD, behind=f.cape(p.GREEN), legs="stride")),
    "smoke-warlock": s.DUSK + at(18, 30, kit.SMOKE, size=0.8) + standing(
        dragon(p.FAIR, f.STERN + f.beard(p.COAL), f.pointed(p.PURPLE), p.PURPLE, f.robe(p.PURPLE),
               right=kit.ORB_STAFF, behind=f.cape(p.COAL))
    ) + at(30, 65, kit.SMOKE) + at(72, 66, kit.SMOKE, flip=True),

    "ninja-pupil": s.DOJO + standing(
        figure(p.WHITE, p.TAN, f.GRIN, BLACK_HAIR + f.band(p.RED), dress=f.sash(p.GOLD),
               right=tilted(kit.sabre(p.WOOD)))),
    "roof-runner": s.NIGHT + s.SPEED + at(54, 41, ninja(p.SEA, p.FAIR, p.WHITE, legs="run"), turn=16),
    "star-thrower": s.GROVE + standing(
        ninja(p.PURPLE, p.BROWN, p.GOLD, right=at(2, -7, kit.STAR), legs="stride"), 38, turn=-6
    ) + at(75, 26, kit.STAR, turn=25) + at(89, 42, kit.STAR, turn=50),
    "night-watcher": s.NIGHT + standing(ninja(p.COAL, p.TAN, p.TEAL, right=kit.LANTERN, left=kit.STAFF), 54),
    "twin-blade": s.DOJO + standing(
        ninja(p.COAL, p.FAIR, p.ORANGE, right=tilted(kit.sabre()), left=tilted(kit.sabre()), legs="stride")),
    "mist-walker": s.sky("#8fa9bd") + s.BAMBOO + at(20, 26, kit.SMOKE) + standing(
        ninja(p.STEEL, p.DARK, p.PURPLE, right=tilted(kit.FAN))
    ) + "".join(at(x, y, kit.SMOKE, size=1.3) for x, y in [(16, 65), (50, 67), (85, 63)]),
    "grand-sensei": s.rays("#b9a2ee") + s.plate(p.WOOD) + standing(
        figure(p.COAL, p.TAN, f.CALM + f.beard(p.WHITE), p.ball(p.WHITE, 0, -36, 4.5) + f.hair(p.WHITE),
               dress=f.robe(p.COAL) + f.sash(p.GOLD), right=kit.STAFF, left=kit.SCROLL)),
    "crimson-ninja": s.FULL_MOON + standing(
        ninja(p.RED, p.TAN, p.COAL, right=tilted(kit.sabre(), 30), left=at(2, -7, kit.STAR), legs="run",
              behind=f.cape(p.WINE)), turn=-5),

    "pearl-diver": s.REEF + at(46, 43, islander(
        p.ORANGE, p.TEAL, p.BROWN, f.SMILE + f.GOGGLES, BLACK_HAIR, right=kit.PEARL, legs="run",
        behind=f.locks(p.COAL)), turn=10),
    "canoe-scout": s.LAGOON + at(46, 46, islander(
        p.LEAF, p.RED, p.DARK, f.SMILE, BLACK_HAIR + f.band(p.GOLD), right=tilted(kit.PADDLE, 10))
    ) + at(50, 57, kit.CANOE) + s.water("#1b8fc4", 64),
    "drummer": s.SUNSET + standing(
        islander(p.TEAL, p.GOLD, p.BROWN, f.GRIN, f.TOPKNOT + BLACK_HAIR, right=tilted(kit.DRUMSTICK),
                 left=tilted(kit.DRUMSTICK, -8)), 52) + at(52, 57, kit.DRUM),
    "reef-fisher": s.BEACH + standing(
        islander(p.WHITE, p.BLUE, p.DARK, f.SMILE, f.brimmed(p.SAND), right=kit.FISHING_ROD), 46),
    "wave-rider": s.sky("#c4f1ff") + s.sun(p.GOLD, 86, 13, 13) + s.WAVE + s.water() + at(
        60, 43, at(0, 18, kit.SURFBOARD), islander(
            p.RED, p.TEAL, p.BROWN, f.GRIN, BLACK_HAIR + at(9, -29, kit.FLOWER), legs="stride",
            behind=f.locks(p.COAL)), turn=12, size=0.92),
    "star-navigator": s.sky("#2d4590") + s.STARS + line("#fff7", "M66 7l10 13 12-6 4 13", 0.6)
    + at(76, 20, kit.SPARK) + at(88, 14, kit.SPARK) + s.water("#1b6fae", 50) + at(20, 57, kit.SAIL) + at(
        52, 47, islander(p.GOLD, p.TEAL, p.DARK, f.SMILE, f.TOPKNOT + BLACK_HAIR, right=kit.STAR_CHART)
    ) + at(50, 61, kit.CANOE, size=1.15),
    "island-chief": s.rays("#5fd6c0") + at(10, 60, s.PALM) + at(91, 60, s.PALM, flip=True) + s.plate(p.SAND)
    + standing(islander(p.GOLD, p.RED, p.BROWN, f.SMILE, f.hair(p.STEEL) + f.GARLAND, right=kit.CARVED_STAFF,
                        behind=f.cape(p.RED))),
    "volcano-keeper": s.sky("#ffc98a") + at(80, 12, kit.SMOKE, size=0.8) + at(78, 60, s.VOLCANO)
    + s.plate("#4d2a38") + standing(
        islander(p.RED, p.ORANGE, p.DARK, f.CALM, BLACK_HAIR + at(-9, -29, kit.FLOWER), left=kit.FIRE_STAFF,
                 behind=f.cape(p.GOLD) + f.locks(p.COAL)), 42),
}
# fmt: on
