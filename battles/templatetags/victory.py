"""A settled battle's verdict, its moment, and the drawings of its fallen."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.display.victory import Victory, victory
from battles.models import Battle
from battles.verdict import verdict
from factions.models import Faction
from factions.templatetags.pictures import unit_drawing
from ledger.books import Books
from playbook.table import CAPTURED, Fighter

register = template.Library()
register.filter(verdict)

# Inside the SVG, not in CSS, since a saved picture knows no CSS transform.
POSES = {
    "down": '<g transform="translate(4 3) rotate(-84 35 35)">{}</g>',
    "caged": '{}<path d="M6 3v64M20.5 3v64M35 3v64M49.5 3v64M64 3v64M4 4h62M4 66h62" stroke="#4b5563" '
    'stroke-width="2.5" stroke-linecap="round"/>',
}


@register.simple_tag
def victory_of(battle: Battle) -> Victory:
    assert isinstance(battle.books, Books)
    return victory(battle.books, battle)


@register.simple_tag
def fallen_figure(fighter: Fighter, faction: Faction) -> SafeString:
    """A unit knocked over, or behind bars."""
    pose = format_html(POSES["caged" if fighter.fate == CAPTURED else "down"], unit_drawing(fighter, faction))
    return format_html('<svg class="{}" viewBox="0 0 70 70" aria-hidden="true">{}</svg>', fighter.fate, pose)
