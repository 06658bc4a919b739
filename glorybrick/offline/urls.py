"""Three public routes. None of them holds anything of a campaign."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from ledger.templatetags.readers import reader


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """The service worker's script.

    A worker serves only what is below its own address, so it cannot be had from /static/.
    """
    script = Path(settings.PACKAGE_DIR, "static", "glorybrick", "offline", "service-worker.js")
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")


@require_safe
def saved_pages(request: HttpRequest) -> HttpResponse:
    """The page that lists saved pages. Drawn for nobody, since its copy outlasts every sign-out."""
    return HttpResponse(render_to_string("offline/saved.html"))


@require_safe
@never_cache
def sender(request: HttpRequest) -> HttpResponse:
    """Who is signed in now, with a fresh token: the one in a waiting form may be days old."""
    return JsonResponse({"reader": reader(request), "token": get_token(request)})


urlpatterns = [
    path("service-worker.js", service_worker, name="service-worker"),
    path("offline/", saved_pages, name="offline"),
    path("offline/sender/", sender, name="offline-sender"),
]
