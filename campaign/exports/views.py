"""The page from which any member takes the campaign away."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from battles.selectors import battle_keyed
from campaign.exports.download import download
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt


@campaign_page
@require_safe
def exports(request: HttpRequest, books: Books) -> HttpResponseBase:
    """With `?as=` it answers with the file. `?battle=` narrows the chronicle to one battle."""
    attempt, battle = Attempt(), None
    with attempt:
        if "as" in request.GET:
            return download(request, books)
        if key := request.GET.get("battle", ""):
            battle = battle_keyed(books, key)
    context = {
        "tab": "battles" if battle else "history",
        "battle": battle,
        "typed_round": request.GET.get("round", "")[:80],
    }
    return page(request, books, "exports/exports.html", context, attempt)
