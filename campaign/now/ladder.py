"""The ladder: one line a Faction, with a row of bricks as long as its score."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from math import ceil

from campaign.core.ranking import Figures, amount, contenders, shown
from campaign.core.standings import Standing
from factions.models import Faction
from factions.seating import seats
from ledger.books import Books

LONGEST = 6


@dataclass(frozen=True)
class Rung:
    faction: Faction
    place: str
    score: str
    bricks: str  # an SVG path
    mine: bool
    team: str  # its team's name and sum, by which it is placed


def ladder(books: Books, standings: list[Standing], figures: list[Figures]) -> list[Rung]:
    """A brick stands for one, until the best score outgrows the row."""
    by = books.campaign.ranking
    scores = [amount(each, by) for each in figures]
    best = max([Decimal(LONGEST), *scores])
    teams = contenders(figures, by) if any(each["team"] for each in figures) else []
    sums = {
        member["key"]: f"{team.figures['name']}: {shown(team.figures, by)}"
        for team in teams
        for member in team.members
    }
    return [
        Rung(
            row.faction,
            row.place if books.campaign.round else "",
            shown(each, by),
            _row_of(ceil(score * LONGEST / best)),
            row.faction.pk in seats(books),
            sums.get(row.faction.key, row.faction.team),
        )
        for row, each, score in zip(standings, figures, scores, strict=True)
    ]


@cache
def _row_of(bricks: int) -> str:
    return "".join(f"M{1 + 12 * each} 5h3v-3h6v3h3v14h-12z" for each in range(bricks))
