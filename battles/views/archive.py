"""Every battle of a campaign, newest first."""

from django.http import HttpRequest, HttpResponse

from battles.selectors import all_battles
from factions.models import Unit
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.pagination import paginate


@campaign_page
def battles(request: HttpRequest, books: Books) -> HttpResponse:
    shown, pager = paginate(request, all_battles(books), "number")
    sought = {each.prisoner_id for each in shown if each.prisoner_id}
    books.by_id(Unit, sought)  # for the verdicts, in one query
    return page(request, books, "battles/battles.html", {**pager, "battles": books.adopt(shown)})
