"""S7: the page on which a GM sets one thing's figures."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.commands.rulings import FIGURES, Figures, RulingFields, figures_of
from campaign.gm.views.base import desk_page
from factions.models import Battlefield, Faction, Loot, Unit
from factions.selectors import battlefields_of, factions, place_options
from ledger import gateway
from ledger.books import Books
from ledger.views.forms import Options, command_form
from ledger.views.merging import merging, only_changes
from ledger.views.pages import gm_page, row_or_404
from ledger.views.parsing import parse_form
from ledger.views.submitting import submit
from playbook.refusal import Refusal, invalid, objection

Thing = Faction | Battlefield | Unit | Loot
KINDS: dict[str, type[Any]] = {"faction": Faction, "battlefield": Battlefield, "unit": Unit, "loot": Loot}
# Setting this figure to what it is already shows whether any ruling on the thing could be given.
HARMLESS = {"faction": "alert", "battlefield": "fortification", "unit": "size", "loot": "lost"}
LABELS = {
    "budget": "Budget, in Ü",
    "disrupted": "Disrupted Facilities",
    "value": "Value, in Ü",
    "defeated": "Defeated, and must be revived",
    "held_at": "Held prisoner at",
    "at": "Kept at",
    "reason": "Why?",
}


def choices_for(books: Books, thing: Thing) -> dict[str, Options]:
    def named(rows: list[Any]) -> list[tuple[str, str]]:
        return [(row.key, row.name) for row in rows]

    if isinstance(thing, Faction):
        return {"headquarters": place_options(battlefields_of(books, thing)) or [("", "None")]}
    owner = figures_of(thing).get("owner")
    owners = named([faction for faction in factions(books) if not faction.retired or faction == owner])
    places = place_options(books.find(Battlefield))
    return {
        "owner": owners if isinstance(thing, Unit) else [("", "Unclaimed"), *owners],
        "held_at": [("", "Nowhere: it is free"), *places],
        "at": [("", "Nowhere: its owner carries it"), *places],
    }


def _read_changes(kind: str, key: str, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    given = parse_form(RulingFields, posted)
    changed = {name: given[name] for name in FIGURES[kind] if name in given}
    if not changed:
        raise invalid("Every figure is as it was. Change at least one to make a ruling.", rule="S7")
    return "ruling", {kind: key, "reason": posted.get("reason", ""), **changed}


def obstacle_to(books: Books, kind: str, key: str, figures: Figures) -> Refusal | None:
    harmless = {kind: key, "reason": "?", HARMLESS[kind]: figures[HARMLESS[kind]]}
    return objection(gateway.rehearse, books, "ruling", harmless)


@gm_page
@merging
def ruling(request: HttpRequest, books: Books, kind: str, key: str) -> HttpResponse:
    if kind not in KINDS:
        raise Refusal("not-found", "A ruling is on a Faction, a Battlefield, a unit or a loot item.")
    thing = row_or_404(books, KINDS[kind], key)
    attempt = submit(request, books, ruling=lambda _: _read_changes(kind, key, only_changes(request)))
    if attempt.done:
        return redirect(request.path)
    figures = figures_of(thing)
    names = [name for name in figures if name != "defeated" or thing.hero]
    form = command_form(
        attempt,
        "ruling",
        RulingFields,
        [*names, "reason"],
        initial=figures,
        choices=choices_for(books, thing),
        labels=LABELS
        | ({"destroyed": "Dismissed"} if getattr(thing, "gone", "") == Unit.Gone.DISMISSED else {}),
        hints={"reason": "Everyone will see this in the history."},
    )
    context = {
        "kind": kind,
        "thing": thing,
        "form": form,
        "boxes": [form[name] for name in names if not isinstance(figures[name], bool)],
        "ticks": [form[name] for name in names if isinstance(figures[name], bool)],
        "obstacle": obstacle_to(books, kind, key, figures),
    }
    return desk_page(request, books, "gm/ruling.html", context, attempt)
