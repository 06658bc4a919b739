"""Tells the outbox whether a form's command was given, which a page's own answer does not.

A redirect may mean "too late" as well as "done", and a form sent again after a lost answer may be
refused by its page before the gateway can know it for a repeat. Only the entry is proof,
or for a form that makes none, its view's `acknowledge`.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from ledger.templatetags.readers import reader
from ledger.views.pages import books_for
from ledger.views.submitting import ACKNOWLEDGED, LONGEST_MESSAGE, Sent, sent_before

# "send"; "ask", to learn what became of a form without sending it; or "relay", to be told a redirect's address
HEADER = "X-Outbox"
UNSENT = re.compile(r"unsent-[0-9]{1,20}")


class GiveReceipts(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Mapping[str, Any]
    ) -> HttpResponseBase | None:
        if not _is_from_the_outbox(request):
            return None
        entry, undone, _ = _sent(request)
        if entry is None:
            if request.headers[HEADER] != "ask":
                return None
            if undone:  # only a person sends again what somebody has undone
                said = f"It had arrived, and has been undone since: {undone.summary}"
                return JsonResponse({"given": False, "undone": said[:LONGEST_MESSAGE]})
            return JsonResponse({"given": False})
        messages.success(request, f"This had already arrived. {entry.summary}"[:LONGEST_MESSAGE])
        return _receipt(entry.summary, reverse("campaign", args=[kwargs["slug"]]))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.method == "POST" and response.status_code < 500:
            if request.headers.get(HEADER) == "relay" and response.has_header("Location"):
                return JsonResponse({"next": response["Location"], "reader": reader(request)})
            if (form := request.COOKIES.get("unanswered", "")) and UNSENT.fullmatch(form):
                # The next page's script then stops keeping the form.
                response.set_cookie("answered", form, samesite="Lax")
        if not _is_from_the_outbox(request) or isinstance(response, JsonResponse):
            return response
        if response.has_header("Location") and (said := request.META.get(ACKNOWLEDGED)):
            return _receipt(said, response["Location"])
        if response.status_code < 500 and (entry := _sent(request).entry):
            return _receipt(entry.summary, response.get("Location") or request.path)
        if response.has_header("Location"):
            said = " ".join(map(str, messages.get_messages(request)))
            return JsonResponse({"given": False, "message": said})
        return response


def _is_from_the_outbox(request: HttpRequest) -> bool:
    return request.method == "POST" and request.headers.get(HEADER) in ("send", "ask")


def _sent(request: HttpRequest) -> Sent:
    route = request.resolver_match
    books = books_for(request, route.kwargs["slug"]) if route and "slug" in route.kwargs else None
    return sent_before(request, books) if books else Sent(None, None, "")


def _receipt(sentence: str, onward: str) -> JsonResponse:
    return JsonResponse({"given": True, "message": sentence[:LONGEST_MESSAGE], "next": onward})
