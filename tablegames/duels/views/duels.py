"""My duels, asking for a new one, and answering a challenge."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from ledger.ui.polling import View
from ledger.views.once import create_once
from playbook.refusal import Refusal, invalid
from tablegames import guests
from tablegames.duels import challenges
from tablegames.duels.decks import deck_choices, faces
from tablegames.duels.my_duels import row_of, urgent_first
from tablegames.models import Duel
from tablegames.pages import answer, player_page, signed_in_user


def _decks(user: User | None, picked: str | None) -> dict[str, Any]:
    """The deck picker's context."""
    choices, shown = dict(deck_choices(user)), faces()
    return {
        "decks": [(key, name, shown.get(key)) for key, name in choices.items()],
        "picked": picked if picked in choices else next(iter(choices)),
    }


@player_page
def my_duels(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(urgent_first(user), 12).get_page(request.GET.get("page"))
    rows = [row_of(duel, user) for duel in page]
    context = {"page": page, "rows": rows, "challenges": challenges.challenges_of(user)}
    return render(request, "tablegames/duels/duels.html", context)


@player_page
def new_duel(request: HttpRequest, user: User) -> HttpResponse:
    given, refusal = request.POST if request.method == "POST" else request.GET, None
    if request.method == "POST":
        try:
            return redirect(_ask_for_duel(request, user))
        except Refusal as refused:
            refusal = refused
    return answer(
        request, "tablegames/duels/new_duel.html", refusal, given=given, **_decks(user, given.get("deck"))
    )


def _ask_for_duel(request: HttpRequest, user: User) -> str:
    given, deck = request.POST, request.POST.get("deck", "")
    fair_start = "fair_start" in given
    match given.get("against"):
        case "computer":
            start = partial(
                challenges.start_at_once, user, deck, None, given.get("opponent_deck"), fair_start
            )
            return create_once(request, Duel.objects.filter(winner=None), start).get_absolute_url()
        case "name" | "link" as against:
            name = given.get("opponent", "")
            rival = challenges.rival_named(request, user, name) if against == "name" else None
            challenge = partial(challenges.challenge, user, deck, rival, fair_start)
            return challenges.page_of(create_once(request, challenges.challenges_of(user), challenge))
    raise invalid("Say whom to play: the computer, a player by name, or a friend by link.")


@player_page
def challenge_page(request: HttpRequest, user: User, id: int) -> HttpResponse:
    return _challenge(request, user, id, "")


@never_cache
def challenge_link(request: HttpRequest, id: int, token: str) -> HttpResponse:
    """Where a challenge's link leads. Opening it changes nothing, so a chat's preview uses nothing up."""
    return _challenge(request, signed_in_user(request), id, token)


def _challenge(request: HttpRequest, user: User | None, id: int, token: str) -> HttpResponse:
    form, refusal = request.POST, None
    if request.method == "POST":
        try:
            if user and "call-off" in form:
                challenges.call_off(id, user)
                messages.success(request, "The challenge is off.")
                return redirect("duels")
            deck, pasted = form.get("deck", ""), form.get("deck_list", "")
            seat = partial(challenges.accept, id, deck=deck, token=token, deck_list=pasted)
            user = guests.join(request, form.get("name", ""), form.get("nonce", ""), seat)
        except Refusal as refused:
            refusal = refused
    try:
        challenge = challenges.admit(id, user, token)
    except Refusal as closed:
        return answer(request, "tablegames/duels/challenge.html", closed)
    if challenge.duel_id:
        if refusal:
            messages.warning(request, refusal.message)
        return redirect("duel", challenge.duel_id)
    if user and challenge.challenger_id == user.pk:
        link = challenges.link_of(challenge)
        return answer(
            request, "tablegames/duels/challenge.html", refusal, challenge=challenge, own=True, path=link
        )
    decks = _decks(user, request.POST.get("deck"))
    return answer(request, "tablegames/duels/challenge.html", refusal, challenge=challenge, **decks)


def signed_in(view: Callable[..., Any]) -> View:
    """A check for sign-in alone.

    For the pulse, which says "changed" of any challenge, there or not, and so gives nothing away.
    """
    return player_page(lambda request, user, id: view(request))
