"""The map at a glance: who holds what, and where they fight. It has no words, so it reads at any size."""

from django.utils.safestring import SafeString

from campaign.maps.drawing import MARGIN
from campaign.maps.scene import scene_of
from campaign.maps.tiles import CREAM, DARK, FACE, SHORE, WILD, badge, safe
from factions.models import Faction
from ledger.books import Books
from ledger.ui.art.crests import SHAPES, crest_parts

# Each stud's shadow, and then its top.
STUDS = "".join(
    f'<path fill="{fill}" opacity="{opacity}" d="'
    + "".join(f"M{x - 11} {y + drop}a11 11 0 1 0 22 0a11 11 0 1 0-22 0" for x in (-50, 50) for y in (-18, 18))
    + '"/>'
    for fill, opacity, drop in (("#000", 0.2, 4), ("#fff", 0.3, 0))
)


def glance(books: Books) -> SafeString:
    """An `<svg>` that is hidden from screen readers; nothing while there is no Battlefield."""
    scene = scene_of(books, with_prisoners=False)
    if not scene.places:
        return SafeString("")
    places = sorted(scene.places, key=lambda place: place.at[::-1])
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*scene.points, strict=True))
    owners = {owner: number for number, (owner, _) in enumerate(scene.realms)}
    spots = [f'x="{place.at[0]}" y="{place.at[1]}"' for place in places]
    parts = [
        f'<svg viewBox="{left - MARGIN} {top - MARGIN} {right - left + 2 * MARGIN} {bottom - top + 2 * MARGIN}" '
        'aria-hidden="true" stroke-linejoin="round" stroke-linecap="round">',
        f'<defs><path id="glance-shore" d="{SHORE}" fill="#ecd9a0" stroke="#ecd9a0" stroke-width="22"/>',
        f'<path id="glance-face" d="{FACE}"/><g id="glance-studs">{STUDS}</g>',
        f'<g id="glance-hq" transform="translate(36 -50) scale(1.4)">{badge("hq", 0, 0)}</g>',
        f'<g id="glance-battle" transform="translate(0 56) scale(2.2)">{badge("assault", 0, 0)}</g>',
        *(_plate(owner, number) for owner, number in owners.items()),
        "</defs>",
        *(f'<use href="#glance-shore" {spot}/>' for spot in spots),
    ]
    placed = list(zip(places, spots, strict=True))
    parts += (f'<use href="#glance-{owners[place.owner]}" {spot}/>' for place, spot in placed)
    parts += (f'<use href="#glance-hq" {spot}/>' for place, spot in placed if place.headquarters)
    parts += (f'<use href="#glance-battle" {spot}/>' for place, spot in placed if place.battle)
    return SafeString(f"{''.join(parts)}</svg>")


def _plate(owner: Faction | None, number: int) -> str:
    """A hexagon in its owner's colour and crest, drawn once for all that they hold."""
    crest = ""
    if owner:
        rim = f'<path d="{SHAPES[owner.crest_shape][0]}" stroke="{CREAM}" stroke-width="4"/>'
        crest = f'<g transform="translate(-33 -38) scale(2.35)">{rim}{crest_parts(owner.crest)}</g>'
    return (
        f'<g id="glance-{number}"><use href="#glance-face" y="8" fill="{DARK}" opacity=".5"/>'
        f'<use href="#glance-face" fill="{safe(owner.colour) if owner else WILD}" stroke="{DARK}" stroke-width="3"/>'
        f'<use href="#glance-studs"/>{crest}</g>'
    )
