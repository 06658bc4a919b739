"""Who may open a campaign's page."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import patch_cache_control

from ledger.access.caller import Caller, admit
from ledger.access.guests import is_shut_out
from ledger.access.spectator_link import campaign_for_link
from ledger.books import Books
from ledger.commands import ARCHIVED, require_gm
from ledger.rows import Row
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal

View = Callable[..., HttpResponseBase]


def campaign_page(view: View) -> View:
    """Members only, but for the pages that a spectator link opens.

    The view gets `books` in place of `slug`; a 403 or 404 refusal becomes that page.
    Times are shown in the campaign's zone.
    """

    @wraps(view)
    def admitted(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        books = books_for(request, slug)
        if books is None:
            if request.user.is_authenticated:
                raise Http404("There is no such campaign, or you are not a member of it.")
            return redirect_to_login(request.get_full_path())
        try:
            with timezone.override(books.campaign.zone):
                answer = view(request, books, **kwargs)
        except Refusal as refusal:
            if refusal.code == "not-found":
                raise Http404(refusal.message) from None
            if refusal.code == "forbidden":
                why = ARCHIVED if books.campaign.archived else refusal.message
                raise PermissionDenied(why) from None
            raise
        if books.caller.public:
            answer["X-Robots-Tag"] = "noindex"
            patch_cache_control(answer, private=True)
        return answer

    return admitted


def books_for(request: HttpRequest, slug: str) -> Books | None:
    if is_shut_out(request, slug):
        return None
    try:
        return Books(*admit(request.user, slug))
    except Refusal:
        campaign = campaign_for_link(request, slug)
        return Books(campaign, Caller.onlooker()) if campaign else None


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


def gm_page(view: View) -> View:
    @wraps(view)
    def admitted(request: HttpRequest, books: Books, **kwargs: Any) -> HttpResponseBase:
        require_gm(books, "use the GM’s desk")
        return view(request, books, **kwargs)

    return campaign_page(admitted)
