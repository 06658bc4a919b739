"""What the pages of the GM's desk share."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse

from ledger.books import Books
from ledger.commands import COMMANDS, check_not_archived
from ledger.views.pages import page
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, objection


def desk_page(
    request: HttpRequest,
    books: Books,
    template: str,
    context: Mapping[str, Any],
    attempt: Attempt | None = None,
) -> HttpResponse:
    return page(request, books, template, {"tab": "settings", **context}, attempt)


def not_now(books: Books, type: str) -> Refusal | None:
    """Why this is not the moment for a command, which also says when it would be."""
    return objection(check_not_archived, books) or objection(COMMANDS[type].check_moment, books, {})
