"""A playing card's face and back. Pages that show them link `glorybrick/cards.css`."""

from typing import Any

from django import template
from django.utils.safestring import mark_safe

from playbook.cards.card import Card
from playbook.cards.catalogue import PEOPLES
from tablegames.card_art.pictures import picture

register = template.Library()


@register.inclusion_tag("tablegames/cards/parts/face.html")
def card(
    card: Card | dict[str, Any], atk: int | None = None, hlt: int | None = None, small: bool = False
) -> dict[str, Any]:
    """`atk` and `hlt` are a Minifigure's present figures, where they may differ from the printed ones."""
    face = card.to_json() | {"text": card.text} if isinstance(card, Card) else card
    return {
        "face": face,
        "small": small,
        "people": PEOPLES.get(face["people"], ""),
        "picture": mark_safe(picture(face["key"])),
        "figures": [_figure("ATK", face["atk"], atk), _figure("HLT", face["hlt"], hlt)],
    }


@register.inclusion_tag("tablegames/cards/parts/back.html")
def card_back(small: bool = False) -> dict[str, Any]:
    return {"small": small}


def _figure(name: str, printed: int, present: int | None) -> dict[str, Any]:
    # A template's missing variable arrives as "".
    now = present if isinstance(present, int) else printed
    change = "up" if now > printed else "down" if now < printed else ""
    return {"name": name, "now": now, "printed": printed, "change": change}
