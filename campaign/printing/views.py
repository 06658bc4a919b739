"""Pages made for paper."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from battles.selectors import battle_keyed, open_battles
from campaign.printing import cards, sheets
from campaign.printing.battle_sheet import battle_sheet
from campaign.printing.stat_cards import faces
from campaign.printing.yearbook import yearbook_volume
from factions.models import Battlefield, Faction
from factions.selectors import factions, unretired_factions
from factions.stat_cards import cards_of
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from playbook.names import by_name
from playbook.refusal import Refusal


def _whose(request: HttpRequest, books: Books) -> list[Faction]:
    """The Faction asked for; or else all that have not retired."""
    if not (key := request.GET.get("faction")):
        return unretired_factions(books)
    if asked := [faction for faction in factions(books) if faction.key == key]:
        return asked
    raise Refusal("not-found", "This campaign has no such Faction.")


def _printout(request: HttpRequest, books: Books, name: str, heading: str, **context: object) -> HttpResponse:
    context |= {"heading": heading, "choices": factions(books)}
    return page(request, books, f"printing/{name}.html", context)


@campaign_page
@require_safe
def hub(request: HttpRequest, books: Books) -> HttpResponse:
    battles = [battle for battle in open_battles(books) if not battle.confirmed]
    return page(request, books, "printing/hub.html", {"battles": battles})


@campaign_page
@require_safe
def battlefield_cards(request: HttpRequest, books: Books) -> HttpResponse:
    places = by_name(books.find(Battlefield))
    if key := request.GET.get("battlefield"):
        places = [place for place in places if place.key == key]
        if not places:
            raise Refusal("not-found", "This campaign has no such Battlefield.")
    if request.GET.get("faction"):
        [owner] = _whose(request, books)
        places = [place for place in places if place.owner == owner]
    drawn = cards.battlefield_cards(books, places)
    return _printout(request, books, "battlefields", "Battlefield cards", cards=drawn)


@campaign_page
@require_safe
def hero_cards(request: HttpRequest, books: Books) -> HttpResponse:
    drawn = cards.hero_cards(books, _whose(request, books))
    return _printout(request, books, "heroes", "Hero cards", cards=drawn)


@campaign_page
@require_safe
def stat_cards(request: HttpRequest, books: Books) -> HttpResponse:
    key = request.GET.get("card")
    found = [
        card
        for faction in (factions(books) if key else _whose(request, books))
        for card in cards_of(books, faction)
    ]
    if key and not (found := [card for card in found if card.key == key]):
        raise Refusal("not-found", "This campaign has no such stat card.")
    return _printout(
        request, books, "stat_cards", "Stat cards", faces=[face for card in found for face in faces(card)]
    )


@campaign_page
@require_safe
def faction_sheets(request: HttpRequest, books: Books) -> HttpResponse:
    drawn = sheets.faction_sheets(books, _whose(request, books))
    return _printout(request, books, "factions", "Faction sheets", sheets=drawn)


@campaign_page
@require_safe
def rosters(request: HttpRequest, books: Books) -> HttpResponse:
    drawn = sheets.rosters(books, _whose(request, books))
    return _printout(request, books, "rosters", "Rosters", sheets=drawn)


@campaign_page
@require_safe
def battle(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    battle = battle_keyed(books, key)
    if battle.confirmed:
        messages.info(request, "This battle has its result, so it needs no sheet. It is in the yearbook.")
        return redirect("battle", books.campaign.slug, key)
    context = {**battle_sheet(books, battle), "heading": "Battle sheet", "tab": "battles"}
    return page(request, books, "printing/battle.html", context)


@campaign_page
@require_safe
def blank(request: HttpRequest, books: Books) -> HttpResponse:
    record = reverse("record", args=[books.campaign.slug])
    return page(request, books, "printing/blank.html", {"heading": "A blank battle sheet", "record": record})


@campaign_page
@require_safe
def yearbook(request: HttpRequest, books: Books) -> HttpResponse:
    context = {**yearbook_volume(books, request.GET.get("volume", "1")), "heading": "The yearbook"}
    return page(request, books, "printing/yearbook.html", context)
