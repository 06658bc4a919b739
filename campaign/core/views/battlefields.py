"""The Battlefields, and what stands on one of them."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.selectors import all_battles, open_battles
from battles.stories.photo_editing import album
from battles.stories.writing import may_write
from factions import selectors as holdings
from factions.models import Battlefield
from factions.seating import may_act_for
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.views.finding import find
from ledger.views.pages import campaign_page, page, row_or_404
from playbook.names import by_name

RECENT = 6
PLACES_A_PAGE = 48


@campaign_page
@require_safe
def battlefields(request: HttpRequest, books: Books) -> HttpResponse:
    loot = Counter(item.at_id for item in holdings.loot(books))
    prisoners = Counter(unit.held_at_id for unit in holdings.prisoners(books))
    battles = {battle.battlefield_id: battle for battle in open_battles(books)}
    by_owner = sorted(
        by_name(books.find(Battlefield)),
        key=lambda place: (not place.owner, place.owner and place.owner.position, not place.is_headquarters),
    )
    found = find(request, by_owner, lambda place: f"{place} {place.owner or 'unclaimed'}", PLACES_A_PAGE)
    places = [
        {
            "place": each,
            "loot": loot[each.pk],
            "prisoners": prisoners[each.pk],
            "battle": battles.get(each.pk),
        }
        for each in found.page
    ]
    return page(request, books, "core/battlefields.html", {"places": places, "found": found})


@campaign_page
@require_safe
def battlefield(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    place = row_or_404(books, Battlefield, key)
    context = {
        "tab": "battlefields",
        "place": place,
        "photos": album(books, place),
        "may_write": may_write(books),
        "mine": may_act_for(books, place.owner),
        "may_develop": place.owner and COMMANDS["fortify"].is_open(books, faction=place.owner.key),
        "loot": holdings.loot_at(books, place),
        "prisoners": holdings.like_units(holdings.prisoners_at(books, place)),
        "open_battle": next((each for each in open_battles(books) if each.battlefield_id == place.pk), None),
        "battles": books.adopt(all_battles(books).filter(battlefield=place).order_by("-number")[:RECENT]),
    }
    return page(request, books, "core/battlefield.html", context)
