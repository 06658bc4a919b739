"""The pictures of units and other things: a photo, or else a drawing. None of them makes a query."""

from functools import cache
from typing import cast

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from factions.models import Faction, StatCard, Unit
from factions.pictures import Slot, listed_as, photo_number
from ledger.books import Books
from ledger.rows import GameRow
from ledger.ui.art import looks, units
from ledger.ui.art.crests import paint
from playbook.presets import HERO
from playbook.table import Fighter

register = template.Library()
Pictured = Unit | StatCard | Fighter


def _address(row: GameRow | None, listing: str, route: str = "thumbnail") -> str:
    """A photo's address, or nothing. `row` is any of the page's rows, whose books say who is looking."""
    books = cast("Books | None", row.books) if row else None
    number = books and photo_number(books, listing)
    return reverse(route, args=[books.campaign.slug, number]) if books and number else ""


@register.simple_tag
def photo_address(row: GameRow, slot: str, large: bool = False) -> str:
    """Where the photo in one of a row's slots is; or nothing."""
    return _address(row, listed_as(slot, row.pk, row.key), "photo" if large else "thumbnail")


def _faction(unit: Pictured, given: Faction | None) -> Faction | None:
    return given or (None if isinstance(unit, Fighter) else unit.faction)


def _photo(unit: Pictured, faction: Faction | None, card: StatCard | None) -> str:
    """The address of a unit's photo. A Hero's portrait comes before his card's picture."""
    if isinstance(unit, StatCard):
        card = unit
    elif unit.hero and (portrait := _address(faction, listed_as(Slot.HERO, None, unit.key))):
        return portrait
    card_id = card.pk if card else getattr(unit, "stat_card_id", None)
    return _address(faction, listed_as(Slot.STAT_CARD, card_id, ""))


def _dress(unit: Pictured, faction: Faction | None) -> tuple[str, str, str]:
    """Its look, its people and its colour. The locals have no Faction."""
    people = looks.people_of(unit.name, faction.name, faction.emblem) if faction else "raider"
    hero = unit.action == HERO.action if isinstance(unit, StatCard) else unit.hero
    look = looks.look_of(unit.name, people, unit.size, hero=hero, leads=bool(unit.command_die))
    return look, people, paint(faction.colour if faction else "")


@cache
def _sprite() -> str:
    return static(units.SPRITE)


@register.simple_tag
def unit_figure(unit: Pictured, faction: Faction | None = None, card: StatCard | None = None) -> SafeString:
    """A small square, of few bytes. A photo lies over the drawing, which shows when there is no connection."""
    faction = _faction(unit, faction)
    look, _, colour = _dress(unit, faction)
    return _figure(look, colour, _photo(unit, faction, card))


@register.simple_tag
def champion(faction: Faction) -> SafeString:
    """A Hero of a Faction's people and colour, who stands for the whole of it."""
    people = looks.people_of("", faction.name, faction.emblem)
    return _figure(looks.look_of("", people, 1, hero=True), paint(faction.colour))


@register.simple_tag
def drawn_figure(look: str) -> SafeString:
    """One of the drawings by its key, in the colour of the text around it."""
    return _figure(look, "currentColor")


def _figure(look: str, colour: str, photo: str = "") -> SafeString:
    over = '<image href="{}" width="100%" height="100%" preserveAspectRatio="xMidYMid slice"/>'
    return format_html(
        '<svg class="unit-figure" color="{}" aria-hidden="true"><use href="{}#{}"/>{}</svg>',
        colour,
        _sprite(),
        look,
        format_html(over, photo) if photo else "",
    )


@register.simple_tag
def unit_drawing(unit: Pictured, faction: Faction | None = None) -> SafeString:
    """The drawn figure with all its shapes inside it, for something that is saved as a picture."""
    look, _, colour = _dress(unit, _faction(unit, faction))
    return format_html(
        '<svg class="unit-figure" viewBox="{}" color="{}" aria-hidden="true">{}</svg>',
        units.FRAME,
        colour,
        SafeString(units.drawing(look)),
    )


@register.simple_tag
def unit_picture(unit: Pictured, faction: Faction | None = None, card: StatCard | None = None) -> SafeString:
    """Its photo, or its figure before a backdrop. Either fills a box of any shape."""
    faction = _faction(unit, faction)
    if photo := _photo(unit, faction, card):
        return format_html('<img class="unit-picture" src="{}" alt="">', photo)
    look, people, colour = _dress(unit, faction)
    return format_html(
        '<svg class="unit-picture" viewBox="14 0 72 72" preserveAspectRatio="xMidYMax" color="{}" '
        'aria-hidden="true">{}</svg>',
        colour,
        SafeString(units.scene(look, people)),
    )
