"""The campaign over its rounds: each Faction's figures, and who has fought whom."""

from dataclasses import dataclass

from django.db.models import Count, F

from battles.models import FIGHTING, Party, Side
from campaign.core.ranking import Figures
from campaign.models import RoundStanding
from factions.models import Faction
from ledger.books import Books

MOST_ROUNDS = 41


@dataclass
class Rivalry:
    one: Faction
    other: Faction
    battles: int = 0
    won: int = 0  # by `one`
    lost: int = 0  # won by `other`

    @property
    def neither(self) -> int:
        return self.battles - self.won - self.lost


def spaced(first: int, last: int) -> list[int]:
    """Every round, or as many as a chart can show, evenly spaced and with both ends."""
    gaps = min(last - first, MOST_ROUNDS - 1)
    return [first + (last - first) * step // (gaps or 1) for step in range(gaps + 1)]


def by_round(books: Books, rounds: list[int], now: list[Figures]) -> dict[int, dict[str, Figures]]:
    """Each Faction's figures as these rounds ended. The present round's are `now`."""
    campaign = books.campaign
    founding = [0] if campaign.founding_round in rounds else []
    kept = RoundStanding.objects.filter(campaign=campaign, round__in=[*founding, *rounds])
    found = {round or campaign.founding_round: rows for round, rows in kept.values_list("round", "factions")}
    found[campaign.round] = now
    return {round: {row["key"]: row for row in found[round]} for round in rounds if round in found}


def rivalries(books: Books, first: int, last: int) -> list[Rivalry]:
    """Pairs that ended a settled battle on different sides, the busiest first. A meddler fights everybody."""
    meetings = Party.objects.filter(
        campaign=books.campaign,
        round__range=(first, last),
        side__in=FIGHTING,
        battle__settled=True,
        battle__parties__void=False,
        battle__parties__side__in=FIGHTING,
        battle__parties__faction_id__gt=F("faction_id"),
    ).values_list(
        "faction_id", "side", "battle__parties__faction_id", "battle__parties__side", "battle__victor_id"
    )
    found: dict[tuple[int, int], Rivalry] = {}
    for one, side, other, other_side, victor, count in meetings.annotate(Count("pk")):
        if side != other_side or side == Side.MEDDLER:
            pair = found.setdefault((one, other), Rivalry(books.get(Faction, one), books.get(Faction, other)))
            pair.battles += count
            pair.won += count if victor == one else 0
            pair.lost += count if victor == other else 0
    return sorted(found.values(), key=lambda pair: (-pair.battles, pair.one.pk, pair.other.pk))
