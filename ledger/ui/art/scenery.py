"""Backdrops. They have no outlines, so that what stands before them stands out."""

from ledger.ui.art import pen as p
from ledger.ui.art.pen import at, dots, line, wash
from ledger.ui.art.props import SPARK


def sky(colour: str) -> str:
    return wash(colour, "M0 0h100v72H0z")


def rays(colour: str, light: str = "#fff4") -> str:
    beams = "M50 36L40 0h20zl34-36h16v10zl50-8v18zl50 28v8H82zl10 36H40zL18 72H0v-8zL0 46V28zL0 10V0h16z"
    return sky(colour) + wash(light, beams)


def plate(colour: str) -> str:
    """The ground, with its row of studs."""
    return wash(colour, "M0 72V60" + "h3v-2.5h6V60h3" * 9 + "v12z") + wash("#0002", "M0 69h100v3H0z")


def water(colour: str = p.SEA, top: int = 60) -> str:
    waves = f"M0 {top}" + "q6 5 12.5 0" * 8
    return wash(colour, waves + "V72H0z") + line("#fffb", waves, 1.2)


def sun(colour: str, x: float, y: float, width: float = 16) -> str:
    return dots("#fff3", width + 7, (x, y)) + dots(colour, width, (x, y))


CLOUDS = line("#fffd", "M8 15h15M13 11h6M76 22h16M82 18h5", 6)
STARS = dots(p.CREAM, 1.2, (8, 8), (22, 17), (33, 5), (66, 7), (92, 27), (6, 32), (76, 30), (94, 6))
SPARKS = at(12, 14, SPARK) + at(88, 12, SPARK, size=1.3) + at(90, 46, SPARK) + at(9, 48, SPARK, size=0.7)
SPEED = line("#fffb", "M5 28h14M2 38h18M8 48h12", 1.5)
HILLS = wash("#a3d98a", "M0 46q20-14 42 2 30-20 58-4v28H0z")
TOWERS = wash("#9fb4d6", "M3 72V26h4v4h4v-4h4v4h4v-4h4v18h54V26h4v4h4v-4h4v4h4v-4h4v46z")
TOWERS += line("#66799f", "M13 37v4M87 37v4", 3)
WALL = sky("#c5c4cf") + line(
    "#a5a3b4", "M0 12h100M0 24h100M0 36h100M0 48h100M12 0v12M88 0v12M8 24v12M92 24v12"
)
ARCH = wash("#5c4a48", "M24 72V28a26 24 0 0 1 52 0v44z")
PEAKS = wash("#5a1c2c66", "M0 50l14-24 12 18 10-9 16 17 20-20 8 8 10-18 10 20v30H0z")
ROOFS = wash(
    "#1d1a45", "M0 40q8-1 12-8 4 7 16 8l-5 3v7q4 3 9 3l-5 3h46l-5-3q6-1 9-5v-9l-5-3q11-1 15-9 4 8 13 9v36H0z"
)
BAMBOO = line("#5fae6e", "M8 0v72M19 0v72M83 0v72M94 0v72", 4)
BAMBOO += line("#2f7748", "M6 18h4M6 42h4M17 28h4M81 14h4M81 40h4M92 28h4M10 18l6-6M85 14l6-5")
PALM = line(p.WOOD, "M0 0q-3-18 2-34", 3.5) + wash(
    p.GREEN, "M2-34q-12-6-18 6zq-4-13-16-9zq4-14 16-9zq14-5 18 8zq-10 2-10 13zq9 3 8 13z"
)
VOLCANO = wash("#6b4458", "M-38 0l29-38H9L38 0z") + wash(p.ORANGE, "M-9-38H9l7 10-7-2-2 9-6-9-6 6-2-6-9 2z")

MEADOW = sky(p.SKY) + CLOUDS + HILLS + plate("#58b04c")
CASTLE = sky("#d3ecff") + TOWERS + plate("#58b04c")
GATE = WALL + ARCH + line("#3d3032", "M37 9v55M50 5v55M63 9v55M26 22h48M25 38h50", 1.5) + plate("#8d8a99")
HALL = rays("#5585e8", "#fff2") + plate(p.WINE)
BADLANDS = sky("#ffb067") + sun(p.CREAM, 18, 16) + PEAKS + plate("#7c3b34")
DUSK = sky("#b8434e") + STARS + PEAKS + plate("#4d2a38")
CAVE = sky("#7d6679") + wash(
    "#45364d", "M0 0h100v60l-7-32-5-14-5 10-6-16-6 7-7-11H34l-6 12-5-8-6 16-6-9-11 45z"
)
CAVE += plate("#45364d")
NIGHT = sky("#5552a8") + STARS + sun(p.CREAM, 18, 15, 14) + ROOFS + plate("#36306b")
FULL_MOON = sky("#3f3a8c") + STARS + sun("#fff0c2", 50, 32, 54) + plate("#262152")
GROVE = sky("#d9f0cc") + BAMBOO + plate("#7fa860")
DOJO = (
    sky("#fbeccd")
    + line("#d4ac78", "M0 16h100M0 36h100M12 0v60M31 0v60M69 0v60M88 0v60", 1.5)
    + plate(p.WOOD)
)
LAGOON = sky("#c4f1ff") + sun(p.GOLD, 86, 13, 13) + water(top=44)
BEACH = LAGOON + at(11, 60, PALM) + plate(p.SAND)
SUNSET = sky("#ffb98a") + sun("#fff0b0", 82, 38, 22) + water("#e2799a", 44) + at(11, 60, PALM) + plate(p.SAND)
REEF = sky("#45c1dd") + wash("#fff2", "M20 0h14L14 60H0zM60 0h9L52 60H38z")
REEF += line(p.PINK, "M90 60V42M90 54l-6-7M90 50l6-6", 3) + line(
    p.GREEN, "M7 60q-4-8 0-14t0-12M14 60q3-7 0-13", 2.5
)
REEF += dots("#fff9", 3.5, (67, 14), (72, 7), (31, 10)) + plate(p.SAND)
WAVE = wash("#1b8fc4", "M0 72V26C8 4 40 2 44 22c-12-6-20 2-18 14q3 22 50 28v8z")
WAVE += line(p.WHITE, "M1 25C9 5 39 3 43 21", 4) + dots(p.WHITE, 5, (38, 20), (33, 19), (43, 24))
WAVE += line("#fff6", "M16 26q-6 18 10 30M8 34q-2 12 6 20", 1.4)
