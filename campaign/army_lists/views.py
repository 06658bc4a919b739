"""Importing an army list: read it, correct it, and buy it whole."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from factions.lists import read_list
from factions.lists.rows import COLUMNS, ArmyList, Row
from factions.models import Faction
from factions.prices import quoted
from factions.seating import may_act_for
from factions.selectors import capacity_left, is_founding
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.gateway import rehearse
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt, submit
from playbook.refusal import Refusal, invalid
from playbook.words import inches

UNTICKED = "Left out."


@campaign_page
def army_list(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    faction = row_or_404(books, Faction, key)
    context: dict[str, Any] = {"tab": "factions", "faction": faction, "mine": may_act_for(books, faction)}
    is_open = not faction.retired and COMMANDS["recruit-list"].is_open(books, faction=key)
    # A list that was being corrected when the phase closed is still shown, with the reason.
    if not is_open and not (context["mine"] and "place" in request.POST):
        return page(request, books, "development/develop_closed.html", context)
    army, attempt = None, Attempt()
    if request.method == "POST":
        try:
            army = _corrected(request.POST) if "place" in request.POST else read_list(_sent(request))
        except Refusal as refusal:
            attempt.refusal = refusal
    if army and "buy" in request.POST:
        attempt = submit(request, books, army=lambda _: ("recruit-list", _order(faction, army)))
        if attempt.done:
            return redirect("develop", books.campaign.slug, key)
    context |= {
        "founding": is_founding(books, faction),
        "developing": True,
        "capacity_left": capacity_left(books, faction),
        "text": request.POST.get("text", ""),
    }
    if army is None:
        return page(request, books, "army_lists/send.html", context, attempt)
    return page(request, books, "army_lists/preview.html", context | _preview(books, faction, army), attempt)


def _sent(request: HttpRequest) -> bytes:
    upload, text = request.FILES.get("file"), request.POST.get("text", "")
    if bool(upload) == bool(text.strip()):
        raise invalid(f"Choose a file or paste a list{', but not both' if upload else ''}.", "file")
    return bytes(upload.read()) if upload else text.encode(errors="replace")


def _corrected(posted: QueryDict) -> ArmyList:
    army, ticked = ArmyList(remarks=posted.getlist("remark")), set(posted.getlist("wanted"))
    columns = [posted.getlist(name) for name in ("place", *COLUMNS)]
    if len({len(column) for column in columns}) > 1:
        raise invalid("Part of this list was lost on its way. Send it again.")
    for at, (place, name, count, size, value) in enumerate(zip(*columns, strict=True)):
        if (name + count + size + value).strip():
            army.add(Row(place[:40], name, count, size, value, "" if str(at) in ticked else UNTICKED))
    return army


def _order(faction: Faction, army: ArmyList) -> dict[str, Any]:
    for row in army.rows:
        if row.problems and not row.doubt:
            raise invalid(f"{row.place}: {' '.join(row.problems.values())} Correct it, or untick it.")
    if not army.units:
        raise invalid("Tick at least one row to buy.")
    return {"faction": faction.key, "units": [asdict(unit) for unit in army.units]}


def _preview(books: Books, faction: Faction, army: ArmyList) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "army": army,
        "cost": army.cost,
        "quoted": quoted(books, {faction.key: {"budget": army.cost}}),
        "heads": sum(unit.count for unit in army.units),
        "rows": [(row, _caution(books, faction, row)) for row in army.rows],
    }
    try:
        after = rehearse(books, "recruit-list", _order(faction, army)).books
    except Refusal as refusal:
        return shown | {"obstacle": refusal}
    return shown | {"left": after.get(Faction, faction.pk).budget}


def _caution(books: Books, faction: Faction, row: Row) -> str:
    """Points out the rows that Alert bears on. The command itself decides what may be bought."""
    if row.doubt or not row.unit:
        return row.doubt
    if (
        books.settings.alert_limits_value
        and row.unit.value > faction.alert
        and not is_founding(books, faction)
    ):
        return f"At Alert {faction.alert}, a unit worth {inches(row.unit.value)} cannot be recruited."
    if books.settings.alert_limits_size and row.unit.size > faction.alert:
        return f"At Alert {faction.alert}, Size {row.unit.size} cannot be sent to battle yet."
    return ""
