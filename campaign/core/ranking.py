"""Who leads: the order of the standings, by the figure that the GM chose, and who has won."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from factions.models import Status
from ledger.models import BY_COUNTER, Campaign, Ranking
from playbook.words import figure, inches, listed

# One Faction's row of `campaign.core.standings.faction_figures`, kept or fresh. Older rows have no team or counters.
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

    @property
    def members(self) -> Sequence[Figures]:
        """A team's Factions, best first; none if it is a Faction."""
        members: Sequence[Figures] = self.figures.get("members", ())
        return members

    @property
    def title(self) -> str:
        names = [member["name"] for member in self.members]
        return str(self.figures["name"]) + (f" ({listed(names)})" if names else "")


def amount(figures: Figures, name: str) -> Decimal:
    if name.startswith(BY_COUNTER):
        return Decimal(figures.get("counters", {}).get(name.removeprefix(BY_COUNTER), 0))
    return Decimal(str(figures[name]))


def shown(figures: Figures, name: str) -> str:
    return (inches if name in IN_INCHES else figure)(amount(figures, name))


def columns(campaign: Campaign) -> dict[str, str]:
    """The figures that standings show, with their labels. Victories show only while they decide."""
    hidden = {Ranking.VICTORIES.value} - {campaign.ranking}
    return {name: label for name, label in campaign.rankings.items() if name not in hidden}


def deciders(by: str) -> list[str]:
    return [by, *(each.value for each in TIE_BREAKS if each != by)]


def explained(campaign: Campaign, rows: Iterable[Figures]) -> str:
    first, *rest = map(campaign.rankings.get, deciders(campaign.ranking))
    sums = " A team counts all its Factions together." if any(row.get("team") for row in rows) else ""
    return f"Ranked by {first}; ties go by {', then '.join(map(str, rest))}.{sums}"


def is_ranked(figures: Figures) -> bool:
    """S5, F3. Rounds that were kept before there were non-player Factions say nothing of them."""
    return figures["status"] != Status.RETIRED and not figures.get("npc")


def status_of(figures: Figures) -> str:
    """Its status as a table gives it: a present Faction may be "non-player" instead."""
    return "non-player" if figures["status"] == Status.PRESENT and figures.get("npc") else figures["status"]


def contenders(rows: Iterable[Figures], by: str) -> list[Placed]:
    """X2: the teams, and the Factions that are in none.

    Best first. Those level on every decider share a place; the unranked come last.
    """
    names = deciders(by)

    def score(row: Figures) -> list[Decimal]:
        return [amount(row, name) for name in names]

    teams: dict[str, list[Figures]] = defaultdict(list)
    alone: list[Figures] = []
    unranked: list[Figures] = []
    for row in sorted(rows, key=score, reverse=True):
        if not is_ranked(row):
            unranked.append(row)
        elif row.get("team"):
            teams[row["team"]].append(row)
        else:
            alone.append(row)
    sums = [_summed(*team) for team in teams.items()]
    order = sorted(sums + alone, key=score, reverse=True) if sums else alone
    scores = list(map(score, order))
    return [
        Placed(scores.index(own) + 1, row, scores.count(own) > 1)
        for own, row in zip(scores, order, strict=True)
    ] + [Placed(None, row) for row in unranked]


def _summed(team: str, members: list[Figures]) -> Figures:
    counters = sum((Counter(row.get("counters", {})) for row in members), Counter[str]())
    sums = {name: sum(amount(row, name) for row in members) for name in Ranking.values}
    return {"name": team, "status": Status.PRESENT, "members": members, "counters": counters, **sums}


def ranked(rows: Iterable[Figures], by: str) -> list[Placed]:
    """The Factions, best first. One that is in a team has its team's place."""
    order = contenders(rows, by)
    return [Placed(each.place, row, each.shared) for each in order for row in each.members or [each.figures]]


def verdict(rows: Iterable[Figures], campaign: Campaign, *, foretold: bool = False) -> str:
    """Who won, and by what; or, if `foretold`, who would."""
    by = campaign.ranking
    order = [each for each in contenders(rows, by) if each.place]
    if not order:
        return "No Faction is left to win."
    best, winners = order[0].figures, [each.title for each in order if each.place == 1]
    score = score_told(campaign, amount(best, by))
    if len(winners) > 1:
        return f"{listed(winners)} {'would share' if foretold else 'shared'} the victory, each with {score}."
    edge = ""
    if order[1:] and amount(second := order[1].figures, by) == amount(best, by):
        decider = next(name for name in deciders(by) if amount(best, name) != amount(second, name))
        edge = f", ahead of {second['name']} on {campaign.rankings[decider]}"
    return f"{winners[0]} {'would win' if foretold else 'won'}, with {score}{edge}."


def score_told(campaign: Campaign, score: Decimal) -> str:
    """A figure of the ranking, as a sentence says it."""
    number, one = figure(score), score == 1
    return {
        "ground": f"{number} Battlefield{'' if one else 's'}",
        "victories": f"{number} {'victory' if one else 'victories'}",
        "army": f"an Army worth {inches(score)}",
        "budget": f"a Budget of {inches(score)}",
        "alert": f"Alert {number}",
    }.get(campaign.ranking, f"{number} {campaign.ranking_label}")


def goal_told(campaign: Campaign) -> str:
    """G3: when the campaign will end; blank if it has no goal."""
    if not (goal := campaign.goal):
        return ""
    ends = []
    if goal["at_least"] is not None:
        ends.append(f"when somebody finishes a round with {score_told(campaign, Decimal(goal['at_least']))}")
    if goal["last_round"] is not None:
        ends.append(f"after round {max(goal['last_round'], campaign.round)}")
    return f"The campaign ends {', or else '.join(ends)}."
