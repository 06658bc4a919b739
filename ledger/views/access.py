"""Who may open a campaign's page."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from ledger.books import Books
from ledger.caller import admit
from ledger.commands import ARCHIVED
from ledger.rows import Row
from ledger.views.giving import Attempt
from playbook.refusal import Refusal

View = Callable[..., HttpResponseBase]


def campaign_page(view: View) -> View:
    """Members only. The view gets `books` in place of `slug`; a 403 or 404 refusal becomes that page."""

    @wraps(view)
    def admitted(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        try:
            books = Books(*admit(request.user, slug))
            return view(request, books, **kwargs)
        except Refusal as refusal:
            if refusal.code == "not-found":
                raise Http404(refusal.message) from None
            if refusal.code == "forbidden":
                why = ARCHIVED if books.campaign.archived else refusal.message
                raise PermissionDenied(why) from None
            raise

    return login_required(admitted)


def row_or_404(books: Books, model: type[Row], key: str) -> Row:
    if row := books.keyed(model, [key]).get(key):
        return row
    raise Refusal("not-found", f"This campaign has no such {model._meta.verbose_name}.")


def page(
    request: HttpRequest,
    books: Books,
    template: str,
    context: Mapping[str, Any],
    attempt: Attempt | None = None,
) -> HttpResponse:
    """Render with what `campaign_base.html` needs. A refused attempt gives its status and its `refusal`."""
    refusal = attempt.refusal if attempt else None
    shared = {"campaign": books.campaign, "caller": books.caller, "attempt": attempt, "refusal": refusal}
    return render(request, template, {**shared, **context}, status=refusal.status if refusal else 200)
