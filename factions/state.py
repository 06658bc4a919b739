"""Factions and what they hold, as the API returns them."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from factions.counters import held_counters
from factions.models import Battlefield, Faction, Loot, StatCard, Unit
from factions.selectors import capacity_left
from factions.stat_cards import stat_cards
from ledger.books import Books
from ledger.queries import built_once
from ledger.rows import GameRow
from ledger.snapshots import plain
from playbook.units import current_value

CARD_COLUMNS = (
    *("size", "value", "command_die", "scout", "action", "move", "armor", "power", "deflection"),
    *("weapons", "equipment", "specialties"),
)
TROOP_COLUMNS = (
    *("id", "key", "name", "size", "value", "damage", "hero", "defeated", "command_die", "scout", "notes"),
    *("faction_id", "held_at_id", "stat_card_id", "survived", "granted"),
)


def key_of(row: GameRow | None) -> str | None:
    return row.key if row else None


def _told(row: GameRow, *columns: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in ("key", "name", *columns, "notes")}


def faction_state(books: Books, faction: Faction) -> dict[str, Any]:
    return {
        **_told(
            faction, "colour", "crest_shape", "emblem", "status", "budget", "glory", "sacrifice", "alert"
        ),
        "npc": faction.npc,
        "absent": faction.absent,
        "headquarters": key_of(faction.headquarters),
        "capacity_left": capacity_left(books, faction),
        "counters": {counter.key: count for counter, count in held_counters(books.campaign, faction)},
        "victories": faction.victories,
        "team": faction.team or None,
    }


def battlefield_state(battlefield: Battlefield) -> dict[str, Any]:
    return {
        **_told(battlefield, "production", "disrupted", "fortification", "facilities"),
        "owner": key_of(battlefield.owner),
    }


def stat_cards_state(books: Books) -> list[dict[str, Any]]:
    return [_card_state(card) for card in stat_cards(books)]


def _card_state(card: StatCard) -> dict[str, Any]:
    return {**_told(card, *CARD_COLUMNS), "faction": card.faction.key}


def stored_units(books: Books) -> list[Any]:
    """The living, for books with no unwritten change. All but Heroes are named tuples, which are quick to make."""
    heroes = books.find(Unit, gone="", hero=True)
    return sorted([*heroes, *_troops(books.campaign.pk)], key=attrgetter("id"))


@built_once
def _troops(campaign_id: int) -> QuerySet[Unit, Any]:
    troops = Unit.objects.filter(campaign=campaign_id, gone="", hero=False)
    return troops.values_list(*TROOP_COLUMNS, named=True)


def units_state(books: Books, units: Iterable[Unit]) -> list[dict[str, Any]]:
    """Already plain, and spelt out, since a campaign has hundreds."""
    factions = {faction.pk: faction.key for faction in books.find(Faction)}
    return [_unit_state(books, unit, factions[unit.faction_id]) for unit in units]


def _unit_state(books: Books, unit: Unit, faction: str) -> dict[str, Any]:
    """Of any unit but a Hero, it may read only the `TROOP_COLUMNS`."""
    value = plain(unit.value)
    return {
        "key": unit.key,
        "name": unit.name,
        "size": unit.size,
        "value": value,
        "damage": unit.damage,
        "current_value": plain(current_value(unit.value, unit.damage)) if unit.damage else value,
        "hero": unit.hero,
        "defeated": unit.defeated,
        "command_die": unit.command_die,
        "scout": unit.scout,
        "notes": unit.notes,
        "faction": faction,
        "held_at": books.get(Battlefield, unit.held_at_id).key if unit.held_at_id else None,
        "stat_card": books.get(StatCard, unit.stat_card_id).key if unit.stat_card_id else None,
        "survived": unit.survived,
        "granted": unit.granted,
        "record": unit.hero_record if unit.hero else None,
        "honours": unit.honours if unit.hero else [],
    }


def loot_state(item: Loot) -> dict[str, Any]:
    links = {"owner": item.owner, "at": item.at, "bearer": item.bearer}
    return _told(item, "value") | {name: key_of(row) for name, row in links.items()}
