"""What the table games' pages share: the sign-in check, and drawing a refusal."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from ledger.ui.polling import View
from playbook.refusal import Refusal


def refusals_as_pages(view: View) -> View:
    """A refusal that the view does not draw becomes the 404 page if it is one, and otherwise the 403 page."""

    @wraps(view)
    def answered(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except Refusal as refusal:
            if refusal.code == "not-found":
                raise Http404(refusal.message) from None
            raise PermissionDenied(refusal.message) from None

    return answered


def player_page(view: View) -> View:
    """A page for the signed-in, whose refusals become pages. The view gets the user too."""

    @wraps(view)
    def admitted(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return view(request, request.user, **kwargs)

    return login_required(refusals_as_pages(admitted))


def signed_in_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def answer(request: HttpRequest, template: str, refusal: Refusal | None, **context: Any) -> HttpResponse:
    status = refusal.status if refusal else 200
    return render(request, template, {"refusal": refusal, **context}, status=status)
