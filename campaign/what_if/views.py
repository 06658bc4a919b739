"""What if: an attack before it is declared, and a unit before it is allowed. Both only read."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict

from battles.commands.base import check_free
from battles.models import Kind
from campaign.core.force_rows import PREFIX, force_posted, force_rows
from campaign.core.targets import Target, targets
from campaign.what_if.attacks import attack
from campaign.what_if.fielding import fielding
from campaign.what_if.sending import forces, largest
from factions import selectors as holdings
from factions.commands.base import Size, UnitValue
from factions.models import Faction, Unit
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.fields import Fields
from ledger.models import Phase
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.parsing import read_form
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, objection

TARGETS_A_PAGE = 6


class WantedFields(Fields):
    size = Size()
    value = UnitValue()


@campaign_page
def what_if(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    faction = row_or_404(books, Faction, key)
    context: dict[str, Any] = {"tab": "factions", "faction": faction, "closed": why_closed(books, faction)}
    if context["closed"]:
        return page(request, books, "what_if/attack.html", context)
    every, ladder = targets(books, faction), forces(books, faction)
    force = largest(ladder)
    attempt = Attempt("force", request.GET)
    if any(name.startswith(PREFIX) for name in request.GET):
        with attempt:
            force = list(books.keyed(Unit, force_posted(books, faction, request.GET)).values())
    one = [each for each in every if each.battlefield.key == request.GET.get("target")]
    shown = Paginator(one or every, TARGETS_A_PAGE).get_page(request.GET.get("page"))
    context |= {
        "ladder": ladder,
        "rows": force_rows(books, faction, force, request.GET),
        "value": holdings.worth(force),
        "only": one[0].battlefield if one else None,
        "page": shown,
        "outlooks": [] if attempt.refusal else [outlook(books, faction, each, force) for each in shown],
        "may_declare": faction.holds_offensive and COMMANDS["declare-offensive"].is_open(books, faction=key),
    }
    return page(request, books, "what_if/attack.html", context, attempt)


def why_closed(books: Books, faction: Faction) -> str:
    if books.campaign.phase == Phase.SETUP:
        return "There is nothing to attack until the campaign starts."
    if books.campaign.phase == Phase.ENDED or books.campaign.archived or faction.retired:
        return f"No more battles lie ahead of {faction}."
    busy = objection(check_free, books, faction, "faction")
    return busy.message if busy else ""


def outlook(books: Books, faction: Faction, target: Target, force: list[Unit]) -> dict[str, Any]:
    attacks = []
    for kind, barred in ((Kind.ASSAULT, target.no_assault), (Kind.RAID, target.no_raid)):
        found = barred or attack(books, faction, kind.value, target.battlefield, force)
        attacks.append({"kind": kind.value, "refusal" if isinstance(found, Refusal) else "outcome": found})
    return {"target": target, "attacks": attacks}


@campaign_page
def field_a_unit(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    faction = row_or_404(books, Faction, key)
    beyond = min(faction.alert + 1, 100)
    asked = (
        request.GET if {"size", "value"} & set(request.GET) else QueryDict(f"size={beyond}&value={beyond}")
    )
    context: dict[str, Any] = {"tab": "factions", "faction": faction, "asked": asked}
    attempt = Attempt("unit", asked)
    with attempt:
        context["wanted"] = wanted = read_form(WantedFields, asked)
        context["needs"] = fielding(books, faction, **wanted)
    army = holdings.like_units(holdings.army(books, faction))
    sizes = {row.first.size: row.first.value for row in army}
    needs = {size: fielding(books, faction, size, value, owned=True) for size, value in sizes.items()}
    context["grounded"] = [(row, needs[row.first.size]) for row in army if needs[row.first.size].barred]
    context["developing"] = books.campaign.phase == Phase.DEVELOPMENT
    context["may_develop"] = not faction.retired and COMMANDS["recruit"].is_open(books, faction=key)
    return page(request, books, "what_if/field.html", context, attempt)
