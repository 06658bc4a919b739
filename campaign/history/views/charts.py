"""The standings as they are now, and the charts of how they came about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.core.ranking import (
    Figures,
    Placed,
    amount,
    columns,
    contenders,
    explained,
    goal_told,
    ranked,
    shown,
    verdict,
)
from campaign.core.standings import faction_figures
from campaign.history import trends
from factions.models import Faction
from factions.selectors import factions
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase
from ledger.ui import charts
from ledger.ui.charts.lines import MOST_LINES
from ledger.ui.charts.ring import MOST_NAMED
from ledger.views.merging import merging
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import submit
from playbook.refusal import Refusal, invalid


@dataclass(frozen=True)
class Scope:
    """Which Factions and rounds the charts show."""

    factions: list[Faction]
    first: int
    last: int


@campaign_page
@merging
def standings(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(request, books, "set-ranking")
    if attempt.done:
        return redirect(request.get_full_path())
    campaign, by = books.campaign, books.campaign.ranking
    now = [each.figures for each in ranked(faction_figures(books), by)]
    keyed = {each.key: each for each in factions(books)}
    everyone = [keyed[row["key"]] for row in now]
    scope, fault = Scope(everyone[:MOST_LINES], campaign.founding_round, campaign.round), None
    try:
        scope = _asked(request.GET, everyone, scope)
    except Refusal as refusal:
        fault = refusal
    rounds = trends.by_round(books, trends.spaced(scope.first, scope.last), now)
    leaders = [each for each in contenders(now, by) if each.place][:MOST_LINES]
    # A team takes the colour of its best Faction.
    colours = [keyed[(each.members or [each.figures])[0]["key"]].colour for each in leaders]
    bars = [
        charts.Bar(each.figures["name"], amount(each.figures, by), colour, shown(each.figures, by))
        for each, colour in zip(leaders, colours, strict=True)
    ]
    lines = [(each.key, each.name, each.colour) for each in scope.factions]
    drawn = [_chart(figure, label, lines, rounds) for figure, label in columns(campaign).items()]
    if any(each.members for each in leaders):
        lines = [
            (_line_of(each), each.figures["name"], colour)
            for each, colour in zip(leaders, colours, strict=True)
        ]
        sums = {
            round: {_line_of(each): each.figures for each in contenders(rows.values(), by)}
            for round, rows in rounds.items()
        }
        drawn.insert(0, _chart(by, f"{campaign.ranking_label}, by team", lines, sums) | {"id": "teams"})
    context = {
        **standings_table(books, now),
        **_fights(books, scope, everyone),
        "tab": "campaign",
        "verdict": verdict(now, campaign) if campaign.phase == Phase.ENDED else "",
        "goal": "" if campaign.phase == Phase.ENDED else goal_told(campaign),
        "may_rank": COMMANDS["set-ranking"].is_open(books),
        "bars": charts.bars(f"The leaders by {campaign.ranking_label}", bars),
        "everyone": everyone,
        "scope": scope,
        "picked": request.GET.getlist("faction") or [each.key for each in scope.factions],
        "fault": fault,
        "most_lines": MOST_LINES,
        "sampled": len(rounds) if scope.last - scope.first >= trends.MOST_ROUNDS else 0,
        "charts": drawn,
    }
    answer = page(request, books, "history/charts/standings.html", context, attempt)
    if fault:
        answer.status_code = fault.status
    return answer


def _line_of(contender: Placed) -> str:
    """What a team or a Faction is known by from round to round. No key has a space."""
    return f"team {contender.figures['name']}" if contender.members else str(contender.figures["key"])


def standings_table(books: Books, figures: Sequence[Figures]) -> dict[str, Any]:
    """What `history/charts/table.html` needs. A team's sums come before its Factions."""
    campaign, keyed = books.campaign, {each.key: each for each in factions(books)}
    labels = columns(campaign)

    def row(each: Figures, place: str) -> dict[str, Any]:
        cells = [(name, label, shown(each, name)) for name, label in labels.items()]
        return {**each, "place": place, "faction": keyed.get(each.get("key", "")), "cells": cells}

    rows = []
    for each in contenders(figures, campaign.ranking):
        rows += [row(each.figures, each.label or "–"), *(row(member, "") for member in each.members)]
    return {"rows": rows, "figures": labels.items(), "explained": explained(campaign, figures)}


def _asked(query: QueryDict, everyone: list[Faction], usual: Scope) -> Scope:
    keys = set(query.getlist("faction"))
    chosen = [each for each in everyone if each.key in keys]
    if len(chosen) < len(keys):
        raise invalid("This campaign has no such Faction. Tick those that you want.")
    if len(chosen) > MOST_LINES:
        raise invalid(f"A chart holds {MOST_LINES} Factions, and you ticked {len(chosen)}.")
    return Scope(chosen or usual.factions, *rounds_asked(query, usual.first, usual.last))


def rounds_asked(query: QueryDict, earliest: int, latest: int) -> tuple[int, int]:
    def round(name: str, usual: int) -> int:
        typed = query.get(name, "").strip() or str(usual)
        if not re.fullmatch("[0-9]{1,9}", typed) or not earliest <= int(typed) <= latest:
            raise invalid(f"The {name} round must be a whole number from {earliest} to {latest}.")
        return int(typed)

    first, last = round("first", earliest), round("last", latest)
    if first > last:
        raise invalid(f"Round {first} comes after round {last}: put the earlier one first.")
    return first, last


def _chart(
    figure: str, label: str, lines: list[tuple[str, str, str]], rounds: dict[int, dict[str, Figures]]
) -> dict[str, Any]:
    """`lines` has each one's key in a round's rows, its name and its colour."""
    series = [
        charts.Series(
            name, {round: amount(rows[key], figure) for round, rows in rounds.items() if key in rows}, colour
        )
        for key, name, colour in lines
    ]
    table = [
        (round, [shown(rows[key], figure) if key in rows else "" for key, *_ in lines])
        for round, rows in rounds.items()
    ]
    drawn = charts.lines(
        f"{label} by round. The figures are in the table that follows.", series, across="Round"
    )
    return {
        "id": figure.replace(":", "-"),
        "label": label,
        "names": [name for _, name, _ in lines],
        "drawn": drawn,
        "key": charts.key_of_lines(series),
        "table": table,
    }


def _fights(books: Books, scope: Scope, everyone: list[Faction]) -> dict[str, Any]:
    """The chosen Factions and all whom they have fought, in the standings' order."""
    pairs = [
        pair
        for pair in trends.rivalries(books, scope.first, scope.last)
        if pair.one in scope.factions or pair.other in scope.factions
    ]
    met = {*scope.factions, *(pair.one for pair in pairs), *(pair.other for pair in pairs)}
    seated = [each for each in everyone if each in met]
    # Too many to name on the ring are numbered, with a key.
    numbered = len(seated) > MOST_NAMED
    nodes = [
        charts.Node(each.name, str(number) if numbered else "", each.colour)
        for number, each in enumerate(seated, 1)
    ]
    ties = [charts.Tie(seated.index(pair.one), seated.index(pair.other), pair.battles) for pair in pairs]
    label = "Who has fought whom. The figures are in the table that follows."
    return {
        "rivalries": pairs,
        "numbered": seated if numbered else [],
        "ring": charts.ring(label, nodes, ties),
    }
