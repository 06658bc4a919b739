"""Story: the way in to the gazette and the battles."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.models import Battle, BattlePhase
from campaign.gazette.edition import latest_round
from ledger.books import Books
from ledger.views.pages import campaign_page, page

LATEST = 6


@campaign_page
@require_safe
def feed(request: HttpRequest, books: Books) -> HttpResponse:
    fought = Battle.objects.filter(campaign=books.campaign).exclude(phase=BattlePhase.CALLED_OFF)
    context = {"battles": books.adopt(fought.order_by("-number")[:LATEST]), "edition": latest_round(books)}
    return page(request, books, "feed/feed.html", context)
