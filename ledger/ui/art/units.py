"""A unit's drawing: alone, before a backdrop, or as a symbol of the sprite that pages share.

After changing a drawing, write the sprite again: `python -m ledger.ui.art.units`.
"""

from functools import cache
from pathlib import Path

from ledger.ui.art import pen as p
from ledger.ui.art import scenery as s
from ledger.ui.art.pen import at, dots, line, wash
from ledger.ui.art.troops import TROOPS
from ledger.ui.art.vehicles import VEHICLES

DRAWINGS = TROOPS | VEHICLES
FRAME = "-35 -49 70 70"
SPRITE = "glorybrick/pictures/figures.svg"  # among the static files
SPRITE_FILE = Path(__file__).parents[3] / "glorybrick/static" / SPRITE


def _backdrop(sky: str, far: str, ground: str, near: str = "") -> str:
    """A scene's background. It runs on past the frame, to fill a window of any shape."""
    wide = at(0, 0, far, flip=True) + far + at(200, 0, far, flip=True)
    studs = f'<path stroke="{ground}" stroke-width="5" stroke-dasharray="6 6" d="M-97 60H200"/>'
    return wash(sky, "M-100-150h300V72h-300z") + wide + near + wash(ground, "M-100 60h300v14h-300z") + studs


DUNES = wash("#e3c48a", "M0 44q24-10 46 4 28-18 54-6v30H0z")
SEA = wash(p.SEA, "M-100 45h300v20h-300z")
PALMS = at(2, 60, s.PALM) + at(100, 60, s.PALM, flip=True)
PLANET = dots("#ff9f6b", 17, (92, 18)) + line("#ffe2b8", "M79 22l26-8", 1.6)
BACKDROPS = {
    "knight": _backdrop(p.SKY, s.CLOUDS + s.HILLS, "#58b04c"),
    "pirate": _backdrop("#c4f1ff", s.CLOUDS, p.SAND, SEA + PALMS),
    "ninja": _backdrop("#e6f3d5", s.BAMBOO, "#9dbb78"),
    "spacer": _backdrop("#7f86d6", s.STARS, "#c5c4cf", PLANET),
    "soldier": _backdrop("#fdeecb", s.CLOUDS + DUNES, "#b99a62"),
    "raider": _backdrop("#ffc98a", s.PEAKS, "#a8705a", s.sun(p.CREAM, 8, 14)),
    "islander": _backdrop("#ffd3b0", "", p.SAND, s.sun("#fff6d0", 84, 34, 20) + SEA + PALMS),
}


@cache
def drawing(look: str) -> str:
    return p.inked(DRAWINGS[look], 1.1)


@cache
def scene(look: str, people: str) -> str:
    """A unit before its backdrop, for a `viewBox` of "14 0 72 72"."""
    shadow = wash(p.SHADE, "M27 66a23 3 0 1 0 0-.1z")
    behind = BACKDROPS[people].replace('fill="none"', 'fill="none" stroke-linecap="round"')
    return behind + shadow + at(50, 48.5, drawing(look), size=0.95)


def sprite() -> str:
    symbols = "".join(
        f'<symbol id="{look}" viewBox="{FRAME}">{drawing(look)}</symbol>\n' for look in DRAWINGS
    )
    made = "<!-- Written by `python -m ledger.ui.art.units`. -->"
    return f'<svg xmlns="http://www.w3.org/2000/svg">{made}\n{symbols}</svg>\n'


if __name__ == "__main__":
    SPRITE_FILE.write_text(sprite(), encoding="utf-8")
