"""The site's own error answers: `{code, message}` under /api/, and a page elsewhere."""

from django.core.exceptions import DisallowedHost, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def answer(request: HttpRequest, status: int, code: str, message: str, template: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    # A 500 may be the database's doing, so its page must not look up who is signed in.
    known = request if status != 500 and hasattr(request, "user") else None
    return HttpResponse(render_to_string(template, {"message": message}, known), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        # Plain text, as the stylesheet and every link would be refused too.
        message = "This site does not answer to that name. Its owner can add it to GLORYBRICK_ALLOWED_HOSTS."
        if not request.path_info.startswith("/api/"):
            return HttpResponse(message + "\n", status=400, content_type="text/plain")
    elif isinstance(exception, TooManyFieldsSent):
        message = "That form has more fields than the site accepts."
    else:
        message = "The site could not read that request."
    return answer(request, 400, "invalid", message, "400.html")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 403, "forbidden", str(exception) or "Your account may not do that.", "403.html")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, 404, "not-found", "There is nothing at this address.", "404.html")


def server_error(request: HttpRequest) -> HttpResponse:
    return answer(request, 500, "server-error", "Something broke on our side.", "500.html")
