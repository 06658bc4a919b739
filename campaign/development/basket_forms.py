"""The development page's forms that change the basket."""

from django.contrib import messages
from django.http import HttpRequest

from campaign.development.orders import READERS
from campaign.plans.baskets import checkout, filling
from campaign.plans.baskets.contents import price_told
from factions.models import Faction
from factions.prices import check_price
from ledger.books import Books
from ledger.models import Phase
from ledger.views.once import form_key
from ledger.views.parsing import parse_number
from ledger.views.submitting import acknowledge, no_such_action
from playbook.refusal import Refusal


def is_for_the_basket(request: HttpRequest, books: Books, faction: Faction) -> bool:
    """An order that was meant for the basket is simply bought, if development has opened meanwhile."""
    deed = request.POST.get("basket")
    if deed == "add" and books.campaign.phase != Phase.OFFENSIVE:
        return books.caller.user is not None and bool(filling.added_before(books, faction, form_key(request)))
    return deed is not None


def change_basket(request: HttpRequest, books: Books, faction: Faction) -> None:
    """Do what the form asks, and say so. It may refuse."""
    deed, _, which = request.POST["basket"].partition(":")
    if deed == "add":
        said = _add(request, books, faction)
        acknowledge(request, said)
    elif deed in ("remove", "empty"):
        filling.remove(books, faction, which if deed == "remove" else None)
        said = "It is out of the basket." if deed == "remove" else "The basket is empty."
    elif deed in ("finish", "stay"):
        filling.choose_finish(books, faction, deed == "finish")
        said = f"Buying the basket will {'also' if deed == 'finish' else 'not'} finish your development."
    elif deed == "confirm":
        entry = checkout.confirm(books, faction, int(which) if which.isdecimal() and len(which) < 12 else -1)
        said = entry.summary[:400] if entry else "The basket will be bought when development opens."
    else:
        raise no_such_action()
    messages.success(request, said)


def _add(request: HttpRequest, books: Books, faction: Faction) -> str:
    posted, once = request.POST, form_key(request)
    if (name := posted.get("command", "")) not in READERS or name in ("introduce-hero", "finish-development"):
        raise no_such_action()
    type, given = READERS[name](posted)
    commands = given["commands"] if type == "batch" else [{"type": type, **given}]
    for command in commands:
        command.pop("expected_round", None)

    def check(after: Books) -> None:
        drawn_for = posted.get("expected_round")
        if drawn_for and parse_number(drawn_for, "expected_round") != after.campaign.round:
            raise Refusal("stale", "That was for an earlier round. Look again first.")
        check_price(after, type, posted)

    line = filling.add(books, faction, commands, once, check)
    where = "Bought already" if line.spent else "In your basket"
    return f"{where}: {line.text}, for {price_told(line.price)}."
