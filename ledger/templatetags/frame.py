"""`{% load frame %}`: what the bases need to draw the header and the bar."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()

# The place in the bar that is lit, by a page's `tab` or else its route. Any other page is under More.
PLACES = {
    "campaign": "now",
    "factions": "army",
    "map": "map",
    "battlefields": "map",
    "battles": "story",
    "feed": "story",
}


@register.simple_tag
@lru_cache(maxsize=1024)
def include_cached(name: str, **given: Hashable) -> SafeString:
    """A template that sees only its arguments, and so is drawn once for each set of them."""
    return SafeString(render_to_string(name, given))


@register.filter
def place_in_bar(tab: str) -> str:
    return PLACES.get(tab, "more")
