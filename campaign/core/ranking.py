"""Who leads: the order of the standings, by the figure that the GM chose, and who has won."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from factions.models import Status
from ledger.models import Ranking
from playbook.words import counted, figure, inches, listed

# One Faction's row of `campaign.core.standings.faction_figures`, kept or fresh.
Figures = Mapping[str, Any]
TIE_BREAKS = (Ranking.GROUND, Ranking.PRODUCTION, Ranking.ARMY)
IN_INCHES = (Ranking.ARMY, Ranking.BUDGET)


@dataclass(frozen=True)
class Placed:
    place: int | None  # a retired or non-player Faction has none
    figures: Figures
    shared: bool = False

    @property
    def label(self) -> str:
        return "" if self.place is None else f"{'=' * self.shared}{self.place}"


def amount(figures: Figures, name: str) -> Decimal:
    return Decimal(str(figures[name]))


def shown(figures: Figures, name: str) -> str:
    return (inches if name in IN_INCHES else figure)(amount(figures, name))


def deciders(by: str) -> list[Ranking]:
    return [Ranking(by), *(each for each in TIE_BREAKS if each != by)]


def explained(by: str) -> str:
    first, *rest = (each.label for each in deciders(by))
    return f"Ranked by {first}; ties go by {', then '.join(rest)}."


def is_ranked(figures: Figures) -> bool:
    """S5, F3. Rounds that were kept before there were non-player Factions say nothing of them."""
    return figures["status"] != Status.RETIRED and not figures.get("npc")


def status_of(figures: Figures) -> str:
    """Its status as a table gives it: a present Faction may be "non-player" instead."""
    return "non-player" if figures["status"] == Status.PRESENT and figures.get("npc") else figures["status"]


def ranked(rows: Iterable[Figures], by: str) -> list[Placed]:
    """Best first. Those level on every decider share a place; the unranked come last."""
    names = deciders(by)
    scored = [([amount(row, name) for name in names], row) for row in rows]
    scored.sort(key=lambda each: each[0], reverse=True)
    scores = [score for score, row in scored if is_ranked(row)]
    return [
        Placed(scores.index(score) + 1, row, scores.count(score) > 1)
        for score, row in scored
        if is_ranked(row)
    ] + [Placed(None, row) for _, row in scored if not is_ranked(row)]


def verdict(rows: Iterable[Figures], by: str, *, foretold: bool = False) -> str:
    """Who won, and by what; or, if `foretold`, who would."""
    order = [each for each in ranked(rows, by) if each.place]
    if not order:
        return "No Faction is left to win."
    best, winners = order[0].figures, [each.figures["name"] for each in order if each.place == 1]
    score = _score(best, by)
    if len(winners) > 1:
        return f"{listed(winners)} {'would share' if foretold else 'shared'} the victory, each with {score}."
    edge = ""
    if order[1:] and amount(second := order[1].figures, by) == amount(best, by):
        decider = next(name for name in deciders(by) if amount(best, name) != amount(second, name))
        edge = f", ahead of {second['name']} on {decider.label}"
    return f"{winners[0]} {'would win' if foretold else 'won'}, with {score}{edge}."


def _score(figures: Figures, by: str) -> str:
    if by == Ranking.GROUND:
        return counted(figures[by], "Battlefield")
    worded = {"army": "an Army worth {}", "budget": "a Budget of {}", "alert": "Alert {}"}
    return worded.get(by, f"{{}} {Ranking(by).label}").format(shown(figures, by))
