"""The cheap check by which open pages ask, every few seconds, whether their row has changed."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

View = Callable[..., HttpResponseBase]
NO_STORE = {"Cache-Control": "no-store"}


def _columns(model: type[Model]) -> tuple[str, ...]:
    return ("pk", *getattr(model, "WATCHED", ["revision"]))


def _signed(model: type[Model], values: Iterable[object]) -> str:
    state = ascii([model._meta.label, *map(str, values)])
    return salted_hmac("glorybrick.live", state, algorithm="sha256").hexdigest()[:24]


def mark(row: Model) -> str:
    """Stands for a row as a page showed it. It is signed, so only somebody shown that page has it."""
    return _signed(type(row), (getattr(row, column) for column in _columns(type(row))))


def pulse(model: type[Model], guard: Callable[[View], View]) -> View:
    """A view: 204 while `?seen=` is the mark of the row that the route names, and otherwise 200.

    The right mark is proof enough for a 204, which takes one query and no session.
    Any other answer passes `guard` first, so a stranger learns nothing.
    """

    def changed(request: HttpRequest, *_: Any, **__: Any) -> HttpResponseBase:
        return HttpResponse("changed", content_type="text/plain", headers=NO_STORE)

    guarded = guard(changed)

    @wraps(guarded)
    def view(request: HttpRequest, **lookup: Any) -> HttpResponseBase:
        for values in model._default_manager.filter(**lookup).values_list(*_columns(model)):
            if constant_time_compare(request.GET.get("seen", ""), _signed(model, values)):
                return HttpResponse(status=204, headers=NO_STORE)
        return guarded(request, **lookup)

    return view
