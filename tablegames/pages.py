"""What the table games' pages share: the sign-in check, and drawing a refusal."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from playbook.refusal import Refusal

View = Callable[..., HttpResponse]


def player_page(view: View) -> View:
    """The view gets the signed-in user too; a 403 or 404 refusal becomes that page."""

    @wraps(view)
    def admitted(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, request.user, **kwargs)
        except Refusal as refusal:
            if refusal.code == "not-found":
                raise Http404(refusal.message) from None
            raise PermissionDenied(refusal.message) from None

    return login_required(admitted)


def signed_in_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def answer(request: HttpRequest, template: str, refusal: Refusal | None, **context: Any) -> HttpResponse:
    status = refusal.status if refusal else 200
    return render(request, template, {"refusal": refusal, **context}, status=status)
