"""Every battle of a campaign, newest first."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from battles.models import Battle, BattlePhase
from ledger.books import Books
from ledger.views.access import campaign_page, page

PER_PAGE = 24


@campaign_page
def battles(request: HttpRequest, books: Books) -> HttpResponse:
    fought = Battle.objects.filter(campaign=books.campaign).exclude(phase=BattlePhase.CALLED_OFF)
    shown = Paginator(fought.order_by("-number"), PER_PAGE).get_page(request.GET.get("page"))
    return page(request, books, "battles/battles.html", {"page": shown, "battles": books.adopt(shown)})
