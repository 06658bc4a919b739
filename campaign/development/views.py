"""Development, and recruiting while founding."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.core.collection import offer_of
from campaign.core.rounds import waiting_for
from campaign.core.unit_rows import row_of
from campaign.development import offers
from campaign.development.basket_forms import change_basket, is_for_the_basket
from campaign.development.orders import READERS, OrderPad, live_preview
from campaign.plans.baskets.contents import contents_of, lines_of
from factions import selectors as holdings
from factions.models import Faction, Unit
from factions.own_commands import lately
from factions.seating import may_act_for, my_factions, require_playing
from factions.stat_cards import cards_of
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase
from ledger.views.finding import find
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt, submit
from playbook.refusal import Refusal

PLACES_A_PAGE = 24


@campaign_page
def develop(request: HttpRequest, books: Books, key: str, unit: str = "") -> HttpResponse:
    """The development page. With `unit`, the orders for that unit and those like it.

    Until development opens it is drawn from what the Faction can expect, and its orders go in the basket.
    """
    faction = row_or_404(books, Faction, key)
    mine = may_act_for(books, faction)
    filling = mine and not faction.retired and books.campaign.phase == Phase.OFFENSIVE
    if unit and not unit.startswith("new."):
        row_or_404(books, Unit, unit)
    answer = _take_form(request, books, faction, filling=filling)
    if isinstance(answer, HttpResponse):
        return answer

    attempt = answer
    context: dict[str, Any] = {"tab": "factions", "faction": faction, "mine": mine, "filling": filling}
    if faction.retired or not (filling or COMMANDS["recruit"].is_open(books, faction=key)):
        return page(request, books, "development/develop_closed.html", context, attempt)
    held = [] if unit else holdings.army_and_prisoners(books, faction)[1]
    pad = OrderPad(books, faction, attempt)
    if filling:
        context["contents"] = contents = contents_of(books, faction)
        pad = OrderPad(contents.books, contents.faction, attempt)
    elif books.campaign.round and not unit and (kept := lines_of(books, faction)):
        context["contents"] = contents_of(books, faction, kept)
    context |= {
        "faction": pad.faction,
        "founding": holdings.is_founding(books, faction),
        "developing": pad.books.campaign.phase == Phase.DEVELOPMENT,
        "capacity_left": holdings.capacity_left(pad.books, pad.faction),
        "settings": books.settings,
    }
    chosen = pad.books.keyed(Unit, [unit]).get(unit) if unit else None
    if chosen and chosen.faction == faction and not chosen.gone and not chosen.held_at_id:
        row = row_of(pad.books, chosen)
        context |= {"row": row, **offers.for_units(pad, row)}
        return page(request, books, "development/develop_unit.html", context, attempt)
    if unit and not attempt.refusal:
        return redirect("develop", books.campaign.slug, key)
    if unit:
        held = holdings.army_and_prisoners(books, faction)[1]
    if not filling:
        context["commands"] = lately(books, [faction], _given_here(books, faction))[key]
    context |= _everything(request, pad, held)
    return page(request, books, "development/develop.html", context, attempt)


def _take_form(
    request: HttpRequest, books: Books, faction: Faction, *, filling: bool
) -> HttpResponse | Attempt:
    """The answer to a posted form; or else the attempt, to draw the page with."""
    if "work_out" in request.POST:
        attempt = asking_the_price(request, books, faction)
        if not request.headers.get("HX-Request"):
            return attempt
        if filling:
            contents = contents_of(books, faction)
            books, faction = contents.books, contents.faction
        return price_shown(request, books, faction)
    if is_for_the_basket(request, books, faction):
        attempt = Attempt(request.POST.get("form", ""), request.POST)
        with attempt:
            change_basket(request, books, faction)
        if attempt.refusal:
            return attempt
    elif not (attempt := submit(request, books, **READERS)).entry:
        return attempt
    if request.GET.keys() & {"q", "page"}:  # back to the same Battlefields
        return redirect(request.get_full_path())
    if attempt.entry:
        return _onward(books, faction, finished=attempt.entry.type == "finish-development")
    return redirect("develop", books.campaign.slug, faction.key)


def asking_the_price(request: HttpRequest, books: Books, faction: Faction) -> Attempt:
    """A form sent only to be priced."""
    require_playing(books, faction)
    if request.POST.get("command") not in READERS:
        raise Refusal("not-found", "This page has no such action.")
    return Attempt(request.POST.get("form", ""), request.POST)


def price_shown(request: HttpRequest, books: Books, faction: Faction) -> HttpResponse:
    context = {"preview": live_preview(books, faction, request.POST), "button": request.POST["work_out"]}
    return render(request, "development/parts/sum.html", context)


def _given_here(books: Books, faction: Faction) -> set[str]:
    """The commands of founding and development, and of no other phase."""
    phases = {type: command.phases for type, command in COMMANDS.items()}
    developing = (
        type for type, when in phases.items() if Phase.DEVELOPMENT in when and Phase.OFFENSIVE not in when
    )
    return {*developing, *(["introduce-hero"] if holdings.is_founding(books, faction) else [])}


def _everything(request: HttpRequest, pad: OrderPad, prisoners: list[Unit]) -> dict[str, Any]:
    """`prisoners` are those that it holds as things stand. A basket may free some, or enlist them."""
    books, faction = pad.books, pad.faction
    army = holdings.army(books, faction)
    held = [each for each in (books.get(Unit, unit.pk) for unit in prisoners) if each.held_at_id]
    # Recruiting from a card that only Heroes are on would make a plain unit with a Hero's name.
    troops = {unit.stat_card_id for unit in army if not unit.hero}
    heroic = {unit.stat_card_id for unit in army} - troops
    shown = {
        "mine_to_play": my_factions(books),
        "next": _next(books, faction),
        "rows": holdings.like_units(army),
        "worth": holdings.worth(army),
        "cards": [
            (card, offer_of(books, card)) for card in cards_of(books, faction) if card.pk not in heroic
        ],
        "recruit": offers.recruits(pad),
        "hero": offers.hero(pad) if holdings.is_founding(books, faction) else None,
    }
    if books.campaign.phase != Phase.DEVELOPMENT:
        return shown
    found = find(request, holdings.listed_ground(books, faction), str, PLACES_A_PAGE)
    return shown | {
        "found": found,
        "ground": [(place, offers.works(pad, place)) for place in found.page],
        "spotlight": offers.spotlight(pad),
        "alert": offers.alert(pad),
        "loot": offers.loot(pad),
        "prisoners": offers.prisoners(pad, held),
        "others": [each for each in waiting_for(books) if each != faction],
    }


def _next(books: Books, faction: Faction) -> Faction | None:
    """The caller's next Faction: in setup the one after this, later any that has not finished."""
    others = [
        each for each in my_factions(books) if each != faction and each.waited_for and not each.finished
    ]
    later = [each for each in others if each.position > faction.position]
    return next(iter(later if books.campaign.phase == Phase.SETUP else later or others), None)


def _onward(books: Books, faction: Faction, *, finished: bool) -> HttpResponse:
    following = _next(books, faction) if finished else faction
    books.campaign.refresh_from_db(fields=["phase"])
    if following and books.campaign.phase in COMMANDS["recruit"].phases:
        return redirect("develop", books.campaign.slug, following.key)
    return redirect("campaign", books.campaign.slug)
