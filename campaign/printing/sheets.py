"""A Faction's sheet and its roster."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from campaign.printing.boxes import boxes
from factions import selectors as holdings
from factions.counters import held_counters
from factions.models import Faction, Unit
from ledger.books import Books
from playbook import development


def faction_sheets(books: Books, factions: Sequence[Faction]) -> list[dict[str, Any]]:
    armies, sheets = _armies(books), []
    captives = [unit for army in armies.values() for unit in army if unit.held_at]
    for faction in factions:
        army, working = armies[faction.pk], holdings.working_facilities(books, faction)
        sheets.append(
            {
                "faction": faction,
                "counters": held_counters(books.campaign, faction),
                "units": len(army),
                "worth": holdings.worth(army),
                "income": development.income(working, books.settings) if faction.draws_income else 0,
                "capacity": holdings.capacity_of(books, faction),
                "battlefields": holdings.listed_ground(books, faction),
                "heroes": [unit for unit in army if unit.hero],
                "loot": [item for item in holdings.loot(books) if item.owner == faction],
                "prisoners": holdings.like_units(
                    unit for unit in captives if unit.held_at and unit.held_at.owner == faction
                ),
            }
        )
    return sheets


def rosters(books: Books, factions: Sequence[Faction]) -> list[dict[str, Any]]:
    armies = _armies(books)
    return [
        {
            "faction": faction,
            "units": len(army := armies[faction.pk]),
            "worth": holdings.worth(army),
            "rows": [
                {"like": like, "worth": holdings.worth(like.units), "boxes": boxes(like.count)}
                for like in holdings.like_units(army)
            ],
        }
        for faction in factions
    ]


def _armies(books: Books) -> dict[int, list[Unit]]:
    armies = defaultdict(list)
    for unit in holdings.living_units(books):
        armies[unit.faction_id].append(unit)
    return armies
