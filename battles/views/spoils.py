"""The spoils page: confirming a report, the Battlefield's fate, and what the battle paid."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.commands.base import CONFIRMED, UNCONFIRMED, stage
from battles.display.aftermath import rolls
from battles.models import Battle, Claim
from battles.permissions import may_report
from battles.previews import preview_result
from battles.selectors import battle_keyed, confirmers
from battles.stories.strips import written_accounts
from factions.models import Battlefield, Faction
from factions.seating import may_act_for, my_factions
from ledger import gateway
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import submit
from playbook.refusal import Refusal

PROMISES = {
    Claim.KEEP: "It is yours, with all that is in it.",
    Claim.PILLAGE: "Strip its Facilities, carry off what is there, and leave.",
    Claim.ABANDON: "Walk away, and leave it as it is.",
    Claim.BURN: "Leave nothing for anybody.",
}


@dataclass
class Fate:
    """What one choice would make of the Battlefield."""

    choice: Claim
    promise: str
    battlefield: Battlefield
    gain: Decimal
    summary: str


@campaign_page
def spoils(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    battle = battle_keyed(books, key)
    attempt = submit(request, books, "confirm-result", "claim-battlefield")
    if attempt.done:
        return redirect(request.path)
    if books.campaign.one_battle and not battle.is_open:
        return redirect("battle", books.campaign.slug, key)
    context: dict[str, Any] = {
        "battle": battle,
        "may_report": may_report(books, battle),
        "stories": partial(written_accounts, battle),
    }
    if stage(battle) == UNCONFIRMED:
        context |= _unconfirmed(books, battle)
    elif battle.settled:
        context |= {"shown": battle, "rolls": rolls(battle), "developing": _developing(books)}
        if stage(battle) == CONFIRMED and battle.victor:
            context |= {"choosing": True, "fates": _fates(books, battle, battle.victor)}
    return page(request, books, "battles/spoils.html", context, attempt)


def _unconfirmed(books: Books, battle: Battle) -> dict[str, Any]:
    try:
        preview = preview_result(books, battle)
    except Refusal as refusal:
        return {"unconfirmed": True, "illegal": refusal}
    enemies = confirmers(books, battle)
    mine = [faction for faction in enemies if may_act_for(books, faction)]
    return {
        "unconfirmed": True,
        "shown": preview,
        "rolls": rolls(preview),
        "confirmers": enemies,
        "may_confirm": books.caller.is_gm or bool(mine),
        "confirmer": None if books.caller.is_gm else next(iter(mine), None),
    }


def _fates(books: Books, battle: Battle, victor: Faction) -> list[Fate]:
    given = {"battle": battle.key, "faction": victor.key}
    if battle.battlefield is None or not COMMANDS["claim-battlefield"].is_open(books, **given):
        return []
    fates = []
    for choice, promise in PROMISES.items():
        tried = gateway.rehearse(books, "claim-battlefield", {**given, "choice": choice.value})
        battlefield = tried.books.get(Battlefield, battle.battlefield.pk)
        gain = tried.books.get(Faction, victor.pk).budget - victor.budget
        fates.append(Fate(choice, promise, battlefield, gain, tried.summary))
    return fates


def _developing(books: Books) -> list[Faction]:
    if books.campaign.phase != "development":
        return []
    return [faction for faction in my_factions(books) if faction.waited_for and not faction.finished]
