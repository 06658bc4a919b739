"""Limits on what a request may send: by its route, by who is asking, and by the room on the disk."""

import errno
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.urls import Resolver404, resolve
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from glorybrick.accounts.tokens import HashedTokens
from glorybrick.errors import answer
from playbook.refusal import Refusal

# Where the server puts the error that stopped it from keeping a body or an answer, for the site to explain.
NOT_KEPT = "glorybrick.not_kept"


class RequestLimits:
    """A body is at most `BODY_LIMIT` bytes, or what `BODY_LIMITS` allows its route, and states its length."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        error = request.META.get(NOT_KEPT)
        if error and not isinstance(error, Refusal):
            raise error
        if stated_length(request.META) is None:
            return refuse(request, length_needed())
        query = request.META.get("QUERY_STRING", "")
        if "\0" in request.path_info or "\0" in query or "%00" in query:
            return answer(request, 400, "invalid", "An address cannot contain a NUL character.", "400.html")
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        """Refuse a body here, where the page that refuses can know who is reading it."""
        try:
            check_length(request)
        except Refusal as refusal:
            return refuse(request, refusal)
        return refuse(request, request.META[NOT_KEPT]) if NOT_KEPT in request.META else None


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if refusal.code != "unauthenticated":
        return answer(request, refusal.status, refusal.code, refusal.message, "400.html")
    if not request.path_info.startswith("/api/"):
        return answer(request, 413, "too-large", refusal.message, "400.html")
    response = answer(request, refusal.status, refusal.code, refusal.message, "400.html")
    response["WWW-Authenticate"] = HashedTokens.keyword
    return response


def stated_length(environ: Mapping[str, Any]) -> int | None:
    """None for a chunked body. Django reads that as an empty one, which could pass for a command's."""
    length = str(environ.get("CONTENT_LENGTH") or 0)
    return int(length) if length.isdecimal() and not environ.get("HTTP_TRANSFER_ENCODING") else None


def check_length(request: HttpRequest) -> int:
    length, limit = stated_length(request.META), settings.BODY_LIMIT
    if length is None:
        raise length_needed()
    if length > limit:
        with suppress(Resolver404):
            limit = settings.BODY_LIMITS.get(resolve(request.path_info).view_name, limit)
    if request.content_type == "application/json":  # it is read whole, so only a zip may be larger
        limit = min(limit, settings.IMPORT_LIMIT)
    if length > limit:
        most = filesizeformat(limit).replace("\N{NO-BREAK SPACE}", " ")
        raise Refusal("too-large", f"That is too much to send at once. The limit here is {most}.")
    return length


def admit(environ: Mapping[str, Any]) -> bool:
    """Judge a body by its headers, before any of it is kept. Returns whether its sender is signed in."""
    request = WSGIRequest(dict(environ))
    length = check_length(request)
    signed_in = is_signed_in(request)
    if not signed_in and length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise sign_in_first()
    # Django copies a form's files out of the body.
    check_room(2 * length)
    return signed_in


def is_signed_in(request: HttpRequest) -> bool:
    close_old_connections()
    try:
        cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookie)
        return bool(HashedTokens().authenticate(Request(request)) or get_user(request).is_authenticated)
    except AuthenticationFailed:
        return False
    finally:
        close_old_connections()


def length_needed() -> Refusal:
    return Refusal("invalid", "Send the request with a Content-Length header, and not in chunks.")


def sign_in_first() -> Refusal:
    return Refusal(
        "unauthenticated", "That is too much to send without signing in. Sign in, then send it again."
    )


def check_room(size: int) -> None:
    """What is on its way to or from a client must never take the last of the disk from the database."""
    if shutil.disk_usage(settings.FILE_UPLOAD_TEMP_DIR).free - size < settings.DISK_RESERVE:
        raise OSError(errno.ENOSPC, f"The disk has no room to spare for {size:,} bytes")
