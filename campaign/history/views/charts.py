"""The standings as they are now, and the charts of how they came about."""

import re
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.core.ranking import Figures, Placed, amount, explained, is_ranked, ranked, shown, verdict
from campaign.core.standings import faction_figures
from campaign.history import trends
from factions.models import Faction
from factions.selectors import factions
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase, Ranking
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
    order = ranked(faction_figures(books), by)
    now = [each.figures for each in order]
    keyed = {each.key: each for each in factions(books)}
    everyone = [keyed[row["key"]] for row in now]
    scope, fault = Scope(everyone[:MOST_LINES], campaign.founding_round, campaign.round), None
    try:
        scope = _asked(request.GET, everyone, scope)
    except Refusal as refusal:
        fault = refusal
    rounds = trends.by_round(books, trends.spaced(scope.first, scope.last), now)
    bars = [
        charts.Bar(each.name, amount(row, by), each.colour, shown(row, by))
        for each, row in zip(everyone[:MOST_LINES], now, strict=False)
        if is_ranked(row)
    ]
    context = {
        **standings_table(books, order),
        **_fights(books, scope, everyone),
        "tab": "campaign",
        "verdict": verdict(now, by) if campaign.phase == Phase.ENDED else "",
        "may_rank": COMMANDS["set-ranking"].is_open(books),
        "bars": charts.bars(f"The leaders by {Ranking(by).label}", bars),
        "everyone": everyone,
        "scope": scope,
        "picked": request.GET.getlist("faction") or [each.key for each in scope.factions],
        "fault": fault,
        "most_lines": MOST_LINES,
        "sampled": len(rounds) if scope.last - scope.first >= trends.MOST_ROUNDS else 0,
        "charts": [_chart(figure, scope, rounds) for figure in Ranking],
    }
    answer = page(request, books, "history/charts/standings.html", context, attempt)
    answer.status_code = fault.status if fault else answer.status_code
    return answer


def standings_table(books: Books, order: list[Placed]) -> dict[str, Any]:
    """What `history/charts/table.html` needs."""
    keyed, by = {each.key: each for each in factions(books)}, books.campaign.ranking
    rows = [
        {
            **each.figures,
            "place": each.label,
            "faction": keyed.get(each.figures["key"]),
            "cells": [(figure, shown(each.figures, figure)) for figure in Ranking],
        }
        for each in order
    ]
    return {"rows": rows, "figures": list(Ranking), "explained": explained(by)}


def _asked(query: QueryDict, everyone: list[Faction], usual: Scope) -> Scope:
    keys = set(query.getlist("faction"))
    chosen = [each for each in everyone if each.key in keys]
    if len(chosen) < len(keys):
        raise invalid("This campaign has no such Faction. Tick those that you want.")
    if len(chosen) > MOST_LINES:
        raise invalid(f"A chart holds {MOST_LINES} Factions, and you ticked {len(chosen)}.")
    first, last = (
        _round(query, "first", usual.first, usual),
        _round(query, "last", usual.last, usual),
    )
    if first > last:
        raise invalid(f"Round {first} comes after round {last}: put the earlier one first.")
    return Scope(chosen or usual.factions, first, last)


def _round(query: QueryDict, name: str, usual: int, whole: Scope) -> int:
    typed = query.get(name, "").strip() or str(usual)
    if not re.fullmatch("[0-9]{1,9}", typed) or not whole.first <= int(typed) <= whole.last:
        raise invalid(f"The {name} round must be a whole number from {whole.first} to {whole.last}.")
    return int(typed)


def _chart(figure: Ranking, scope: Scope, rounds: dict[int, dict[str, Figures]]) -> dict[str, Any]:
    lines = [
        charts.Series(
            each.name,
            {round: amount(rows[each.key], figure) for round, rows in rounds.items() if each.key in rows},
            each.colour,
        )
        for each in scope.factions
    ]
    table = [
        (round, [shown(rows[each.key], figure) if each.key in rows else "" for each in scope.factions])
        for round, rows in rounds.items()
    ]
    label = f"{figure.label} by round. The figures are in the table that follows."
    drawn = charts.lines(label, lines, across="Round")
    return {"figure": figure, "drawn": drawn, "key": charts.key_of_lines(lines), "table": table}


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
