"""What the pages of the GM's desk share."""

from collections.abc import Mapping
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from ledger.books import Books
from ledger.commands import COMMANDS, check_not_archived, require_gm
from ledger.views.access import View, campaign_page, page
from ledger.views.giving import Attempt
from playbook.refusal import Refusal


def gm_page(view: View) -> View:
    @wraps(view)
    def admitted(request: HttpRequest, books: Books, **kwargs: Any) -> HttpResponseBase:
        require_gm(books, "use the GM’s desk")
        return view(request, books, **kwargs)

    return campaign_page(admitted)


def desk_page(
    request: HttpRequest, books: Books, name: str, context: Mapping[str, Any], attempt: Attempt | None = None
) -> HttpResponse:
    return page(request, books, f"desk/{name}.html", {"tab": "settings", **context}, attempt)


def not_now(books: Books, type: str) -> Refusal | None:
    """Why this is not the moment for a command, which also says when it would be."""
    try:
        check_not_archived(books)
        COMMANDS[type].check_moment(books, {})
    except Refusal as refusal:
        return refusal
    return None
