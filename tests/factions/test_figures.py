"""The drawn figures that stand for units with no photo."""

import re
from decimal import Decimal

import pytest
from defusedxml import ElementTree
from django.template import Context, Template

from factions.models import Faction
from ledger.ui.art import looks, units
from playbook.table import Fighter


def drawn(tag, name, size=1, faction="Smiths", emblem="lion", colour="#1f63c6", **marks):
    context = {
        "unit": Fighter("key", name, size, Decimal(1), **marks),
        "faction": faction and Faction(name=faction, colour=colour, emblem=emblem),
    }
    return Template("{% load pictures %}{% " + tag + " unit faction %}").render(Context(context))


def test_the_sprite_is_up_to_date():
    assert units.SPRITE_FILE.read_text(encoding="utf-8") == units.sprite(), (
        "Run python -m ledger.ui.art.units"
    )


def test_every_look_has_a_drawing_of_its_own_in_the_factions_colour():
    peoples = {*looks.PEOPLES.values(), *looks.EMBLEMS.values()}
    assert peoples == units.BACKDROPS.keys() == looks.ENGINES.keys()
    roles = {f"{people}-{role}" for people in peoples for role in ("fighter", "shooter", "leader", "hero")}
    engines = {look for pair in looks.ENGINES.values() for look in pair}
    assert roles | engines | {*looks.SMALL.values(), *looks.LARGE.values()} == units.DRAWINGS.keys()
    assert len(set(units.DRAWINGS.values())) == len(ElementTree.fromstring(units.sprite()))
    assert all("currentColor" in drawing for drawing in units.DRAWINGS.values())


@pytest.mark.parametrize(
    ("name", "given", "look"),
    [
        ("Crossbowmen", {}, "knight-shooter"),
        ("Dragon Knight", {}, "knight-fighter"),
        ("Dragon Rider", {"size": 3}, "rider"),
        ("Red Dragons", {"size": 3}, "dragon"),
        ("Tank Commander", {"command_die": 8, "emblem": "gear"}, "soldier-leader"),
        ("Redbeard", {"hero": True, "faction": "Skull Pirates"}, "pirate-hero"),
        ("Ninja", {"faction": "Skull Pirates"}, "ninja-fighter"),
        ("War Parrot", {"size": 0}, "bird"),
        ("Рыцарь", {"emblem": "rocket"}, "spacer-fighter"),
        ("大砲", {"size": 5, "emblem": "anchor"}, "ship"),
        ("Locals", {"faction": None}, "raider-fighter"),
    ],
)
def test_a_name_picks_the_figure(name, given, look):
    assert re.search(r'svg#([\w-]+)"', drawn("unit_figure", name, **given))[1] == look


def test_a_figure_costs_few_bytes():
    assert len(drawn("unit_figure", "Spearman")) < 160


@pytest.mark.parametrize("tag", ["unit_figure", "unit_drawing", "unit_picture"])
def test_a_drawing_is_in_its_factions_colour_and_holds_nobodys_text(tag):
    assert ElementTree.fromstring(drawn(tag, "Spearman")).get("color") == "#1f63c6"
    assert "<b>" not in drawn(tag, "<b>", faction="<b>", colour='"><b>')
