"""The guided set-up: from an empty campaign to its first round."""

from collections import defaultdict
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.commands.rounds import StartCampaignFields, check_enough_factions
from campaign.commands.settings import ChangeSettingsFields
from campaign.core.own_prices import prices_form
from campaign.core.standings import Standing, next_for_the_offensive, standings
from factions.colours import PALETTE, next_colour
from factions.commands.founding import FoundFactionFields
from factions.models import Battlefield, Seat
from factions.seating import my_factions
from factions.selectors import factions, player_factions
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase
from ledger.views.forms import command_form
from ledger.views.merging import merging
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, submit
from playbook.names import public_name
from playbook.refusal import objection
from playbook.words import listed

STEPS = {
    "rules": "House rules",
    "factions": "Factions",
    "armies": "Armies",
    "players": "Players",
    "ground": "Battlefields",
    "start": "Start",
}
# The step that shows each command's form, and the one that follows when it is done.
FORMS = {
    "change-settings": ("rules", "factions"),
    "found-faction": ("factions", "factions"),
    "remove-faction": ("factions", "factions"),
    "add-battlefield": ("ground", "ground"),
    "start-campaign": ("start", "start"),
}
HOUSE_RULES = {
    "start_budget": ("Starting Budget (Ü)", "A minifig costs 1Ü."),
    "start_alert": ("Starting Alert", "Alert 1 sends minifigs; more lets bigger things march."),
    "base_income": ("Income each round (Ü)", "Working Facilities add to it."),
    "offensives_per_round": ("Offensives each round", "One for each table that you play on."),
}


@dataclass(frozen=True)
class Step:
    name: str
    label: str
    done: bool


@campaign_page
@merging
def setup(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(request, books, *FORMS)
    shown_in, leads_to = FORMS.get(attempt.posted.get("command", ""), (request.GET.get("step", ""), ""))
    if books.campaign.phase != Phase.SETUP or (attempt.entry and attempt.entry.type == "start-campaign"):
        if attempt.refusal and attempt.refusal.code == "forbidden":
            raise attempt.refusal
        if attempt.refusal:
            messages.error(request, attempt.refusal.message)
        return redirect(books.campaign)
    if attempt.done:
        return redirect(f"{request.path}?step={leads_to}")
    rows = standings(books)
    if not books.caller.is_gm:
        context = {"tab": "campaign", "standings": rows, "mine": my_factions(books)}
        return page(request, books, "core/setup/waiting.html", context, attempt)
    return _guide(request, books, attempt, rows, shown_in)


def _guide(
    request: HttpRequest, books: Books, attempt: Attempt, rows: list[Standing], step: str
) -> HttpResponse:
    players: dict[int, list[str]] = defaultdict(list)
    seats = Seat.objects.filter(member__campaign=books.campaign).order_by("pk")
    for faction_id, username in seats.values_list("faction_id", "member__user__username"):
        players[faction_id].append(public_name(username))
    too_few = objection(check_enough_factions, books)
    unarmed = [row.faction.name for row in rows if not row.units]
    unplayed = [row.faction.name for row in rows if not (players[row.faction.pk] or row.faction.npc)]
    places = books.find(Battlefield)
    done = {
        "rules": books.campaign.revision > 0,
        "factions": not too_few,
        "armies": bool(rows) and not unarmed,
        "players": bool(rows) and not unplayed,
        "ground": any(not place.is_headquarters for place in places),
    }
    if step not in STEPS:
        step = next((name for name in ("rules", "factions", "armies") if not done[name]), "start")
    steps = [Step(name, label, done.get(name, False)) for name, label in STEPS.items()]
    colour = next_colour([row.faction.colour for row in rows])
    context = {
        "tab": "campaign",
        "step": step,
        "steps": steps,
        "following": next(iter(steps[list(STEPS).index(step) + 1 :]), None),
        "form": _form(books, attempt, step),
        "prices": step == "rules"
        and prices_form(attempt, "change-settings", ChangeSettingsFields, books.settings),
        "standings": rows,
        "mine": my_factions(books),
        "seating": [(row.faction, players[row.faction.pk]) for row in rows],
        "battlefields": places,
        "palette": PALETTE.items(),
        "colour": attempt.posted.get("colour", colour),
        "too_few": too_few,
        "unarmed": unarmed and listed(unarmed),
        "unplayed": unplayed and listed(unplayed),
        "next_up": next_for_the_offensive(books),
    }
    return page(request, books, f"core/setup/{step}.html", context, attempt)


def _form(books: Books, attempt: Attempt, step: str) -> forms.Form | None:
    if step == "rules":
        rules = {f"settings.{name}": name for name in HOUSE_RULES}
        return command_form(
            attempt,
            "change-settings",
            ChangeSettingsFields,
            rules,
            initial={path: getattr(books.settings, name) for path, name in rules.items()},
            labels={path: HOUSE_RULES[name][0] for path, name in rules.items()},
            hints={path: HOUSE_RULES[name][1] for path, name in rules.items()},
        )
    if step == "factions":
        hints = {"name": "Such as “Lion Knights”.", "headquarters": "Its home, such as “Lion Keep”."}
        return command_form(attempt, "found-faction", FoundFactionFields, hints, hints=hints)
    if step == "ground":
        owners = [("", "Nobody"), *((faction.key, faction.name) for faction in factions(books))]
        names = ["name", "owner", "production", "fortification"]
        fields = COMMANDS["add-battlefield"].fields
        return command_form(attempt, "add-battlefield", fields, names, choices={"owner": owners})
    if step == "start":
        first = [("", "The first in order"), *((each.key, each.name) for each in player_factions(books))]
        labels = {"round": "Start at round", "offensive": "Whose turn is it?"}
        return command_form(
            attempt,
            "start-campaign",
            StartCampaignFields,
            labels,
            initial={"round": 1},
            choices={"offensive": first},
            labels=labels,
        )
    return None
