"""G2, G3, X2: the pages on which a GM sets the counters, the goal and the teams."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.commands.grants import SetCounterFields
from campaign.commands.ranking import SetGoalFields, SetRankingFields
from campaign.core.ranking import goal_told
from campaign.core.standings import goal_reached
from campaign.gm.views.base import desk_page, not_now
from factions.counters import MOST_COUNTERS, counters
from factions.selectors import factions, unretired_factions
from ledger.books import Books
from ledger.fields import read
from ledger.snapshots import plain
from ledger.views.forms import PlainForm, command_form
from ledger.views.merging import merging
from ledger.views.pages import gm_page
from ledger.views.parsing import parse_form
from ledger.views.submitting import entry_for, submit
from playbook.names import likeness
from playbook.refusal import invalid

COUNTER_LABELS = {"name": "Name", "per_round": "Each round", "per_victory": "Each victory"}
GOAL_LABELS = {"at_least": "Figure to reach", "last_round": "Last round"}


def _read_counter(request: HttpRequest, books: Books) -> tuple[str, dict[str, Any]]:
    """Two GMs may each add Renown from a page that did not show the other's."""
    typed = parse_form(SetCounterFields, request.POST)
    if not typed.get("counter") and not entry_for(request, books):
        for each in counters(books.campaign):
            if likeness(each.name) == likeness(typed.get("name") or ""):
                raise invalid(f"There is a counter called {each.name} already.", "name")
    return "set-counter", typed


@gm_page
@merging
def counters_page(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(request, books, **{"set-counter": lambda _: _read_counter(request, books)})
    if attempt.done:
        return redirect(request.path)

    def form(name: str, initial: dict[str, Any]) -> forms.Form:
        return command_form(
            attempt, name, SetCounterFields, COUNTER_LABELS, initial=initial, labels=COUNTER_LABELS
        )

    defined = [(each, f"counter-{each.key}") for each in counters(books.campaign)]
    context = {
        "counters": [(each, name, form(name, each._asdict())) for each, name in defined],
        "new": form("set-counter", {}) if len(defined) < MOST_COUNTERS else None,
        "obstacle": not_now(books, "set-counter"),
    }
    return desk_page(request, books, "gm/counters.html", context, attempt)


def _read_goal(books: Books, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    typed = parse_form(SetGoalFields, posted)
    goal = plain(read(SetGoalFields, {name: typed.get(name) for name in GOAL_LABELS}))
    ranking = {"ranking": posted.get("ranking", "")}
    if ranking["ranking"] == books.campaign.ranking:
        return "set-goal", goal
    if not (any(goal.values()) or books.campaign.goal):
        return "set-ranking", ranking
    steps = [{"type": "set-ranking", **ranking}, {"type": "set-goal", **goal}]
    # The ranking's sentence tells the goal that it finds, so it must not find the old one.
    return "batch", {"commands": steps[::-1] if books.campaign.goal else steps}


@gm_page
@merging
def goal(request: HttpRequest, books: Books) -> HttpResponse:
    campaign = books.campaign
    attempt = submit(request, books, goal=lambda posted: _read_goal(books, posted))
    if attempt.done:
        return redirect(request.path)
    context = {
        "ranking": command_form(
            attempt,
            "goal",
            SetRankingFields,
            ["ranking"],
            initial={"ranking": campaign.ranking},
            choices={"ranking": campaign.rankings.items()},
            labels={"ranking": "Rank by"},
        ),
        "form": command_form(
            attempt, "goal", SetGoalFields, GOAL_LABELS, initial=campaign.goal, labels=GOAL_LABELS
        ),
        "told": goal_told(campaign),
        "reached": goal_reached(books),
        "obstacle": not_now(books, "set-goal"),
    }
    return desk_page(request, books, "gm/goal.html", context, attempt)


def _read_teams(books: Books, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    teams: dict[str, dict[str, Any]] = {}
    for faction in factions(books):
        if not faction.retired and (name := posted.get(f"team.{faction.key}", faction.team).strip()):
            teams.setdefault(likeness(name), {"name": name, "factions": []})["factions"].append(faction.key)
    return "set-teams", {"teams": list(teams.values())}


@gm_page
@merging
def teams(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(request, books, teams=lambda posted: _read_teams(books, posted))
    if attempt.done:
        return redirect(request.path)
    form, everyone = PlainForm(attempt.posted or None), unretired_factions(books)
    for faction in everyone:
        box = forms.CharField(
            max_length=80, widget=forms.TextInput({"list": "teams", "placeholder": "No team"})
        )
        form.add(f"team.{faction.key}", faction.name, box).initial = faction.team
    context = {
        "boxes": list(zip(everyone, form, strict=True)),
        "names": sorted({each.team for each in everyone if each.team}) or ["Allies", "Rebels"],
        "obstacle": not_now(books, "set-teams"),
    }
    return desk_page(request, books, "gm/teams.html", context, attempt)
