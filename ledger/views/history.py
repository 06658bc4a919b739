"""The log, and taking things back."""

import re

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ledger.books import Books
from ledger.history import lines
from ledger.undo import last_command
from ledger.views.access import campaign_page, page
from ledger.views.undoing import undo_obstacle
from playbook.refusal import Refusal

PAGE = 50


@campaign_page
@require_safe
def history(request: HttpRequest, books: Books) -> HttpResponse:
    """Revisions have no gaps, so a page is a range of them. `?from=N` starts it at entry N."""
    campaign = books.campaign
    asked = request.GET.get("from", str(campaign.revision))
    if not re.fullmatch("[0-9]{1,9}", asked):
        raise Refusal("not-found", "The history has no such page.")
    newest = min(max(int(asked), 1), campaign.revision)
    newer = f"?from={newest + PAGE}" if newest + PAGE < campaign.revision else request.path
    context = {
        "lines": lines(campaign, newest, newest - PAGE + 1),
        "newer": newer if newest < campaign.revision else "",
        "older": f"?from={newest - PAGE}" if newest > PAGE else "",
        "may_undo": books.caller.plays and not undo_obstacle(books, last_command(campaign)),
        "may_rewind": books.caller.is_gm,
    }
    return page(request, books, "ledger/history.html", context)
