"""Changing the name, notes, crest or stat card of something of one's own."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.core.heraldry import heraldry
from campaign.core.unit_rows import UnitCount, for_each_unit, row_of
from factions.commands.editing import EditFields, owner_of
from factions.models import Battlefield, Faction, Loot, Unit
from factions.seating import may_act_for
from factions.stat_cards import cards_of
from ledger.batch import MOST_COMMANDS
from ledger.books import Books
from ledger.views.forms import command_form
from ledger.views.merging import merging, only_changes
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import submit
from playbook.names import by_name
from playbook.refusal import Refusal

Thing = Faction | Battlefield | Unit | Loot
KINDS: dict[str, type[Thing]] = {"faction": Faction, "battlefield": Battlefield, "unit": Unit, "loot": Loot}
HINTS = {
    "faction": "Who they are, and what they fight for.",
    "battlefield": "How it is laid out, so that it can be built again. Markdown works, and the next briefing shows it.",
    "unit": "How to spot it on the table.",
    "loot": "What it does, and what it looks like.",
}


def _shown_at(books: Books, thing: Thing) -> str:
    place = thing if isinstance(thing, Battlefield) else thing.at if isinstance(thing, Loot) else None
    if place:
        return reverse("battlefield", args=[books.campaign.slug, place.key])
    return reverse("faction", args=[books.campaign.slug, getattr(owner_of(thing), "key", "")])


def _card_choices(books: Books, unit: Unit) -> list[tuple[str, str]]:
    """Its Faction's cards, and any other that it came with."""
    cards = dict.fromkeys(filter(None, [*cards_of(books, unit.faction), unit.stat_card]))
    return [(card.key, card.name) for card in by_name(cards)]


@campaign_page
@merging
def edit(request: HttpRequest, books: Books, kind: str, key: str) -> HttpResponse:
    if kind not in KINDS:
        raise Refusal("not-found", "Only a Faction, a Battlefield, a unit or a loot item can be edited.")
    thing: Thing = row_or_404(books, KINDS[kind], key)
    if getattr(thing, "gone", ""):
        raise Refusal("not-found", f"{thing} is no longer in this campaign.")
    if not may_act_for(books, owner_of(thing)):
        raise Refusal("forbidden", f"{thing} does not belong to a Faction that you play.")
    back = _shown_at(books, thing)
    attempt = submit(
        request, books, "edit", edit_units=lambda _: for_each_unit("edit")(only_changes(request))
    )
    if attempt.done:
        return redirect(back)
    initial: dict[str, Any] = {"name": thing.name, "notes": thing.notes}
    choices = {}
    if isinstance(thing, Battlefield) and thing.production:
        initial["facilities"] = thing.facilities
    if isinstance(thing, Unit) and (cards := _card_choices(books, thing)):
        initial["stat_card"], choices["stat_card"] = thing.stat_card, [("", "No card"), *cards]
    context: dict[str, Any] = {
        "tab": "battlefields" if kind == "battlefield" else "factions",
        "kind": kind,
        "thing": thing,
        "back": back,
        "form": command_form(
            attempt,
            "edit",
            EditFields,
            initial,
            initial=initial,
            choices=choices,
            hints={
                "facilities": "One name to a line, such as “Sawmill”. The briefing lists them.",
                "notes": HINTS[kind],
            },
        ),
    }
    if isinstance(thing, Unit):
        row = row_of(books, thing)
        context["pick"] = UnitCount(row, attempt.posted.get("count", min(row.count, MOST_COMMANDS)))
    if isinstance(thing, Faction):
        context["heraldry"] = heraldry(books, thing, attempt.posted)
    return page(request, books, "core/edit.html", context, attempt)
