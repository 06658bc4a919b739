"""Tells the service worker whose page it has fetched, and whether to save a copy."""

from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from ledger.templatetags.readers import reader

# The only routes that open offline.
SAVED = {
    "home",
    "campaign",
    "factions",
    "faction",
    "my-army",
    "feed",
    "stat-card",
    "battles",
    "battle",
    "combat",
    "orders",
    "result",
    "record",
    "settings",
}
# The browser's own cache outlasts signing out, so it may not keep these. The worker's copies do not.
SEALED = {"orders"}
# Whoever is looking at these will soon want the result form.
BEFORE_THE_RESULT = {"battle", "combat"}


class MarkCopies(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        # A 500 may be the database's doing, and a page that read no session is nobody's.
        if not is_page or response.status_code >= 500 or not request.session.accessed:
            return response
        response["X-Reader"] = reader(request) or "nobody"
        route = request.resolver_match
        if (
            route
            and route.view_name in SAVED
            and (request.method, response.status_code) == ("GET", 200)
            and request.user.is_authenticated
            and ("no-store" not in response.get("Cache-Control", "") or route.view_name in SEALED)
        ):
            response["X-Save-Copy"] = "yes"
            # The tracker draws itself again after every tap, and the result form follows it when it is sent.
            if route.view_name in BEFORE_THE_RESULT and "X-Redraw" not in request.headers:
                response["X-Save-Also"] = reverse("result", kwargs=route.kwargs)
            # A GM who has opened Tonight can then record a battle with no connection.
            if route.view_name == "settings":
                response["X-Save-Also"] = reverse("record", kwargs=route.kwargs)
        return response
