"""The decks that a player can bring to a duel: our four, and their own."""

import re
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from playbook.cards.card import Card
from playbook.cards.catalogue import CARDS, DECKS, PEOPLES
from playbook.cards.decks import problems, read_deck, read_list
from playbook.names import told_apart
from playbook.refusal import Refusal, invalid
from playbook.skirmish.asks import Ask
from playbook.words import listed
from tablegames.models import SavedDeck

MOST_DECKS = 100
NAME = Ask("name", "Deck’s name", "text", required=True, most=80)


@dataclass(frozen=True)
class NamedDeck:
    key: str
    name: str
    cards: dict[str, int]

    @property
    def own(self) -> bool:
        return self.key not in DECKS


def ready_decks() -> list[NamedDeck]:
    return [NamedDeck(key, PEOPLES[key], dict(cards)) for key, cards in DECKS.items()]


def faces() -> dict[str, Card]:
    """The card that stands for each ready-made deck: its greatest Minifigure."""
    return {key: max((CARDS[each] for each in DECKS[key]), key=lambda card: card.rank) for key in DECKS}


def named(saved: SavedDeck) -> NamedDeck:
    return NamedDeck(saved.key, saved.name, dict(saved.cards))


def _saved_by(user: User) -> QuerySet[SavedDeck]:
    return SavedDeck.objects.filter(owner=user).order_by("-saved_at", "-pk")


def decks_of(user: User) -> list[NamedDeck]:
    return ready_decks() + [named(saved) for saved in _saved_by(user)]


def deck_choices(user: User | None) -> list[tuple[str, str]]:
    """The key and name of each deck that is fit to play."""
    fit = (deck for deck in (decks_of(user) if user else ready_decks()) if not problems(deck.cards))
    return told_apart((deck.key, f"{deck.name} (my own)" if deck.own else deck.name) for deck in fit)


def deck_named(user: User, key: Any, field: str = "deck") -> NamedDeck:
    """A deck that is fit to play, or a refusal about `field`."""
    try:
        deck = any_deck(user, key if isinstance(key, str) else "")
    except Refusal:
        known = listed([*DECKS, "the key of a deck of your own"], "or")
        raise invalid(f"There is no such deck. Use {known}.", field) from None
    if faults := problems(deck.cards):
        raise invalid(f"{deck.name} cannot be played yet. {faults[0].message}", field, "L11")
    return deck


def pasted_deck(text: str) -> NamedDeck:
    return NamedDeck("", "A pasted deck", read_list(text, "deck_list"))


def any_deck(user: User, key: str) -> NamedDeck:
    """A ready-made deck or one of the user's, finished or not."""
    return next((deck for deck in ready_decks() if deck.key == key), None) or named(own_deck(user, key))


def own_deck(user: User, key: str) -> SavedDeck:
    if key in DECKS:
        raise Refusal("forbidden", "The four ready-made decks stay as they are. Copy one, and change that.")
    found = re.fullmatch(f"{SavedDeck.KEY_PREFIX}([1-9][0-9]{{0,17}})", key)
    if found and (saved := _saved_by(user).filter(pk=int(found[1])).first()):
        return saved
    raise Refusal("not-found", "There is no such deck of yours.")


def save_deck(saved: SavedDeck, given: Any) -> NamedDeck:
    """Change `name`, `cards` or both. A deck of the wrong size is kept too, for later."""
    if not isinstance(given, dict):
        raise invalid("A deck must be an object.")
    fields = {"name": saved.name or None, "cards": saved.cards} | given
    if strange := [name for name in fields if name not in ("name", "cards")]:
        raise invalid(f"There is no field {strange[0][:80]!a}; use name or cards.")
    saved.name, saved.cards = NAME.read(fields["name"], "name"), read_deck(fields["cards"])
    if saved.pk is None and _saved_by(saved.owner).count() >= MOST_DECKS:
        raise Refusal("too-many", f"You have {MOST_DECKS} decks, which is the most. Delete one first.")
    saved.save()
    return named(saved)


def name_for_copy(deck: NamedDeck) -> str:
    return f"{deck.name[:73]} (copy)" if deck.own else f"My {deck.name}"


def copy_deck(user: User, key: str) -> NamedDeck:
    deck = any_deck(user, key)
    return save_deck(SavedDeck(owner=user), {"name": name_for_copy(deck), "cards": deck.cards})
