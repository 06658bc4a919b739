"""G2: the counters that a GM has defined, and how many of each a Faction holds."""

from typing import NamedTuple

from factions.models import Faction
from ledger.models import Campaign
from playbook.refusal import invalid

MOST_COUNTERS = 20


class Counter(NamedTuple):
    key: str
    name: str
    per_round: int
    per_victory: int


def counters(campaign: Campaign) -> list[Counter]:
    """Oldest first. They are a column of the campaign, so they cost no query."""
    return [Counter(**each) for each in campaign.counters]


def counter_keyed(campaign: Campaign, key: str, field: str) -> Counter:
    for counter in counters(campaign):
        if counter.key == key:
            return counter
    raise invalid(f"There is no counter with the key “{key}”.", field)


def held_counters(campaign: Campaign, faction: Faction) -> list[tuple[Counter, int]]:
    """Every counter with the Faction's count of it, the zeros too."""
    return [(counter, faction.counters.get(counter.key, 0)) for counter in counters(campaign)]
