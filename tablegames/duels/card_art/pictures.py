"""What goes inside a card's `<svg>`. It is all our own text, with no ids, so a page may hold it many times."""

from ledger.ui.art import pen, props, scenery
from playbook.cards.card import DRAGON_KNIGHTS, ISLANDERS, LION_KNIGHTS, NINJAS
from tablegames.duels.card_art.ideas import IDEAS
from tablegames.duels.card_art.minifigures import MINIFIGURES

PICTURES = MINIFIGURES | IDEAS
# A duel keeps the cards that it began with, so one may outlive its picture.
PLAIN = scenery.rays(pen.SKY) + pen.at(50, 38, pen.brick(pen.RED), size=2.5)
SIGNS = {LION_KNIGHTS: props.LION, DRAGON_KNIGHTS: props.FLAME, NINJAS: props.STAR, ISLANDERS: props.SHELL}


def picture(key: str) -> str:
    return pen.inked(PICTURES.get(key, PLAIN))


def sign(people: str) -> str:
    """A people's sign, about the origin. A card of no people has a brick."""
    return pen.inked(SIGNS.get(people) or pen.at(0, 0, pen.brick(pen.GOLD), size=0.8))
