"""One place, drawn about its own middle. Only attributes style it, so a saved map looks the same."""

import re
from math import cos, radians, sin
from textwrap import wrap
from unicodedata import east_asian_width

from django.utils.html import escape

from campaign.maps.scene import Place
from factions.models import Faction
from ledger.templatetags.bricks import ink
from ledger.templatetags.icons import ICONS
from ledger.ui.art.crests import SHAPES, crest_parts
from playbook.words import shortened

DARK, CREAM, YELLOW, RED, WILD = "#211d18", "#fffdf8", "#ffc933", "#ad2418", "#d8d3b4"
NOT_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


def safe(words: str) -> str:
    return escape(NOT_XML.sub(" ", words))


def hexagon(radius: int) -> str:
    turns = [radians(60 * corner) for corner in range(6)]
    return "M" + "L".join(f"{round(radius * sin(turn))} {round(radius * cos(turn))}" for turn in turns) + "z"


SHORE, FACE, WALL = hexagon(90), hexagon(82), hexagon(76)


def text(words: str, x: int, y: int, size: int, room: int, fill: str = DARK, anchor: str = "middle") -> str:
    """A `<text>`, squeezed if it would overrun its room. The font is the reader's, so widths are estimates."""
    ems = sum(
        1 if east_asian_width(c) in "WF" or c in "MWmw" else 0.76 if c.isupper() else 0.6 for c in words
    )
    squeeze = f' textLength="{room}" lengthAdjust="spacingAndGlyphs"' if ems * size > room else ""
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="{anchor}"{squeeze}>'
        f"{safe(words)}</text>"
    )


def icon(name: str, x: int, y: int, colour: str) -> str:
    """An icon's SVG path, eighteen wide, centred on the point."""
    return (
        f'<path transform="translate({x - 9} {y - 9}) scale(.75)" d="{ICONS[name]}" fill="none" '
        f'stroke="{colour}" stroke-width="2.6"/>'
    )


def badge(name: str, x: int, y: int) -> str:
    fill, line = (YELLOW, DARK) if name == "hq" else (RED, CREAM)
    disc = f'<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="{line}" stroke-width="2"/>'
    return disc + icon(name, x, y, line)


def crest_symbol(faction: Faction) -> str:
    """Drawn once for all of a Faction's tiles. Its rim parts it from their colour."""
    rim = f'<path d="{SHAPES[faction.crest_shape][0]}" stroke="{CREAM}" stroke-width="5"/>'
    placed = "translate(-18 -90) scale(1.28)"
    return f'<g id="map-crest-{safe(faction.key)}" transform="{placed}">{rim}{crest_parts(faction.crest)}</g>'


def tile(place: Place) -> str:
    colour = place.owner.colour if place.owner else WILD
    on_it = ink(colour)
    owner = place.owner.name.removeprefix("The ") if place.owner else "Unclaimed"
    parts = [
        f"<title>{safe(place.name)}: {safe(place.facts)}</title>",
        f'<path d="{FACE}" transform="translate(0 5)" fill="{DARK}" opacity=".45"/>',
        f'<path class="map-face" d="{FACE}" fill="{safe(colour)}" stroke="{DARK}" stroke-width="2"/>',
    ]
    if place.fortification:
        parts.append(
            f'<path d="{WALL}" fill="none" stroke="{on_it}" stroke-width="7" stroke-dasharray="11 8" '
            'stroke-linecap="butt" opacity=".45"/>'
        )
    parts += [
        text(shortened(owner, 16), 0, -33, 14, 100, on_it),
        _nameplate(place.name),
        _figures(place, on_it),
        f'<use href="#map-crest-{safe(place.owner.key)}"/>' if place.owner else "",
        badge("hq", 39, -64) if place.headquarters else "",
        badge("assault", 0, 65) if place.battle else "",
    ]
    return "".join(parts)


def _nameplate(name: str) -> str:
    lines = wrap(name, 12, break_long_words=False)
    if len(lines) > 2 or any(len(line) > 18 for line in lines):
        lines = wrap(name, 18)
        lines = [lines[0], lines[1][:17] + "…"] if len(lines) > 2 else lines
    top = 4 if len(lines) == 1 else -6
    plate = f'<rect x="-64" y="-26" width="128" height="46" rx="7" fill="{CREAM}" stroke="{DARK}"/>'
    return plate + "".join(text(line, 0, top + 19 * row, 18, 116) for row, line in enumerate(lines))


def _figures(place: Place, colour: str) -> str:
    working = f"{place.production - place.disrupted}/" if place.disrupted else ""
    figures = {
        "facility": f"{working}{place.production}",
        "fortification": str(place.fortification),
        "prisoner": str(place.prisoners),
    }
    widths = {name: 23 + 10 * len(figure) for name, figure in figures.items() if figure != "0"}
    total = sum(widths.values())
    parts, x = [], 2 - total // 2
    for name, width in widths.items():
        parts += [icon(name, x + 9, 0, colour), text(figures[name], x + 19, 6, 16, 200, colour, "start")]
        x += width
    return f'<g transform="translate(0 35) scale({min(1, 104 / (total or 1)):.2f})">{"".join(parts)}</g>'
