"""The keys by which programs name Factions, Battlefields, units and loot."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, count, islice

from django.db.models import QuerySet
from django.utils.text import slugify

from ledger.books import Books
from ledger.queries import built_once
from ledger.rows import GameRow
from playbook.table import LOCALS, PRIZE

# Once a command has made so many rows, one reading of every key is cheaper than asking at each step.
MANY_ROWS = 500


def stem_of(name: str, fallback: str, longest: int = 200) -> str:
    """A name's slug, cut to length.

    One letter can fold into several, so a slug may be longer than its name.
    """
    return slugify(name)[:longest] or fallback


def free_key(stem: str, taken: Collection[str]) -> str:
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(key for key in chain([stem], numbered) if key not in taken)


def new_keys(books: Books, model: type[GameRow], name: str, wanted: int) -> list[str]:
    """Free keys for new rows.

    Numbering goes on from the newest rows of this name, so that the dead of a long war are never read.
    """
    if books.stand_in_keys:
        return list(islice(books.stand_in_keys, wanted))
    stem = stem_of(name, model.__name__.lower())
    if len(books.created) >= MANY_ROWS:
        return new_keys_by_stem(books, model, {stem: wanted})[stem]
    candidates = _candidates(books, model, stem, wanted, _last_number(books, model, name, stem))
    free: list[str] = []
    asking = wanted + 1
    while len(free) < wanted:
        asked = list(islice(candidates, asking))
        taken = books.keyed(model, asked)
        free += [key for key in asked if key not in taken]
        asking *= 2
    return _give_out(books, model, stem, free[:wanted])


def new_keys_by_stem(books: Books, model: type[GameRow], wanted: Mapping[str, int]) -> dict[str, list[str]]:
    """So many keys for each of many stems, in one query."""
    taken, found = books.taken_keys(model), {}
    for stem, number in wanted.items():
        free = (key for key in _candidates(books, model, stem, number, 1) if key not in taken)
        found[stem] = _give_out(books, model, stem, list(islice(free, number)))
        taken.update(found[stem])
    return found


def _candidates(books: Books, model: type[GameRow], stem: str, wanted: int, after: int) -> Iterator[str]:
    first = stem if wanted == 1 else f"{stem}-1"
    later = (f"{stem}-{number}" for number in count(max(after, books.last_numbers.get((model, stem), 1)) + 1))
    return (key for key in chain([first], later) if key not in (LOCALS, PRIZE))


def _give_out(books: Books, model: type[GameRow], stem: str, keys: list[str]) -> list[str]:
    if keys[-1] not in (stem, f"{stem}-1"):
        books.last_numbers[model, stem] = int(keys[-1].rpartition("-")[2])
    return keys


def _last_number(books: Books, model: type[GameRow], name: str, stem: str) -> int:
    newest = _newest_keys(model, books.campaign.pk, name)
    endings = (key.removeprefix(f"{stem}-") for key in newest if key != stem)
    return max([1, *(int(ending) for ending in endings if ending.isdigit())])


@built_once
def _newest_keys(model: type[GameRow], campaign_id: int, name: str) -> QuerySet[GameRow, str]:
    named = model.objects.filter(**{"campaign_id": campaign_id, "name": name})
    # Three, since the newest two may have filled the places that come first: the bare stem, and 1.
    return named.order_by("-pk").values_list("key", flat=True)[:3]


def new_key(books: Books, model: type[GameRow], name: str) -> str:
    return new_keys(books, model, name, 1)[0]
