"""Refuses requests that no view should have to read."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat

from glorybrick.errors import answer

MOST_TO_DISCARD = 32 * 1024 * 1024


class RequestLimits:
    """A body is at most `BODY_LIMIT` bytes, or what `BODY_LIMITS` allows its route, and states its length."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Django reads a chunked body as an empty one, which could pass for a command without fields.
        if request.headers.get("Transfer-Encoding") or not stated_length(request).isdecimal():
            discard_body(request)
            message = "Send the request with a Content-Length header, and not in chunks."
            return answer(request, 400, "invalid", message, "400.html")
        query = request.META.get("QUERY_STRING", "")
        if "\0" in request.path_info or "\0" in query or "%00" in query:
            return answer(request, 400, "invalid", "An address cannot contain a NUL character.", "400.html")
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        limit = settings.BODY_LIMITS.get(route, settings.BODY_LIMIT)
        length = int(stated_length(request))
        if length <= limit:
            return None
        if length <= MOST_TO_DISCARD:
            discard_body(request)
        message = f"That is too much to send at once. The limit here is {filesizeformat(limit)}."
        return answer(request, 413, "too-large", message.replace("\N{NO-BREAK SPACE}", " "), "400.html")


def stated_length(request: HttpRequest) -> str:
    return str(request.META.get("CONTENT_LENGTH") or 0)


def discard_body(request: HttpRequest) -> None:
    """A client that is cut off while still sending sees a broken connection, and never reads our answer."""
    if not request.META.get("wsgi.input_terminated") or "Expect" in request.headers:
        return
    left = MOST_TO_DISCARD
    with suppress(OSError):
        while left > 0 and (piece := request.META["wsgi.input"].read(65536)):
            left -= len(piece)
