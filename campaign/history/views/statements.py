"""The page of one statement."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.history.statements import moves_in, stated_figures, statement_of
from factions.models import Faction
from ledger.books import Books
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.pagination import paginate


@campaign_page
@require_safe
def statement(request: HttpRequest, books: Books, key: str, figure: str) -> HttpResponse:
    """As at a bank, an undone entry stays, and the undo is a line of its own."""
    faction = row_or_404(books, Faction, key)
    mentions, pager = paginate(request, statement_of(books, faction, figure), "revision")
    figures = stated_figures(books, faction)
    context = {
        **pager,
        "tab": "factions",
        "faction": faction,
        "stated": figure,
        "label": figures[figure][0],
        "figures": [(name, *shown) for name, shown in figures.items()],
        "unit": "Ü" if figure == "budget" else "",
        "moves": moves_in(books, mentions, figure),
        "brought_forward": mentions[-1].before or 0 if pager["older"] else None,
    }
    return page(request, books, "history/statement.html", context)
