"""The keys by which programs name Factions, Battlefields, units and loot."""

from collections.abc import Collection
from itertools import count, islice

from django.utils.text import slugify

from ledger.books import Books
from ledger.rows import GameRow
from playbook.table import LOCALS, PRIZE


def stem_of(name: str, fallback: str, longest: int = 200) -> str:
    """One letter can fold into several, so a slug may be longer than its name."""
    return slugify(name)[:longest] or fallback


def free_keys(stem: str, taken: Collection[str], wanted: int = 1) -> list[str]:
    if wanted == 1 and stem not in taken:
        return [stem]
    numbered = (f"{stem}-{number}" for number in count(2 if wanted == 1 else 1))
    return list(islice((key for key in numbered if key not in taken), wanted))


def new_keys(books: Books, model: type[GameRow], name: str, wanted: int) -> list[str]:
    stem = stem_of(name, model.__name__.lower())
    return free_keys(stem, books.keys_like(model, stem) | {LOCALS, PRIZE}, wanted)


def new_key(books: Books, model: type[GameRow], name: str) -> str:
    return new_keys(books, model, name, 1)[0]
