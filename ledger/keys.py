"""The keys by which programs name Factions, Battlefields, units and loot."""

from collections.abc import Collection
from itertools import chain, count, islice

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
    """Numbering goes on from the newest rows of this name, so that the dead of a long war are never read."""
    stem = stem_of(name, model.__name__.lower())
    first = stem if wanted == 1 else f"{stem}-1"
    later = (f"{stem}-{number}" for number in count(_last_number(books, model, name, stem) + 1))
    candidates = (key for key in chain([first], later) if key not in (LOCALS, PRIZE))
    free: list[str] = []
    asking = wanted + 1
    while len(free) < wanted:
        asked = list(islice(candidates, asking))
        taken = books.keyed(model, asked)
        free += [key for key in asked if key not in taken]
        asking *= 2
    return free[:wanted]


def _last_number(books: Books, model: type[GameRow], name: str, stem: str) -> int:
    named = model.objects.filter(**{"campaign_id": books.campaign.pk, "name": name})
    # Three, since the newest two may have filled the places that come first: the bare stem, and 1.
    newest = named.order_by("-pk").values_list("key", flat=True)[:3]
    endings = (key.removeprefix(f"{stem}-") for key in newest if key != stem)
    return max([1, *(int(ending) for ending in endings if ending.isdigit())])


def new_key(books: Books, model: type[GameRow], name: str) -> str:
    return new_keys(books, model, name, 1)[0]
