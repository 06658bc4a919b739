"""A force that was named some time ago, as it can be raised today."""

from collections import defaultdict, deque
from collections.abc import Sequence

from factions.commands.army import MOST_UNITS
from factions.commands.base import UnitKey
from factions.models import Faction, Unit
from factions.selectors import army
from ledger.books import Books
from ledger.fields import Several
from playbook.refusal import invalid


def unit_keys(**options: object) -> Several:
    return Several(child=UnitKey(), max_length=MOST_UNITS, **options)


def check_units(books: Books, faction: Faction, keys: Sequence[str], field: str) -> None:
    """Refuse units that are not the Faction's, or are named twice.

    The fallen are let through, so that what was read can be sent back.
    """
    found, seen = books.keyed(Unit, keys), set()
    for key in keys:
        if key not in found or found[key].faction_id != faction.pk:
            raise invalid(f"There is no unit with the key “{key}” in the Army of {faction}.", field)
        if key in seen:
            raise invalid(f"{found[key]} (“{key}”) is named twice.", field)
        seen.add(key)


def as_of_today(books: Books, faction: Faction, keys: Sequence[str]) -> list[str]:
    """A saved force's unit keys, brought up to date.

    Nobody knows which minifig is `spear-3`, so a like unit takes the place of one that is lost.
    """
    spare: dict[object, deque[str]] = defaultdict(deque)
    ready = {unit.key: unit for unit in army(books, faction) if not unit.held_at_id}
    wanted, named = set(keys), books.keyed(Unit, keys)
    for unit in ready.values():
        if unit.key not in wanted and not unit.hero:
            spare[_likeness(unit)].append(unit.key)
    today = []
    for key in keys:
        others = spare[_likeness(named[key])] if key in named and key not in ready else None
        today.append(others.popleft() if others else key)
    return today


def still_standing(books: Books, faction: Faction, keys: Sequence[str]) -> list[Unit]:
    living = {unit.key: unit for unit in army(books, faction)}
    return [living[key] for key in as_of_today(books, faction, keys) if key in living]


def _likeness(unit: Unit) -> object:
    return unit.hero, unit.name, unit.size, unit.value, unit.command_die, unit.scout
