"""Comparing, sorting and showing names as a person would: case, accents and the shape of a quote do not count."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

Thing = TypeVar("Thing")
Value = TypeVar("Value")

# Numbers of up to this many digits sort by their value.
DIGITS = 12
_ACCENTS = "".join(map(chr, range(0x300, 0x370)))
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"
# What Unicode does not take apart, under what a plain keyboard has for it.
_TYPED_AS = {
    "'": "‘’‚‛ʻʼ′`",
    '"': "“”„‟«»",
    "-": "‐‒–—−",
    "ae": "æ",
    "d": "đð",
    "h": "ħ",
    "i": "ı",
    "l": "ł",
    "o": "ø",
    "oe": "œ",
    "th": "þ",
    "": _ACCENTS + _INVISIBLE,
}
_PLAIN = {ord(letter): plain for plain, letters in _TYPED_AS.items() for letter in letters}


def folded(text: str) -> str:
    """The form in which two spellings of one name are equal: “Ulf’s Élan” is "ulf's elan"."""
    return unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)


def likeness(name: str) -> str:
    """Equal for names that a reader would take for one. A page shows any run of spaces as one."""
    return " ".join(folded(name).split())


def natural(name: str) -> str:
    """A sort key that puts bea before Éloi, and Tower 2 before Tower 10."""
    return re.sub("[0-9]+", lambda number: number[0].lstrip("0").zfill(DIGITS), folded(name))


def by_name(things: Iterable[Thing], name: Callable[[Thing], str] = str) -> list[Thing]:
    return sorted(things, key=lambda thing: natural(name(thing)))


def twins(names: Iterable[str]) -> set[str]:
    """Those of the names that a reader could take for another of them."""
    alike = [(name, likeness(name)) for name in names]
    counts = Counter(like for _, like in alike)
    return {name for name, like in alike if counts[like] > 1}


def told_apart(options: Iterable[tuple[Value, str]]) -> list[tuple[Value, str]]:
    """A picker's values and labels. A label that reads like another is followed by its value, a key."""
    options = list(options)
    unclear = twins(label for _, label in options)
    return [(key, f"{label} [{key}]" if key and label in unclear else label) for key, label in options]


def public_name(username: str) -> str:
    """What others see of a username. Some people take their email address for one."""
    return username[:1] + username[1:].partition("@")[0]
