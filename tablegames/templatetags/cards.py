"""A playing card's face and back. Pages that show them link `glorybrick/tablegames/duels/cards.css`."""

import re
from typing import Any

from django import template
from django.utils.html import escape
from django.utils.safestring import mark_safe

from playbook.cards.card import Card
from playbook.cards.catalogue import PEOPLES

register = template.Library()
KEYWORD = re.compile(r"[A-Z][\w ]*:")  # such as "Reckless 2:"
WORDY = 110  # characters, past which the text is set smaller


@register.inclusion_tag("tablegames/duels/parts/face.html")
def card(
    card: Card | dict[str, Any], atk: int | None = None, hlt: int | None = None, small: bool = False
) -> dict[str, Any]:
    """`atk` and `hlt` are a Minifigure's present figures, where they may differ from the printed ones."""
    from tablegames.duels.card_art.pictures import picture, sign

    face = card.face() if isinstance(card, Card) else card
    return {
        "face": face,
        "small": small,
        "people": PEOPLES.get(face["people"], ""),
        "picture": mark_safe(picture(face["key"])),
        "sign": mark_safe(sign(face["people"])),
        "text": mark_safe(KEYWORD.sub(r"<b>\g<0></b>", escape(face["text"]))),
        "wordy": len(face["text"]) > WORDY,
        "figures": [_figure("ATK", face["atk"], atk), _figure("HLT", face["hlt"], hlt)],
    }


@register.inclusion_tag("tablegames/duels/parts/back.html")
def card_back(small: bool = False) -> dict[str, Any]:
    return {"small": small}


def _figure(name: str, printed: int, present: int | None) -> dict[str, Any]:
    # A template's missing variable arrives as "".
    now = present if isinstance(present, int) else printed
    change = "up" if now > printed else "down" if now < printed else ""
    return {"name": name, "now": now, "printed": printed, "change": change}
