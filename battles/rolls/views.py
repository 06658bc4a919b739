"""A battle's dice page: the roller, and every roll. The roller on any other page posts here too."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.models import Battle
from battles.rolls.rolling import RollFields, may_roll, roll, rolls_of
from battles.selectors import battle_keyed
from ledger.books import Books
from ledger.fields import read
from ledger.views.once import form_key
from ledger.views.pages import campaign_page, page
from ledger.views.pagination import paginate
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal

LATEST = 6
USUAL = ("1d4", "1d6", "1d8", "1d10", "1d12", "2d6")


def roller(books: Books, battle: Battle) -> dict[str, Any]:
    """What `rolls/roller.html` needs, as `roller`. It takes one query."""
    return {"may_roll": may_roll(books, battle), "usual": USUAL, "rolls": list(rolls_of(battle.pk)[:LATEST])}


@campaign_page
def dice(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    battle, attempt = battle_keyed(books, key), Attempt("roll", request.POST)
    in_place = "HX-Request" in request.headers
    told: dict[str, Any] = {}
    if request.method == "POST":
        typed = {name: request.POST.get(name, "") for name in ("dice", "reason")}
        try:
            given = read(RollFields, typed | {"dice": request.POST.get("usual") or typed["dice"]})
            made, new = roll(books, key, **given, once=form_key(request))
        except Refusal as refusal:
            attempt.refusal = refusal
            told = {**typed, "refusal": refusal}
        else:
            if not in_place:
                messages.success(request, made.text if new else f"That was rolled already. {made.text}")
                return redirect(request.path)
            told = {"dice": typed["dice"], "made": made, "again": not new}
    if in_place:
        context = {"battle": battle, "roller": roller(books, battle) | told}
        return page(request, books, "rolls/roller.html", context, attempt)
    rolls, links = paginate(request, rolls_of(battle.pk), "number")
    whole = {"may_roll": may_roll(books, battle), "usual": USUAL, "rolls": rolls, "whole": True, **told}
    return page(request, books, "rolls/dice.html", {"battle": battle, "roller": whole, **links}, attempt)
