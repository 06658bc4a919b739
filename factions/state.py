"""Factions and what they hold, as the API tells it."""

from typing import Any

from factions.models import Battlefield, Faction, Loot, StatCard, Unit
from factions.selectors import capacity_left, living_units
from factions.stat_cards import stat_cards
from ledger.books import Books
from ledger.rows import GameRow
from ledger.snapshots import plain

CARD_COLUMNS = (
    *("size", "value", "command_die", "scout", "action", "move", "armor", "power", "deflection"),
    *("weapons", "equipment", "specialties"),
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
        "headquarters": key_of(faction.headquarters),
        "capacity_left": capacity_left(books, faction),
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


def units_state(books: Books) -> list[dict[str, Any]]:
    """The living. Already plain, and spelt out, since a campaign has hundreds."""
    factions = {faction.pk: faction.key for faction in books.find(Faction)}
    return [_unit_state(unit, factions[unit.faction_id]) for unit in living_units(books)]


def _unit_state(unit: Unit, faction: str) -> dict[str, Any]:
    value = plain(unit.value)
    return {
        "key": unit.key,
        "name": unit.name,
        "size": unit.size,
        "value": value,
        "damage": unit.damage,
        "current_value": plain(unit.current_value) if unit.damage else value,
        "hero": unit.hero,
        "defeated": unit.defeated,
        "command_die": unit.command_die,
        "scout": unit.scout,
        "notes": unit.notes,
        "faction": faction,
        "held_at": key_of(unit.held_at) if unit.held_at_id else None,
        "stat_card": key_of(unit.stat_card) if unit.stat_card_id else None,
        "survived": unit.survived,
        "record": unit.hero_record if unit.hero else None,
        "honours": unit.honours,
    }


def loot_state(item: Loot) -> dict[str, Any]:
    links = {"owner": item.owner, "at": item.at, "bearer": item.bearer}
    return _told(item, "value") | {name: key_of(row) for name, row in links.items()}
