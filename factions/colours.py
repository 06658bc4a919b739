"""Factions' colours."""

import re
from collections.abc import Collection
from typing import Any

from rest_framework import serializers

from ledger.fields import Name
from playbook.words import listed

# In the order in which new Factions get them, so that neighbours differ most.
PALETTE = {
    "red": "#c9302c",
    "blue": "#1f63c6",
    "green": "#2e8540",
    "yellow": "#f2b705",
    "purple": "#7b3fa0",
    "orange": "#e8710a",
    "teal": "#12908e",
    "pink": "#e0609e",
    "brown": "#7a4a24",
    "lime": "#93c01f",
    "grey": "#7d8791",
    "black": "#24272b",
    "white": "#f4f1ea",
}


def next_colour(taken: Collection[str]) -> str:
    colours = list(PALETTE.values())
    return next((colour for colour in colours if colour not in taken), colours[len(taken) % len(colours)])


class Colour(Name):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"help_text": "`#rrggbb`, `#rgb`, or a plain colour's name.", **options})

    def to_internal_value(self, data: Any) -> str:
        colour = super().to_internal_value(data)
        colour = PALETTE.get(colour.lower(), colour)
        if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour):
            raise serializers.ValidationError(f"Write it like #1f63c6, or as {listed(PALETTE, 'or')}.")
        return colour if len(colour) == 7 else "#" + "".join(digit * 2 for digit in colour[1:])
