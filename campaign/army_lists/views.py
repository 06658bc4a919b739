"""Importing an army list: read it, correct it, and buy it whole. A GM may add it at no price."""

from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.army_lists.forms import KINDS, corrected_list, sealed
from factions.commands.army_list import list_cost
from factions.lists import read_list
from factions.lists.accounts import ArmyList
from factions.lists.rows import Row
from factions.models import Faction
from factions.prices import quoted
from factions.seating import may_act_for
from factions.selectors import capacity_left, is_founding, too_big_to_send
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.gateway import rehearse
from ledger.models import Phase
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt, submit
from playbook.refusal import Refusal, invalid
from playbook.units import COMMAND_DICE
from playbook.words import inches

OWNED = "They owned these already."


@campaign_page
def army_list(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    faction = row_or_404(books, Faction, key)
    context: dict[str, Any] = {"tab": "factions", "faction": faction, "mine": may_act_for(books, faction)}
    owned = books.caller.is_gm and "owned" in (request.POST or request.GET)
    type = "grant" if owned else "recruit-list"
    is_open = not faction.retired and COMMANDS[type].is_open(books, faction=key)
    # A list that was being corrected when the phase closed is still shown, with the reason.
    if not is_open and not (context["mine"] and request.POST.keys() & {"written", "text"}):
        return page(request, books, "development/develop_closed.html", context)
    army, attempt = None, Attempt()
    if request.method == "POST":
        with attempt:
            army = corrected_list(request.POST) if "written" in request.POST else read_list(_sent(request))
    if army and "buy" in request.POST:
        attempt = submit(request, books, army=lambda _: _order(faction, army, owned))
        if attempt.done:
            return redirect(
                "faction" if books.campaign.phase == Phase.OFFENSIVE else "develop", books.campaign.slug, key
            )
    context |= {
        "founding": is_founding(books, faction),
        "developing": not owned,
        "owned": owned,
        "capacity_left": capacity_left(books, faction),
        "text": request.POST.get("text", ""),
    }
    if army is None:
        return page(request, books, "army_lists/send.html", context, attempt)
    context |= _preview(books, faction, army, owned)
    if request.headers.get("HX-Trigger") == "sum-bar":
        return page(request, books, "army_lists/typed.html", context, attempt)
    return page(
        request, books, "army_lists/preview.html", context | {"written": sealed(army.written)}, attempt
    )


def _sent(request: HttpRequest) -> bytes:
    upload, text = request.FILES.get("file"), request.POST.get("text", "")
    if bool(upload) == bool(text.strip()):
        raise invalid(f"Choose a file or paste a list{', but not both' if upload else ''}.", "file")
    return bytes(upload.read()) if upload else text.encode(errors="replace")


def _order(faction: Faction, army: ArmyList, owned: bool) -> tuple[str, dict[str, Any]]:
    for reading in army.readings:
        if reading.row and reading.row.problems:
            problems = " ".join(reading.row.problems.values())
            raise invalid(f"{reading.line.place}: {problems} Correct it, or leave it out.")
    if not army.units:
        raise invalid("No line is a unit yet.")
    fields = {"faction": faction.key, "units": [unit.order for unit in army.units]}
    return ("grant", {**fields, "reason": OWNED}) if owned else ("recruit-list", fields)


def _preview(books: Books, faction: Faction, army: ArmyList, owned: bool) -> dict[str, Any]:
    cost = Decimal(0) if owned else list_cost(books, [unit.order for unit in army.units])
    lines = [(reading, "" if owned else _caution(books, faction, reading.row)) for reading in army.readings]
    shown: dict[str, Any] = {
        "army": army,
        "lines": lines,
        "to_check": [
            (at, reading.line.place)
            for at, (reading, caution) in enumerate(lines)
            if reading.doubts or caution or (reading.row and reading.row.problems)
        ],
        "kinds": KINDS,
        "dice": list(map(str, COMMAND_DICE)),
        "cost": cost,
        "quoted": quoted(books, {faction.key: {"budget": cost}}),
        "heads": sum(unit.count for unit in army.units),
    }
    try:
        after = rehearse(books, *_order(faction, army, owned)).books
    except Refusal as refusal:
        return shown | {"obstacle": refusal}
    return shown | {"left": after.get(Faction, faction.pk).budget}


def _caution(books: Books, faction: Faction, row: Row | None) -> str:
    """Points out the rows that the rules bear on. The command itself decides what may be bought."""
    if not row or not (unit := row.unit):
        return ""
    settings, founding = books.settings, is_founding(books, faction)
    if unit.hero and not founding:
        return "A new Hero must now wait for the muster of a raid or a quest. Leave this line out."
    if unit.hero and settings.hero_cost != unit.value:
        return f"A Hero costs {inches(settings.hero_cost)} in this campaign."
    if settings.alert_limits_value and unit.value > faction.alert and not founding:
        return f"At Alert {faction.alert}, a unit worth {inches(unit.value)} cannot be recruited."
    if too_big_to_send(books, faction, unit.size):
        return f"At Alert {faction.alert}, Size {unit.size} cannot be sent to battle yet."
    return ""
