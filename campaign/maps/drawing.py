"""The whole map as SVG: the sea or the GM's background, the places, and a caption with the key."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.maps.layout import STEP
from campaign.maps.scene import Place, Scene, scene_of
from campaign.maps.tiles import CREAM, SHORE, YELLOW, badge, crest_symbol, icon, safe, text, tile
from campaign.models import CampaignMap
from ledger.books import Books

MARGIN, NARROWEST, CAPTION = 118, 620, 104
STUDS = (
    '<defs><pattern id="map-studs" width="38" height="38" patternUnits="userSpaceOnUse">'
    '<circle cx="20" cy="21" r="10" opacity=".08"/><circle cx="19" cy="19" r="10" fill="#fff" opacity=".16"/>'
    "</pattern></defs>"
)


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        return f'x="{self.x}" y="{self.y}" width="{self.width}" height="{self.height}"'


def draw_map(books: Books, round: int | None = None, *, standalone: bool = False) -> SafeString:
    """A captioned `<svg>` of a round's end (0 is the founding), or of the present.

    `standalone` puts the background inside it, for a file that is read away from the site.
    """
    return draw(books, scene_of(books, round), captioned=True, standalone=standalone)


def draw(
    books: Books,
    scene: Scene,
    *,
    link: Callable[[Place], str] | None = None,
    captioned: bool = False,
    standalone: bool = False,
    spare: int = 0,
) -> SafeString:
    box, backdrop = _bounds(scene, spare), _backdrop(scene.board)
    scale = max(1, box.width / 900)
    height = box.height + (round(CAPTION * scale) if captioned else 0)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="map" role="{"group" if link else "img"}" '
        f'aria-label="Map of {safe(scene.title)}: {scene.moment}" '
        f'viewBox="{box.x} {box.y} {box.width} {height}" width="{box.width}" height="{height}" '
        'font-family="system-ui, Roboto, Arial, sans-serif" font-weight="700" '
        'stroke-linejoin="round" stroke-linecap="round">',
        f'{STUDS}<rect class="map-sea" {box} fill="#7fb8dd"/><rect class="map-studs" {box} fill="url(#map-studs)"/>',
        f'<image {backdrop} href="{_source(books, scene.board, standalone)}"/>'
        if backdrop
        else _coast(scene),
        f"<defs>{''.join(crest_symbol(owner) for owner, _ in scene.realms if owner)}</defs>",
        *(_placed(place, link) for place in sorted(scene.places, key=lambda place: place.at[::-1])),
        _caption(scene, box, scale) if captioned else "",
        "</svg>",
    ]
    return SafeString("".join(parts))


def _backdrop(board: CampaignMap) -> Box | None:
    if not board.digest:
        return None
    width = board.across * STEP
    height = max(1, width * board.height // board.width)
    return Box(-width // 2, -height // 2, width, height)


def _bounds(scene: Scene, spare: int) -> Box:
    """The map's frame. Every round has the same frame, so nothing jumps in a replay."""
    reach = MARGIN + spare
    corners = [(x + by, y + by) for x, y in scene.points or [(0, 0)] for by in (-reach, reach)]
    if back := _backdrop(scene.board):
        corners += [(back.x, back.y), (back.x + back.width, back.y + back.height)]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*corners, strict=True))
    width = max(right - left, NARROWEST)
    return Box((left + right - width) // 2, top, width, bottom - top)


def _source(books: Books, board: CampaignMap, standalone: bool) -> str:
    if standalone:
        return f"data:image/jpeg;base64,{b64encode(board.image).decode()}"
    return f"{reverse('map-background', args=[books.campaign.slug])}?v={board.digest}"


def _coast(scene: Scene) -> str:
    land = "".join(f'<path transform="translate({p.at[0]} {p.at[1]})" d="{SHORE}"/>' for p in scene.places)
    return (
        f'<g class="map-coast"><g fill="#fff" stroke="#fff" stroke-width="46" opacity=".3">{land}</g>'
        f'<g fill="#ecd9a0" stroke="#ecd9a0" stroke-width="22">{land}</g></g>'
    )


def _placed(place: Place, link: Callable[[Place], str] | None) -> str:
    drawn = f'<g transform="translate({place.at[0]} {place.at[1]})">{tile(place)}</g>'
    if link is None:
        return drawn
    label = safe(f"{place.name}: {place.facts}")
    return f'<a href="{safe(link(place))}" data-place="{safe(place.key)}" aria-label="{label}">{drawn}</a>'


def _caption(scene: Scene, box: Box, scale: float) -> str:
    width = round(box.width / scale)
    parts = [
        f'<rect width="{width + 1}" height="{CAPTION + 1}" fill="#16233f"/>',
        text(scene.title, 20, 38, 24, width - 230, CREAM, "start"),
        text(scene.moment, width - 20, 38, 18, 180, YELLOW, "end"),
        badge("hq", 35, 74) + text("HQ", 56, 79, 14, 40, CREAM, "start"),
        badge("assault", 116, 74) + text("Battle", 137, 79, 14, 60, CREAM, "start"),
    ]
    key = [("facility", "Facilities", 215), ("fortification", "Fortification", 335)]
    for name, word, x in key if scene.past else [*key, ("prisoner", "Prisoners", 480)]:
        parts += [icon(name, x, 74, CREAM), text(word, x + 15, 79, 14, 120, CREAM, "start")]
    return f'<g transform="translate({box.x} {box.y + box.height}) scale({scale:.4f})">{"".join(parts)}</g>'
