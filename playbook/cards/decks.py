"""L11: what makes a deck fit to play, and what only makes it wiser."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from playbook.cards.catalogue import CARDS, PEOPLES
from playbook.names import likeness
from playbook.refusal import Refusal, invalid
from playbook.words import counted

DECK_SIZE, MOST_OF_A_KIND = 30, 3
COPIES = re.compile(r"([0-9]{1,3}) ?[x×]? ")
LONGEST_LIST = 2000


def read_deck(given: Any) -> dict[str, int]:
    """Copies by key, in the catalogue's order. The deck may still be too large or too small."""
    if not isinstance(given, dict):
        raise invalid("The cards must be an object: a number of copies for each card’s key.", "cards")
    for key, copies in given.items():
        if fault := _fault(key, copies):
            raise fault
    return {key: int(given[key]) for key in CARDS if given.get(key)}


def as_list(deck: Mapping[str, int]) -> str:
    """A deck as text to send to a friend: a line such as "3 Lion Squire" for each card."""
    return "\n".join(f"{deck[key]} {card.name}" for key, card in CARDS.items() if deck.get(key))


def read_list(text: str, field: str) -> dict[str, int]:
    """A deck that is fit to play, from its list. A line with no number is one copy."""
    if len(text) > LONGEST_LIST:
        raise invalid(f"A deck’s list has {LONGEST_LIST:,} characters at most.", field)
    keys, deck = {likeness(card.name): key for key, card in CARDS.items()}, Counter[str]()
    for line in filter(None, (" ".join(each.split()) for each in text.splitlines())):
        copies = COPIES.match(line)
        name = line[copies.end() :] if copies else line
        if likeness(name) not in keys:
            raise invalid(f"There is no card called “{name[:80]}”.", field)
        deck[keys[likeness(name)]] += int(copies[1]) if copies else 1
    if faults := problems(deck):
        raise invalid(faults[0].message, field, "L11")
    return read_deck(dict(deck))


def _fault(key: str, copies: Any) -> Refusal | None:
    if key not in CARDS:
        return invalid(f"There is no card {key[:80]!a}.", "cards")
    if type(copies) in (int, float) and copies in range(MOST_OF_A_KIND + 1):
        return None
    limit = f"a deck holds a whole number of copies, from 0 to {MOST_OF_A_KIND}"
    return invalid(f"{CARDS[key].name}: {limit}.", f"cards.{key}", "L11")


def problems(deck: Mapping[str, int]) -> list[Refusal]:
    """Every reason why it cannot be played."""
    if faults := [fault for key, copies in deck.items() if (fault := _fault(key, copies))]:
        return faults
    size = sum(deck.values())
    if size == DECK_SIZE:
        return []
    mend = f"add {DECK_SIZE - size}" if size < DECK_SIZE else f"take out {size - DECK_SIZE}"
    return [invalid(f"A deck has {DECK_SIZE} cards, and this has {size}: {mend}.", "cards", "L11")]


def by_rank(deck: Mapping[str, int]) -> dict[int, int]:
    """Ideas count as Rank 0."""
    return {
        rank: sum(copies for key, copies in deck.items() if key in CARDS and CARDS[key].rank == rank)
        for rank in (1, 2, 3, 0)
    }


def people_of(deck: Mapping[str, int]) -> str:
    """The people of more than half of its Minifigures, if any."""
    figures = Counter[str]()
    for key, copies in deck.items():
        if key in CARDS and CARDS[key].rank:
            figures[CARDS[key].people] += copies
    return next((people for people in PEOPLES if 2 * figures[people] > figures.total()), "")


def advice(deck: Mapping[str, int]) -> list[str]:
    """Nothing here keeps a deck from being played."""
    ranks, said = by_rank(deck), []
    higher = ranks[2] + ranks[3]
    if not ranks[1] + higher:
        return ["With no Minifigure, every enemy attack comes straight off your Life."] if ranks[0] else []
    if not people_of(deck):
        said.append("Most of a deck’s Minifigures usually share one people’s effect. These are a mixture.")
    if not ranks[1]:
        said.append("With no Minifigure of Rank 1 there is nothing to sacrifice, so none can be summoned.")
    elif ranks[1] < higher:
        few = counted(ranks[1], "Minifigure")
        said.append(f"Only {few} of Rank 1, and {higher} that need a sacrifice: some may stay in your hand.")
    return said
