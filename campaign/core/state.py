"""A campaign's state, as the API returns it."""

from typing import Any

from battles.selectors import this_round
from battles.state import battle_state
from campaign.core.rounds import holders_of_offensives, waiting_for
from factions import selectors
from factions.models import Battlefield
from factions.state import (
    battlefield_state,
    faction_state,
    loot_state,
    stat_cards_state,
    stored_units,
    units_state,
)
from ledger.books import Books
from ledger.snapshots import plain


def state(books: Books) -> dict[str, Any]:
    """The books must have no unwritten change."""
    campaign, units = books.campaign, stored_units(books)  # first, so that loot finds its bearers read
    told: dict[str, Any] = plain(
        {
            "slug": campaign.slug,
            "name": campaign.name,
            "revision": campaign.revision,
            "pending": campaign.pending,
            "archived": campaign.archived,
            "round": campaign.round,
            "phase": campaign.phase,
            "offensives": [faction.key for faction in holders_of_offensives(books)],
            "ranking": campaign.ranking,
            "counters": campaign.counters,
            "goal": campaign.goal,
            "settings": vars(books.settings),
            "factions": [faction_state(books, faction) for faction in selectors.factions(books)],
            "battlefields": [battlefield_state(battlefield) for battlefield in books.find(Battlefield)],
            "stat_cards": stat_cards_state(books),
            "loot": [loot_state(item) for item in selectors.loot(books)],
            "waiting_for": [faction.key for faction in waiting_for(books)],
            "battles": [battle_state(books, battle) for battle in this_round(books)],
        }
    )
    return told | {"units": units_state(books, units)}
