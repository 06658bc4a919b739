"""Tells the outbox whether a form's command was given, which a page's own answer does not.

A redirect may mean "too late" as well as "done", and a form sent again after a lost answer may be
refused by its page before the gateway can know it for a repeat. Only the entry is proof.
"""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from ledger.models import Entry
from ledger.views.pages import books_for
from ledger.views.submitting import entry_for

HEADER = "X-Outbox"  # "send", or "ask" to learn what became of a form without sending it


class GiveReceipts(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Mapping[str, Any]
    ) -> HttpResponseBase | None:
        if not _is_from_the_outbox(request):
            return None
        entry = _entry(request)
        if entry is None:
            return JsonResponse({"given": False}) if request.headers[HEADER] == "ask" else None
        messages.success(request, f"This had already arrived. {entry.summary}"[:400])
        return _receipt(entry, reverse("campaign", args=[kwargs["slug"]]))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not _is_from_the_outbox(request) or isinstance(response, JsonResponse):
            return response
        if response.status_code < 500 and (entry := _entry(request)):
            return _receipt(entry, response.get("Location") or request.path)
        if response.has_header("Location"):
            said = " ".join(map(str, messages.get_messages(request)))
            return JsonResponse({"given": False, "message": said})
        return response


def _is_from_the_outbox(request: HttpRequest) -> bool:
    return request.method == "POST" and HEADER in request.headers


def _entry(request: HttpRequest) -> Entry | None:
    route = request.resolver_match
    books = books_for(request, route.kwargs["slug"]) if route and "slug" in route.kwargs else None
    return entry_for(request, books) if books else None


def _receipt(entry: Entry, onward: str) -> JsonResponse:
    return JsonResponse({"given": True, "message": entry.summary[:400], "next": onward})
