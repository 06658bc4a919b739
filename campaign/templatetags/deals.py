"""The way from a prisoner to its ransom."""

from collections.abc import Iterable
from typing import cast

from django import template
from django.urls import reverse
from django.utils.html import format_html

from campaign.commands.base import UNDER_WAY
from factions.models import Faction, Unit
from factions.seating import may_act_for
from ledger.books import Books

register = template.Library()


@register.simple_tag
def ransom_link(units: Unit | Iterable[Unit], faction: Faction | None = None, style: str = "") -> str:
    """A button for the first of these that is a prisoner, if the reader plays either side. `faction` would offer."""
    unit = next((each for each in ([units] if isinstance(units, Unit) else units) if each.held_at_id), None)
    if unit is None or unit.held_at is None or unit.gone or unit.faction.retired:
        return ""
    books = cast(Books, unit.books)
    playing = (may_act_for(books, each) for each in (unit.faction, unit.held_at.owner))
    if books.campaign.phase not in UNDER_WAY or not any(playing):
        return ""
    address = reverse(
        "ransom", args=[books.campaign.slug, unit.key], query={"faction": faction.key} if faction else None
    )
    button = '<a class="button button-small no-print {}" href="{}">Ransom<span class="visually-hidden"> {}</span></a>'
    return format_html(button, style, address, unit.name)
