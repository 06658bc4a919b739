"""A friend with no account, who joins a skirmish or a duel by its link and is a guest of that game."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from ledger.access.arriving import LONGEST_NAME, guest_once, nonce_field
from ledger.access.codes import account_for_guest
from ledger.access.guests import GAME_GUEST_KEY, sign_in_game_guest
from ledger.access.throttle import check_rate
from ledger.fields import Fields, Key, Name
from tablegames.models import Duel, Skirmish

# Enough for a whole club at one address, with slips.
TRIES, PER = 100, timedelta(hours=1)
# Open to any guest: the links themselves, and the page that lists the games joined by them.
OPEN = {"games", "skirmish-join", "duel-challenge-link", "api-skirmish-guests", "api-challenge-guests"}
LISTS = {"api-games", "api-skirmishes", "api-duels"}


class GuestFields(Fields):
    token = Key(help_text="The last part of the link.")
    name = Name(required=False, max_length=LONGEST_NAME, help_text="Needed unless you are signed in.")
    nonce = nonce_field()


def join(request: HttpRequest, name: str, nonce: str, seat: Callable[[User], object]) -> User:
    """Seat whoever is signed in; or else a new guest, who is then signed in.

    `seat` checks the link. If it refuses, no guest is made.
    """
    if isinstance(request.user, User):
        seat(request.user)
        return request.user
    check_rate(request, "tries at joining a game as a guest", TRIES, PER)

    @transaction.atomic
    def seat_newcomer(name: str) -> User:
        guest = account_for_guest(name)
        seat(guest)
        return guest

    user = guest_once(request.path, name, nonce, seat_newcomer, User.objects.all())
    sign_in_game_guest(request, user, home=reverse("games"))
    return user


def is_open(request: HttpRequest) -> bool:
    """Whether a guest's request is about a link, or about a game outside campaigns in which they sit."""
    route, user = request.resolver_match, request.user.pk
    if route is None:
        return False
    if route.view_name in LISTS:
        return request.method == "GET" and GAME_GUEST_KEY in request.session
    path = route.route.removeprefix("api/v1/")
    if route.view_name in OPEN:
        return True
    if path.startswith("skirmishes/<int:id>/"):
        return Skirmish.objects.filter(pk=route.kwargs["id"], battle=None, players__user=user).exists()
    if path.startswith("duels/<int:id>/"):
        return Duel.objects.filter(pk=route.kwargs["id"], battle=None, challenged=user).exists()
    return False
