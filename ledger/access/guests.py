"""Guest access: a session begun with a sign-in code, or by a game's link.

A code reaches one campaign and its later seasons, and only while it stands. A link reaches its game.
"""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from ledger.access.codes import working_codes
from ledger.models import Campaign
from ledger.wiring import wiring

SESSION_KEY = "sign-in-code"
# For a guest who came by a game's link, and has no campaign: the address of their home page.
GAME_GUEST_KEY = "game-guest-home"
IN_A_CAMPAIGN = ("c/<slug:slug>/", "api/v1/campaigns/<slug:slug>/")
# These never look at the session, so neither do we.
UNSIGNED = {"healthz", "favicon", "api-no-route", "service-worker", "offline"}
UNSIGNED |= {"public-battle", "public-photo", "public-thumbnail", "api-public-battle"}
# The poll reads no session until it has news, and then `campaign_page` asks `is_shut_out`.
POLL = "pulse"
# All that a guest may open outside their campaign and games. A route that is not named here is closed.
OPEN = {"rules", "login", "logout", "enter-code", "api-schema", "api-docs", "offline-sender"}
OPEN |= {"help", "help-page", "help-picture"}
OPEN |= {"table-rules", "game-rules", "card-rules", "odds", "army-shared", "army-shared-print"}


def guest_campaign(request: HttpRequest) -> Campaign | None:
    """The one campaign that this request may know of, if it is a guest's."""
    return getattr(request, "guest_campaign", None)


def is_guest_session(request: HttpRequest) -> bool:
    return SESSION_KEY in request.session or GAME_GUEST_KEY in request.session


def sign_in_game_guest(request: HttpRequest, user: User, home: str) -> None:
    """The account has no password, so this session is the only way into it."""
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    request.session[GAME_GUEST_KEY] = home


def is_shut_out(request: HttpRequest, slug: str) -> bool:
    """Whether this is a guest's session that does not open that campaign."""
    if guest_campaign(request) or SESSION_KEY not in request.session:
        return False  # the middleware has let it through, or it is nobody's code
    return slug not in _opened(request)


def _opened(request: HttpRequest) -> dict[str, Campaign]:
    """The seasons that the session's code opens, by slug. The first is the guest's home."""
    codes = working_codes(request.session[SESSION_KEY])
    return {code.member.campaign.slug: code.member.campaign for code in codes}


class GuestAccessMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Mapping[str, Any]
    ) -> HttpResponse | None:
        # Every page asks, and a template is slow to find that an attribute is missing.
        request.guest_campaign = request.game_guest = None  # type: ignore[attr-defined]
        route = request.resolver_match
        if route is None or route.view_name in (*UNSIGNED, POLL) or not is_guest_session(request):
            return None
        if GAME_GUEST_KEY in request.session:
            return _keep_to_games(request, route.view_name)
        if not (opened := _opened(request)):
            return _turn_out(request)
        campaign = opened.get(kwargs.get("slug", "")) or next(iter(opened.values()))
        request.guest_campaign = campaign  # type: ignore[attr-defined]
        if route.route.startswith(IN_A_CAMPAIGN):
            if kwargs["slug"] != campaign.slug:
                raise Http404
        elif route.view_name == "home":
            return redirect(campaign)
        elif not _is_open(request, route.view_name) and not any(
            opens(route, each) for opens in wiring.open_to_guests for each in opened.values()
        ):
            raise PermissionDenied(f"Your sign-in code opens {campaign} only. For anything else, sign out.")
        return None


def _is_open(request: HttpRequest, name: str) -> bool:
    return name in OPEN or any(opens(request) for opens in wiring.open_by_link)


def _keep_to_games(request: HttpRequest, name: str) -> HttpResponse | None:
    if not request.user.is_authenticated:  # the account is closed, or has been given a password
        logout(request)
        return None
    request.game_guest = True  # type: ignore[attr-defined]
    if name == "home":
        return redirect(request.session[GAME_GUEST_KEY])
    if not _is_open(request, name):
        raise PermissionDenied("As a guest, you can open only a game in which you have a seat.")
    return None


def _turn_out(request: HttpRequest) -> HttpResponse | None:
    logout(request)
    name = request.resolver_match and request.resolver_match.view_name
    if request.path_info.startswith("/api/") or name in OPEN:
        return None  # the view now sees a stranger
    messages.warning(request, "Your sign-in code no longer works. Ask your GM for a new one.")
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    return redirect("enter-code")
