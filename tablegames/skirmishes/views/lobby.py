"""A skirmish's lobby: the line-up, the start, and what comes after the end."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from ledger.access.guests import is_guest_session
from playbook.refusal import Refusal, invalid
from playbook.skirmish.asks import Ask
from playbook.words import listed
from tablegames import guests
from tablegames.armies.choices import picked, picks_for
from tablegames.ask_forms import typed
from tablegames.models import Skirmish
from tablegames.models.skirmishes import Stage
from tablegames.pages import answer, player_page, signed_in_user
from tablegames.skirmishes import joining
from tablegames.skirmishes.lineups import BUDGET, COLOURS, NAME
from tablegames.skirmishes.lobby import Lobby, changing
from tablegames.skirmishes.my_skirmishes import standing_of
from tablegames.skirmishes.seats import admit
from tablegames.skirmishes.views.access import merging_skirmish
from tablegames.skirmishes.views.terms import terms_form


@player_page
def lobby_page(request: HttpRequest, user: User, id: int) -> HttpResponse:
    skirmish, refusal, saved = admit(user, id)[0], None, ""
    if skirmish.battle_id:
        return redirect("skirmish", id)
    if request.method == "POST":
        try:
            known, saved = _keep_picks(request.POST, user, id)
            return _press(request, user, id, known)
        except Refusal as refused:
            skirmish, refusal = admit(user, id)[0], refused
    lobby = Lobby.of(skirmish, user)
    sides, rules = _sides(lobby), lobby.lineup.rules
    return answer(
        request,
        "tablegames/skirmishes/lobby.html",
        refusal,
        saved_anyway=saved,
        lobby=lobby,
        guest=is_guest_session(request),
        skirmish=skirmish,
        game=lobby.game,
        sides=sides,
        gathering=skirmish.stage == Stage.GATHERING,
        standing=standing_of(skirmish),
        broken=any(side["problems"] for side in sides),
        room=len(sides) < len(COLOURS),
        picks=picks_for(lobby.game, user, rules),
        path=joining.link_of(skirmish),
        house=[
            (ask, _in_words(ask, rules[ask.name]), rules[ask.name] != ask.read(None, ask.name))
            for ask in lobby.game.house_rules
        ],
    )


def _in_words(ask: Ask, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        return " ".join(_in_words(column, value[column.name]) for column in ask.columns)
    if isinstance(value, list):
        return ", ".join(_in_words(ask, each) for each in value) or "none"
    return ask.options.get(value, str(value))


def _sides(lobby: Lobby) -> list[dict[str, Any]]:
    names = lobby.names()
    return [
        vars(side)
        | {
            "team": [names.shown(each) for each in lobby.teams[side.key]],
            "mine": lobby.runs(side),
            "cost": lobby.lineup.cost(lobby.game, side),
            "problems": lobby.lineup.problems(lobby.game, side),
        }
        for side in lobby.lineup.sides
    ]


def _keep_picks(form: QueryDict, user: User, id: int) -> tuple[int, str]:
    """Whichever button is pressed, armies just picked are kept.

    Returns the revision that the user knows, and what to say was saved if the button is then refused.
    """
    known = int(seen) if (seen := form.get("revision", "")).isdecimal() and len(seen) < 10 else -1
    picks = {side: pick for side in COLOURS if (pick := form.get(f"army.{side}"))}
    if not picks:
        return known, ""
    with changing(id, user) as lobby:
        for side, pick in picks.items():
            lobby.field_army(side, *picked(lobby.game, user, pick))
        known += known == lobby.skirmish.revision
    armies = listed(f"{side.army} for {side.name}" for side in map(lobby.lineup.side, picks))
    return known, f"Saved: {armies}. Nothing else was changed."


def _press(request: HttpRequest, user: User, id: int, known: int) -> HttpResponse:
    button, _, which = request.POST.get("do", "").partition(":")
    onward = redirect(request.path)
    if button == "pick":
        return onward
    if button == "build":
        return redirect(reverse("army-new", args=[admit(user, id)[0].game], query={"lobby": id}))
    with changing(id, user) as lobby:
        match button:
            case "start":
                if lobby.skirmish.stage == Stage.GATHERING:  # else another player was quicker
                    lobby.start(which == "overrule", known)
                onward = redirect("skirmish", id)
            case "sit":
                joining.sit(lobby, which)
            case "unseat":
                joining.unseat(lobby, which)
                if not lobby.hosting:
                    onward = redirect("games")
            case "add-side":
                if which in ("", str(len(lobby.teams))):  # else this form has added one already
                    lobby.add_side()
            case "remove-side":
                lobby.remove_side(which)
            case "withdraw-link":
                joining.withdraw_link(lobby)
                messages.success(request, "The old link no longer works. The new one is below.")
            case "rematch":
                onward = redirect("skirmish-lobby", lobby.rematch().pk)
            case "abandon":
                lobby.abandon()
                messages.success(request, f"{lobby.skirmish} is abandoned.")
                onward = redirect("games")
            case _:
                raise invalid("This page has no such button.")
    return onward


@player_page
@merging_skirmish
def terms_page(request: HttpRequest, user: User, id: int) -> HttpResponse:
    lobby, refusal = Lobby.of(admit(user, id)[0], user), None
    lobby.check_host("change the terms")
    if lobby.skirmish.stage != Stage.GATHERING and request.method != "POST":
        return redirect("skirmish-lobby", id)
    terms: dict[str, Any] = {"name": lobby.skirmish.name, "budget": lobby.lineup.budget}
    rules = lobby.lineup.rules
    if request.method == "POST":
        terms = {"budget": None} | typed((NAME, BUDGET), request.POST)
        rules = typed(lobby.game.house_rules, request.POST, "rules.")
        try:
            with changing(id, user) as locked:
                locked.set_terms(terms | {"rules": rules})
            return redirect("skirmish-lobby", id)
        except Refusal as refused:
            refusal = refused
    form = terms_form(lobby.game, terms, rules, refusal, new=False)
    return answer(request, "tablegames/skirmishes/terms.html", refusal, skirmish=lobby.skirmish, **form)


@never_cache
def join_page(request: HttpRequest, id: int, token: str) -> HttpResponse:
    """Where a skirmish's link leads. Opening it changes nothing, so a chat's preview makes no guest."""
    user, form = signed_in_user(request), request.POST
    # The link is still in its players' chat after it has stopped admitting others.
    if user and (theirs := Skirmish.objects.filter(pk=id, battle=None, players__user=user).first()):
        return _onward(theirs)
    try:
        skirmish, refusal = joining.invited_to(id, token), None
    except Refusal as closed:
        return answer(request, "tablegames/skirmishes/join.html", closed)
    if request.method == "POST":
        try:
            seat = partial(joining.sit_by_link, id, token, form.get("side", ""))
            guests.join(request, form.get("name", ""), form.get("nonce", ""), seat)
            return _onward(skirmish)
        except Refusal as refused:
            refusal = refused
    lobby = Lobby.of(skirmish, user or User())
    smallest = min(lobby.teams, key=lambda side: len(lobby.teams[side]))
    return answer(
        request,
        "tablegames/skirmishes/join.html",
        refusal,
        skirmish=skirmish,
        game=lobby.game,
        sides=_sides(lobby),
        picked=form["side"] if form.get("side") in lobby.teams else smallest,
    )


def _onward(skirmish: Skirmish) -> HttpResponse:
    return redirect("skirmish-lobby" if skirmish.stage == Stage.GATHERING else "skirmish", skirmish.pk)
