"""What changed on the map between the ends of two rounds."""

from collections.abc import Iterator, Mapping
from typing import Any

from factions.models import Battlefield, Faction
from ledger.books import Books

Figures = Mapping[str, Any]  # one Battlefield's, from `campaign.core.standings`
FIGURES = {"production": "Production", "disrupted": "Disrupted Facilities", "fortification": "Fortification"}


def map_changes(books: Books, before: list[dict[str, Any]], after: list[dict[str, Any]]) -> list[str]:
    """The map's changes, in sentences. Ground that changed hands comes first."""
    places = {each.key: each.name for each in books.find(Battlefield)}
    owners = {each.key: each.name for each in books.find(Faction)}
    earlier = {each["key"]: each for each in before}
    hands: list[str] = []
    works: list[str] = []
    for now in after:
        place, was = places.get(now["key"], now["key"]), earlier.get(now["key"])
        owner = owners.get(now["owner"], now["owner"])
        if was is None:
            hands.append(f"{place} is new on the map, {f'held by {owner}' if owner else 'and unclaimed'}.")
            continue
        if was["owner"] != now["owner"]:
            hands.append(_handover(place, owners.get(was["owner"], was["owner"]), owner))
        works += _works(place, was, now)
    return hands + works


def _handover(place: str, loser: str | None, gainer: str | None) -> str:
    if loser and gainer:
        return f"{place} passed from {loser} to {gainer}."
    return f"{gainer} claimed {place}." if gainer else f"{loser} lost {place}, which lies unclaimed."


def _works(place: str, was: Figures, now: Figures) -> Iterator[str]:
    for figure, word in FIGURES.items():
        if was[figure] != now[figure]:
            way = "rose" if now[figure] > was[figure] else "fell"
            yield f"{word} at {place} {way} from {was[figure]} to {now[figure]}."
