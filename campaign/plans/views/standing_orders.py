"""The pages for standing orders: a garrison for each Battlefield, and a side."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from battles.models import Side
from campaign.core.force_rows import FORCE_ROWS, force_posted, force_rows
from campaign.plans.authors import own_faction
from campaign.plans.forces import still_standing
from campaign.plans.standing_orders import StandingOrdersFields, give_orders, my_orders, post_garrison
from factions import selectors
from factions.drawn_rows import merging_rows
from factions.models import Battlefield, Faction, Unit
from ledger.books import Books
from ledger.commands import ARCHIVED
from ledger.fields import read
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal
from playbook.words import listed, tally

SIDES: dict[str, tuple[str, str]] = {
    Side.OUT: ("Stay out", "Send nobody, and pay nothing."),
    Side.ATTACKER: ("Join the attackers", "If they welcome you. Costs Glory."),
    Side.DEFENDER: ("Join the defenders", "If they welcome you. Costs Sacrifice."),
    Side.MEDDLER: ("Meddle", "Fight for yourself. Costs Glory."),
}


def planning_for(books: Books, key: str) -> Faction:
    if books.campaign.archived:
        raise Refusal("forbidden", ARCHIVED)
    return own_faction(books, key)


def orders_in_brief(books: Books, faction: Faction) -> dict[str, Any]:
    orders, garrisons = my_orders(books, faction), []
    # Read the living, and then all the fallen at once, so that no garrison costs a query.
    selectors.army(books, faction)
    books.keyed(Unit, [key for keys in (orders.units, *orders.garrisons.values()) for key in keys])
    for place in selectors.listed_ground(books, faction):
        keys = orders.garrisons.get(place.key)
        units = _fitting(still_standing(books, faction, keys or []), place)
        stands = "Nobody" if keys == [] else tally(units) if units else "All who fit"
        garrisons.append((place, stands))
    sent = [unit.name for unit in still_standing(books, faction, orders.units)]
    welcome = [each.name for each in selectors.factions(books) if each.key in orders.welcome]
    return {
        "garrisons": garrisons,
        "side": SIDES[orders.side][0],
        "sent": tally(sent) if sent else "",
        "welcome": listed(welcome) if welcome else "",
    }


def _fitting(units: Sequence[Unit], place: Battlefield) -> list[Unit]:
    return [unit for unit in units if unit.size <= place.fortification]


@sensitive_post_parameters()
@never_cache
@campaign_page
@merging_rows(FORCE_ROWS)
def standing_garrison(request: HttpRequest, books: Books, faction: str, key: str) -> HttpResponse:
    holder, place, attempt = planning_for(books, faction), row_or_404(books, Battlefield, key), Attempt()
    if request.method == "POST":
        with attempt:
            keys = None if "forget" in request.POST else force_posted(books, holder, request.POST)
            post_garrison(books, holder, key, keys)
            messages.success(request, f"Your orders for {place} are saved.")
            return redirect("plans", books.campaign.slug, faction)
    keys = my_orders(books, holder).garrisons.get(key)
    picked = (
        _fitting(selectors.army(books, holder), place)
        if keys is None
        else still_standing(books, holder, keys)
    )
    rows = force_rows(books, holder, picked, request.POST)
    for row in rows.rows:
        if not _fitting([row["like"].first], place):
            row["detail"] += " · too big for these walls today"
    context = {"tab": "factions", "faction": holder, "place": place, "rows": rows, "given": keys is not None}
    return page(request, books, "plans/garrison.html", context, attempt)


@sensitive_post_parameters()
@never_cache
@campaign_page
@merging_rows(FORCE_ROWS)
def standing_side(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    faction, attempt = planning_for(books, key), Attempt()
    orders = my_orders(books, faction)
    side, welcome = orders.side, orders.welcome
    if request.method == "POST":
        side, welcome = request.POST.get("side", ""), request.POST.getlist("welcome")
        with attempt:
            given = {"side": side, "welcome": welcome, "units": force_posted(books, faction, request.POST)}
            fields = read(StandingOrdersFields, given)
            give_orders(books, faction, {name: fields[name] for name in given})
            messages.success(request, "Your standing orders are saved.")
            return redirect("plans", books.campaign.slug, key)
    context = {
        "tab": "factions",
        "faction": faction,
        "sides": SIDES,
        "side": side,
        "welcome": welcome,
        "rivals": [each for each in selectors.unretired_factions(books) if each != faction],
        "rows": force_rows(books, faction, still_standing(books, faction, orders.units), request.POST),
    }
    return page(request, books, "plans/side.html", context, attempt)
