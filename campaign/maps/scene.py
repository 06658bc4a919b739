"""What the map shows: now, or as a round ended. It takes the same few queries in any campaign."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from battles.models import Battle, BattlePhase
from battles.selectors import open_battles
from campaign.core.standings import battlefield_figures
from campaign.maps.layout import Point, homelands, lay_out
from campaign.models import CampaignMap, RoundStanding
from factions.models import Battlefield, Faction
from factions.selectors import factions, prisoners
from factions.state import key_of
from ledger.books import Books
from ledger.models import Phase
from ledger.queries import built_once
from playbook.refusal import Refusal
from playbook.words import counted

Figures = list[dict[str, Any]]
Kept = dict[int, tuple[Figures, Figures]]  # by round: its Factions and its Battlefields


@dataclass(frozen=True)
class Place:
    key: str
    name: str
    at: Point
    owner: Faction | None
    headquarters: bool
    production: int
    disrupted: int
    fortification: int
    prisoners: int
    battle: str  # "open", "fought" or ""

    @property
    def facts(self) -> str:
        facilities = f"{self.production} Facilit{'y' if self.production == 1 else 'ies'}"
        told = [
            f"{'HQ of' if self.headquarters else 'held by'} {self.owner}" if self.owner else "unclaimed",
            facilities + (f" ({self.disrupted} disrupted)" if self.disrupted else ""),
            f"Fortification {self.fortification}",
            counted(self.prisoners, "prisoner") if self.prisoners else "",
            {"open": "a battle is open", "fought": "a battle was fought"}.get(self.battle, ""),
        ]
        return ", ".join(filter(None, told))


@dataclass(frozen=True)
class Scene:
    title: str
    round: int
    past: bool
    moment: str
    places: list[Place]
    points: list[Point]  # of every Battlefield, those of later rounds too
    board: CampaignMap

    @property
    def realms(self) -> list[tuple[Faction | None, int]]:
        """Who holds how many, most first."""
        held = Counter(place.owner for place in self.places)
        return sorted(held.items(), key=lambda realm: (realm[0] is None, -realm[1]))


@built_once
def _board(campaign_id: int) -> QuerySet[CampaignMap]:
    return CampaignMap.objects.filter(campaign_id=campaign_id)


def board_of(books: Books) -> CampaignMap:
    stored = next(iter(_board(books.campaign.pk)), None)
    return stored or CampaignMap(campaign_id=books.campaign.pk)


def scene_of(
    books: Books, round: int | None = None, *, with_prisoners: bool = True, kept: Kept | None = None
) -> Scene:
    """Round 0 is the founding. No round, or the one in play, is the present.

    `kept` is for a caller who has read the figures of the founding and of that round already.
    """
    campaign = books.campaign
    round = campaign.round if round is None else round
    round = 0 if round == campaign.founding_round else round  # F6: as the slider asks for it
    past, board = round != campaign.round, board_of(books)
    known = {each.key: each for each in factions(books)}
    names = {each.key: each.name for each in books.find(Battlefield)}
    seats = [{"key": key, "headquarters": key_of(each.headquarters)} for key, each in known.items()]
    present = (seats, battlefield_figures(books))
    if kept is None:
        kept = kept_figures(books, {0, round} if past and 0 < round < campaign.round else {0})
    if past and round not in kept:
        raise Refusal("not-found", "This campaign has no map of that round.")
    fixed = {key: (x, y) for key, (x, y) in board.places.items()} or _founding(*kept.get(0, present))
    points = lay_out(names, fixed)
    seats, ground = kept[round] if past else present
    headquarters = {(each["key"], each["headquarters"]) for each in seats}
    jailed = Counter(
        key_of(unit.held_at) for unit in (prisoners(books) if with_prisoners and not past else [])
    )
    battles = _fought(books, round) if past else {key_of(b.battlefield): "open" for b in open_battles(books)}
    places = [
        Place(
            key,
            names[key],
            points[key],
            known.get(each["owner"]),
            (each["owner"], key) in headquarters,
            each["production"],
            each["disrupted"],
            each["fortification"],
            jailed[key],
            battles.get(key, ""),
        )
        for each in ground
        if (key := each["key"]) in names
    ]
    return Scene(
        campaign.name, round, past, _moment(books, round, past), places, list(points.values()), board
    )


def kept_figures(books: Books, rounds: set[int]) -> Kept:
    return {row[0]: (row[1], row[2]) for row in _standings(books.campaign.pk, *rounds)}


@built_once
def _standings(campaign_id: int, *rounds: int) -> QuerySet[RoundStanding, tuple[int, Figures, Figures]]:
    rows = RoundStanding.objects.filter(campaign_id=campaign_id, round__in=rounds)
    return rows.values_list("round", "factions", "battlefields")


def _founding(seats: Figures, ground: Figures) -> dict[str, Point]:
    """The founding's layout. Laid out by the first owners, so that conquest moves nothing."""
    headquarters = {each["headquarters"] for each in seats}
    realms: dict[str | None, list[str]] = {}
    for each in sorted(ground, key=lambda each: each["key"] not in headquarters):
        realms.setdefault(each["owner"], []).append(each["key"])
    unclaimed = realms.pop(None, [])
    return homelands(list(realms.values()), unclaimed)


def _fought(books: Books, round: int) -> dict[str | None, str]:
    battles = books.find(Battle, round=round)
    return {key_of(each.battlefield): "fought" for each in battles if each.phase != BattlePhase.CALLED_OFF}


def _moment(books: Books, round: int, past: bool) -> str:
    if past:
        return f"After round {round}" if round else "At the founding"
    if books.campaign.phase == Phase.ENDED:
        return "At the end"
    return f"Round {round}" if round else "Set-up"
