"""A friend with no account, who joins a skirmish or a duel by its link and is a guest of that game."""

import hashlib
import unicodedata
from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from ledger.access.codes import account_for_guest
from ledger.access.guests import GAME_GUEST_KEY, sign_in_game_guest
from ledger.access.throttle import check_rate
from ledger.fields import Fields, Key, Name
from ledger.views.once import create_once_under
from playbook.refusal import invalid
from tablegames.models import Duel, Skirmish

LONGEST_NAME = 40
# Enough for a whole club at one address, with slips.
TRIES, PER = 100, timedelta(hours=1)
# A nonce signs its sender in, so it must be hard to guess, and it soon lapses.
SHORTEST_NONCE, RESENT_WITHIN = 12, timedelta(hours=1)
# Open to any guest: the links themselves, and the page that lists the games joined by them.
OPEN = {"games", "skirmish-join", "duel-challenge-link", "api-skirmish-guests", "api-challenge-guests"}
LISTS = {"api-games", "api-skirmishes", "api-duels"}


class GuestFields(Fields):
    token = Key(help_text="The last part of the link.")
    name = Name(required=False, max_length=LONGEST_NAME, help_text="Needed unless you are signed in.")
    nonce = Key(
        required=False,
        min_length=SHORTEST_NONCE,
        help_text="Random, and kept secret. Sent again within an hour, it signs in the same guest.",
    )


def join(request: HttpRequest, name: str, nonce: str, seat: Callable[[User], object]) -> User:
    """Seat whoever is signed in; or else a new guest, who is then signed in.

    `seat` checks the link. If it refuses, no guest is made.
    """
    if isinstance(request.user, User):
        seat(request.user)
        return request.user
    check_rate(request, "tries at joining a game as a guest", TRIES, PER)
    name = _checked(name)

    @transaction.atomic
    def seat_newcomer() -> User:
        guest = account_for_guest(name)
        seat(guest)
        return guest

    # The answer may be lost, and its cookie with it. The form sent again must then find the same guest.
    key = hashlib.sha256(ascii((request.path, name, nonce)).encode()).hexdigest()
    still_guests = User.objects.filter(is_active=True, password__startswith=UNUSABLE_PASSWORD_PREFIX)
    lately = still_guests.filter(date_joined__gt=timezone.now() - RESENT_WITHIN)
    user = create_once_under(key if len(nonce) >= SHORTEST_NONCE else "", lately, seat_newcomer)
    sign_in_game_guest(request, user, home=reverse("games"))
    return user


def _checked(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", typed).split())
    if not name:
        raise invalid("Type your name, so that the others know who you are.", "name")
    if len(name) > LONGEST_NAME:
        raise invalid(f"A name has {LONGEST_NAME} characters at most.", "name")
    # Others would see it cut at the @, and so without "(guest)".
    if "@" in name or not name.isprintable():
        raise invalid("Type a first name or a nickname, with no @ and no hidden characters.", "name")
    return name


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
