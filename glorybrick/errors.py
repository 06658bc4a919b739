"""The site's own error answers: `{code, message}` under /api/, and a page elsewhere."""

import errno
import sqlite3
import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt

# How each layer says that it has no room. SQLite reports a quota as a failed write.
NO_ROOM = {
    "errno": (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
    "sqlite_errorcode": (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE),
    "sqlstate": ("53100",),
}


def answer(request: HttpRequest, status: int, code: str, message: str, template: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    # A 500 may be the database's doing, so its page must not look up who is signed in.
    known = request if status < 500 and hasattr(request, "user") else None
    return HttpResponse(render_to_string(template, {"message": message}, known), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        # Plain text, as the stylesheet and every link would be refused too.
        message = "This site does not answer to that name. Its owner can add it to GLORYBRICK_ALLOWED_HOSTS."
        if not request.path_info.startswith("/api/"):
            return HttpResponse(message + "\n", status=400, content_type="text/plain")
    elif isinstance(exception, RequestDataTooBig):
        return answer(request, 413, "too-large", "That is too much text to send at once.", "400.html")
    elif isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        message = "That form has more fields or files than the site accepts."
    else:
        message = "The site could not read that request."
    return answer(request, 400, "invalid", message, "400.html")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 403, "forbidden", str(exception) or "Your account may not do that.", "403.html")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 404, "not-found", "There is nothing at this address.", "404.html")


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it handles the exception, whether a view or a middleware raised it.
    if is_for_want_of_room(sys.exception()):
        message = "The site’s disk is full, or cannot be written to. Tell whoever runs it, then try again."
        return answer(request, 507, "disk-full", message, "507.html")
    return answer(request, 500, "server-error", "Something broke on our side.", "500.html")


def is_for_want_of_room(error: BaseException | None) -> bool:
    while error is not None:
        if any(getattr(error, name, None) in codes for name, codes in NO_ROOM.items()):
            return True
        error = error.__context__
    return False


@csrf_exempt
def no_route(request: HttpRequest) -> JsonResponse:
    hint = "See /api/v1/docs/." if request.path.endswith("/") else "Routes end with a slash."
    return JsonResponse(
        {"code": "not-found", "message": f"There is no such route or command. {hint}"}, status=404
    )
