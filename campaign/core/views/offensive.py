"""Picking what to do with an Offensive."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.commands.base import check_free
from campaign.commands.offensives import DeclareOffensiveFields
from campaign.core import targets
from factions.models import Faction
from factions.selectors import LikeUnits
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.views.finding import Found, find
from ledger.views.forms import command_form
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt, submit
from playbook.refusal import objection

TARGETS_A_PAGE = 12
LABELS = {
    "place": "Where to?",
    "prize": "For what prize?",
    "defender": "Who guards it?",
    "prisoner": "For whom?",
    "shipment": "It is their shipment",
}
HINTS = {
    "place": "Make a place up, such as “the Sunken Temple”.",
    "prize": "Such as “the Sun Blade”.",
    "shipment": "For a prize that a Faction guards. Take it, and they lose its value from their Budget too.",
}


@campaign_page
def offensive(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    faction, slug = row_or_404(books, Faction, key), books.campaign.slug
    attempt = submit(request, books, "declare-offensive", "pass-offensive")
    if attempt.entry:
        created = attempt.entry.created
        return redirect("battle", slug, created[0]) if created else redirect(books.campaign)
    may_pass = faction.holds_offensive and COMMANDS["pass-offensive"].is_open(books, faction=key)
    engaged = objection(check_free, books, faction, "faction")
    context = {
        "tab": "campaign",
        "faction": faction,
        "may_pass": may_pass,
        "may_declare": may_pass and not engaged,
        "engaged": engaged,
        "found": _targets(request, books, faction),
        **_quests(books, faction, attempt),
    }
    return page(request, books, "core/offensive.html", context, attempt)


def _targets(request: HttpRequest, books: Books, faction: Faction) -> Found[targets.Target]:
    """One page of targets: the one picked on the map, those that a search finds, or else all."""
    picked = request.GET.get("target")
    return find(
        request,
        targets.targets(books, faction),
        lambda each: " ".join(
            [each.battlefield.label, str(each.battlefield.owner or "unclaimed"), *map(str, each.loot)]
        ),
        TARGETS_A_PAGE,
        keep=lambda each: not picked or each.battlefield.key == picked,
    )


def _quests(books: Books, faction: Faction, attempt: Attempt) -> dict[str, Any]:
    rivals = [(rival.key, rival.name) for rival in targets.free_rivals(books, faction)]
    prisoners = [(like.first.key, _prisoner(like)) for like in targets.prisoners_to_seek(books, faction)]
    choices = {"defender": [("", "Locals"), *rivals], "prisoner": prisoners}
    quests = {}
    for form, sought in (("quest", ["prize", "defender", "shipment"]), ("rescue", ["prisoner"])):
        names = ["place", *sought]
        quests[form] = shown = command_form(
            attempt, form, DeclareOffensiveFields, names, choices=choices, labels=LABELS, hints=HINTS
        )
        for name in names[:2]:
            shown.fields[name].required = True
    return {
        "levels": targets.quest_levels(books, faction),
        "quest": quests["quest"],
        "rescue": quests["rescue"] if prisoners else None,
    }


def _prisoner(like: LikeUnits) -> str:
    unit = like.first
    jailer = unit.held_at.owner if unit.held_at else None
    return f"{unit} of {unit.faction}, held by {jailer}"
