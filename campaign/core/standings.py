"""How the Factions stand, without reading their units one by one."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from campaign.core.ranking import Figures, amount, contenders, ranked, score_told, verdict
from campaign.models import RoundStanding
from factions.models import Battlefield, Faction, Unit
from factions.selectors import battlefields_of, factions, living_units, loot, player_factions
from factions.state import battlefield_state, faction_state, key_of, loot_state, stat_cards_state, units_state
from ledger.books import Books
from ledger.models import Campaign, Phase
from ledger.snapshots import plain
from playbook.offensive import deal
from playbook.units import current_value

FACTION_FIGURES = ("key", "name", "status", "budget", "glory", "sacrifice", "alert")
BATTLEFIELD_FIGURES = ("key", "production", "disrupted", "fortification")


@dataclass
class Standing:
    faction: Faction
    battlefields: int
    units: int = 0
    heroes: int = 0
    army_value: Decimal = Decimal(0)
    place: str = ""


def standings(books: Books) -> list[Standing]:
    """Every Faction's standing, in order, retired Factions too."""
    found = {each.pk: Standing(each, len(battlefields_of(books, each))) for each in factions(books)}
    alike = books.tally(Unit, ("faction_id", "value", "damage", "hero"), gone="")
    for (faction_id, value, damage, hero), count in alike.items():
        standing = found[faction_id]
        standing.units += count
        standing.heroes += count if hero else 0
        standing.army_value += count * current_value(value, damage)
    return list(found.values())


def by_rank(books: Books) -> tuple[list[Standing], list[Figures]]:
    """Best first, each with its place; and the figures that ranked them."""
    keyed = {each.faction.key: each for each in standings(books)}
    figures = (_figures(books, each.faction, each.army_value) for each in keyed.values())
    order = ranked(figures, books.campaign.ranking)
    rows = [replace(keyed[each.figures["key"]], place=each.label) for each in order]
    return rows, [each.figures for each in order]


def next_for_the_offensive(books: Books) -> list[Faction]:
    """O1: who would be dealt one if the next round began now. G3: after the last round, nobody."""
    if _is_last_round(books.campaign):
        return []
    present = {each.key: each for each in player_factions(books)}
    order = [each.key for each in factions(books)]
    dealt = deal(order, present, books.campaign.last_dealt, books.settings.offensives_per_round)
    return [present[key] for key in dealt]


def record_round(books: Books) -> None:
    """Keep how things stand as this round ends, for the charts, the map's replay and the exports."""
    round = books.campaign.round
    standing = RoundStanding(key=f"round-{round}", round=round)
    standing.factions, standing.battlefields = faction_figures(books), battlefield_figures(books)
    standing.founding = None if round else holdings(books)
    books.add_all([standing], announce=False)


def after_rulings(books: Books, kept: RoundStanding) -> RoundStanding:
    """The standings to show for a round. The last round's follow any ruling made after the end."""
    if kept.round < books.campaign.round:
        return kept
    return RoundStanding(
        round=kept.round, factions=faction_figures(books), battlefields=battlefield_figures(books)
    )


def winner_told(books: Books) -> str:
    """Who won, and by what; blank until the campaign has ended."""
    ended = books.campaign.phase == Phase.ENDED
    return verdict(faction_figures(books), books.campaign) if ended else ""


def goal_reached(books: Books) -> str:
    """G3: why the campaign would end with this round, as things stand; blank if it would not."""
    campaign = books.campaign
    if not (campaign.goal and campaign.round):
        return ""
    if is_at_least(books, wanted := campaign.goal["at_least"]):
        return f"The goal of {score_told(campaign, Decimal(wanted))} was reached."
    return "That was the last round." if _is_last_round(campaign) else ""


def is_at_least(books: Books, wanted: float | None) -> bool:
    """Whether whoever is first has this figure of the ranking."""
    if not wanted:
        return False
    by = books.campaign.ranking
    first = contenders(faction_figures(books), by)[:1]
    return any(each.place and amount(each.figures, by) >= Decimal(wanted) for each in first)


def _is_last_round(campaign: Campaign) -> bool:
    last = campaign.goal and campaign.goal["last_round"]
    return bool(last and campaign.round >= last)


def faction_figures(books: Books) -> list[dict[str, Any]]:
    """As they stand in the books, unwritten changes included. `production` counts disrupted Facilities too."""
    return [_figures(books, each.faction, each.army_value) for each in standings(books)]


def _figures(books: Books, faction: Faction, army: Decimal) -> dict[str, Any]:
    ground = battlefields_of(books, faction)
    return {
        **{name: plain(getattr(faction, name)) for name in FACTION_FIGURES},
        "npc": faction.npc,
        "headquarters": key_of(faction.headquarters),
        "army": plain(army),
        "ground": len(ground),
        "production": sum(battlefield.production for battlefield in ground),
        "victories": faction.victories,
        "counters": dict(faction.counters),
        "team": faction.team or None,
    }


def battlefield_figures(books: Books) -> list[dict[str, Any]]:
    return [
        {**{name: getattr(each, name) for name in BATTLEFIELD_FIGURES}, "owner": key_of(each.owner)}
        for each in books.find(Battlefield)
    ]


def holdings(books: Books) -> dict[str, Any]:
    """All that a new season would start from."""
    held: dict[str, Any] = plain(
        {
            "settings": books.campaign.settings,
            "factions": [faction_state(books, faction) for faction in factions(books)],
            "battlefields": [battlefield_state(battlefield) for battlefield in books.find(Battlefield)],
            "stat_cards": stat_cards_state(books),
            "units": units_state(books, living_units(books)),
            "loot": [loot_state(item) for item in loot(books)],
        }
    )
    return held
