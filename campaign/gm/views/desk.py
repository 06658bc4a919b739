"""The GM's desk: the rarer tools, which Tonight folds beneath itself."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from battles.selectors import open_battles
from campaign.commands.roster import AddBattlefieldFields
from campaign.core.ranking import verdict
from campaign.core.standings import faction_figures
from campaign.gm.views.base import desk_page, not_now
from factions.models import Faction
from factions.selectors import battlefields_of, factions
from ledger import gateway
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.undo import regret
from ledger.views.forms import command_form
from ledger.views.pages import gm_page, row_or_404
from ledger.views.submitting import Attempt, submit
from playbook.refusal import Refusal

DESK_COMMANDS = ("add-battlefield", "set-away", "set-npc", "reopen-muster")


@dataclass(frozen=True)
class Place:
    """A Faction in the order, with the two Factions as a step up or down would leave them."""

    faction: Faction
    up: str
    down: str


def _places(everyone: list[Faction]) -> list[Place]:
    keys = [faction.key for faction in everyone]

    def swapped(first: int) -> str:
        if not 0 <= first < len(keys) - 1:
            return ""
        return f"{keys[first + 1]} {keys[first]}"

    return [Place(faction, swapped(index - 1), swapped(index)) for index, faction in enumerate(everyone)]


def read_order(books: Books, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    """The Factions that the form names share out their places, and the rest stay where they now are."""
    named, keys = posted.get("order", "").split(), [faction.key for faction in factions(books)]
    if len(set(named) & set(keys)) == len(named):
        moved = iter(named)
        named = [next(moved) if key in named else key for key in keys]
    return "set-order", {"factions": named, "expected_revision": books.campaign.revision}


def desk_tools(books: Books, attempt: Attempt) -> dict[str, Any]:
    """What `gm/desk.html` needs."""
    everyone = factions(books)
    owners = [("", "Unclaimed"), *((each.key, each.name) for each in everyone if not each.retired)]
    return {
        "places": _places(everyone),
        "battlefield_form": command_form(
            attempt,
            "add-battlefield",
            AddBattlefieldFields,
            ["name", "owner", "production", "fortification"],
            choices={"owner": owners},
        ),
        "regret": regret(books),
        "reopenable": [
            battle
            for battle in open_battles(books)
            if COMMANDS["reopen-muster"].is_open(books, battle=battle.key)
        ],
        "no_founding": not_now(books, "found-faction"),
        "no_order": not_now(books, "set-order"),
        "no_leaving": not_now(books, "set-away"),
        "no_battlefield": not_now(books, "add-battlefield"),
        "no_npc": not_now(books, "set-npc"),
        "no_ending": not_now(books, "end-campaign"),
    }


@gm_page
def retire(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    faction = row_or_404(books, Faction, key)
    attempt = submit(request, books, retire=lambda _: ("retire-faction", {"faction": key}))
    if attempt.done:
        return redirect("settings", books.campaign.slug)
    context: dict[str, Any] = {"faction": faction, "battlefields": battlefields_of(books, faction)}
    try:
        trial = gateway.rehearse(books, "retire-faction", {"faction": key}, with_work=True)
        context["foretold"] = trial.summary
    except Refusal as refusal:
        context["obstacle"] = refusal
    return desk_page(request, books, "gm/retire.html", context, attempt)


@gm_page
def end(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(request, books, "end-campaign")
    if attempt.done:
        return redirect("campaign", books.campaign.slug)
    context = {
        "obstacle": not_now(books, "end-campaign"),
        "verdict": verdict(faction_figures(books), books.campaign, foretold=True),
    }
    return desk_page(request, books, "gm/end.html", context, attempt)
