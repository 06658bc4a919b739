"""A player's armies: the list, a new one, its link and its printed cards."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST

from ledger.access.guests import is_guest_session
from ledger.views.once import create_once
from playbook.refusal import Refusal, invalid
from playbook.skirmish.asks import Ask
from playbook.skirmish.game import Game
from tablegames.armies import own_cards, saving
from tablegames.armies.forms import head_asks
from tablegames.armies.views.way_back import lobby_of, with_lobby
from tablegames.ask_forms import as_text, drawn, typed
from tablegames.games import game_named, games
from tablegames.models import Army
from tablegames.pages import answer, player_page, refusals_as_pages

MOST_HP_BOXES = 40


@player_page
def my_armies(request: HttpRequest, user: User) -> HttpResponse:
    saved, cards = list(saving.armies_of(user)), list(own_cards.cards_of(user))
    shelves = [
        {
            "game": game,
            "armies": [(army, saving.appraise(army)) for army in saved if army.game == key],
            "cards": [card for card in cards if card.game == key],
        }
        for key, game in games().items()
    ]
    return render(request, "tablegames/armies/list.html", {"shelves": shelves})


@player_page
@require_POST
def forget_card(request: HttpRequest, user: User, id: int) -> HttpResponse:
    own_cards.forget_card(user, id)
    messages.success(request, "The card is deleted. Armies that use it are unchanged.")
    return redirect("armies")


def _ready_made(game: Game) -> dict[str, Army]:
    return {
        name: Army(game=game.key, lines=[vars(each) for each in lines]) for name, lines in game.armies.items()
    }


@player_page
def new_army(request: HttpRequest, user: User, game: str) -> HttpResponse:
    played, refusal = game_named(game), None
    ready, start = _ready_made(played), request.POST.get("start", "")
    given: dict[str, Any] = {"budget": next(iter(played.budgets), None)}
    if request.method == "POST":
        given = typed(head_asks(played), request.POST)
        try:
            if start and start not in ready:
                raise invalid("There is no such ready-made army.", "start")
            fields: dict[str, Any] = given | {
                "name": given.get("name") or start,
                "lines": ready[start].lines if start else [],
            }
            army = Army(owner=user, game=game)
            made = create_once(request, saving.armies_of(army.owner), lambda: saving.save_army(army, fields))
            return redirect(with_lobby(request, made.get_absolute_url()))
        except Refusal as error:
            refusal = error
    context = {
        "game": played,
        "head": drawn(head_asks(played), given, "", refusal),
        "ready": {name: saving.appraise(army) for name, army in ready.items()},
        "start": start,
        "lobby": lobby_of(request),
    }
    return answer(request, "tablegames/armies/new.html", refusal, **context)


@player_page
def delete_army(request: HttpRequest, user: User, id: int) -> HttpResponse:
    army = saving.own_army(user, id)
    if request.method != "POST":
        return render(request, "tablegames/armies/delete.html", {"army": army})
    army.delete()
    messages.success(request, f"{army} is deleted.")
    return redirect("armies")


@player_page
def print_army(request: HttpRequest, user: User, id: int) -> HttpResponse:
    army = saving.own_army(user, id)
    return _paper(request, army, with_lobby(request, army.get_absolute_url()))


@refusals_as_pages
def print_shared(request: HttpRequest, token: str) -> HttpResponse:
    return _unlisted(_paper(request, saving.shared_army(token), reverse("army-shared", args=[token])))


@refusals_as_pages
def shared(request: HttpRequest, token: str) -> HttpResponse:
    army, refusal = saving.shared_army(token), None
    if request.method == "POST":
        if not isinstance(request.user, User):
            return redirect_to_login(request.path)
        if is_guest_session(request):
            raise PermissionDenied("A guest keeps no armies. That takes an account of your own.")
        try:
            user = request.user
            copy = create_once(request, saving.armies_of(user), lambda: saving.copy_army(army, user))
            messages.success(request, "This copy is yours to change.")
            return redirect(copy)
        except Refusal as error:
            refusal = error
    return _unlisted(answer(request, "tablegames/armies/shared.html", refusal, **_showing(army)))


def _showing(army: Army) -> dict[str, Any]:
    game = game_named(army.game)
    asks = (ask for ask in game.house_rules if ask.name in army.rules)
    changed = [f"{ask.label}: {_said(ask, army.rules[ask.name])}" for ask in asks]
    return {"army": army, "game": game, "appraisal": saving.appraise(army), "changed": changed}


def _said(ask: Ask, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "edited" if isinstance(value, list) else ask.options.get(value, as_text(value))


def _paper(request: HttpRequest, army: Army, back: str) -> HttpResponse:
    context: dict[str, Any] = _showing(army) | {"heading": f"{army}: stat cards", "back": back}
    context["cards"] = [(each, _hp_boxes(each)) for each in context["appraisal"].lines]
    return render(request, "tablegames/armies/print.html", context)


def _hp_boxes(costed: saving.Costed) -> list[range]:
    """A row of boxes to tick for each piece, or none if there would be too many."""
    count = costed.line.count
    return [range(costed.hit_points)] * count if count * costed.hit_points <= MOST_HP_BOXES else []


def _unlisted(page: HttpResponse) -> HttpResponse:
    page["X-Robots-Tag"] = "noindex"
    patch_cache_control(page, private=True)
    return page
