"""The Games page, and opening a skirmish."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from playbook.refusal import Refusal
from playbook.skirmish.game import Game
from tablegames.ask_forms import drawn, typed
from tablegames.duels.my_duels import waiting_for
from tablegames.games import game_named, games
from tablegames.lineups import BUDGET, NAME, SIDES, usual_budget
from tablegames.lobby import open_skirmish
from tablegames.models.skirmishes import Stage
from tablegames.my_skirmishes import side_names, skirmishes_of, standing_of

View = Callable[..., HttpResponse]


def player_page(view: View) -> View:
    """The view gets the signed-in user too; a 403 or 404 refusal becomes that page."""

    @wraps(view)
    def admitted(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, request.user, **kwargs)
        except Refusal as refusal:
            if refusal.code == "not-found":
                raise Http404(refusal.message) from None
            raise PermissionDenied(refusal.message) from None

    return login_required(admitted)


def answer(request: HttpRequest, template: str, refusal: Refusal | None, **context: Any) -> HttpResponse:
    status = refusal.status if refusal else 200
    return render(request, f"tablegames/{template}.html", {"refusal": refusal, **context}, status=status)


def terms_form(game: Game, terms: Any, rules: Any, refusal: Refusal | None, new: bool) -> dict[str, Any]:
    at_fault = bool(refusal and (refusal.field or "").startswith("rules."))
    return {
        "game": game,
        "terms": drawn((NAME, SIDES, BUDGET) if new else (NAME, BUDGET), terms, refusal=refusal),
        "house": drawn(game.house_rules, rules, "rules.", refusal),
        "house_open": at_fault or not new,
    }


@player_page
def hub(request: HttpRequest, user: User) -> HttpResponse:
    over = ExpressionWrapper(Q(stage=Stage.OVER), BooleanField())
    mine = skirmishes_of(user).order_by(over.asc(), "-moved_at", "-pk")
    page = Paginator(mine, 12).get_page(request.GET.get("page"))
    rows = [(each, game_named(each.game), side_names(each).values(), standing_of(each)) for each in page]
    return answer(
        request,
        "hub",
        None,
        games=games().values(),
        page=page,
        skirmishes=rows,
        duels_waiting=waiting_for(user),
    )


@player_page
def new_skirmish(request: HttpRequest, user: User, game: str) -> HttpResponse:
    chosen, refusal = game_named(game), None
    terms: dict[str, Any] = {"budget": usual_budget(chosen)}
    rules: dict[str, Any] = {}
    if request.method == "POST":
        terms = typed((NAME, SIDES, BUDGET), request.POST)
        rules = typed(chosen.house_rules, request.POST, "rules.")
        try:
            return redirect("skirmish-lobby", open_skirmish(user, chosen, **terms, rules=rules).pk)
        except Refusal as refused:
            refusal = refused
    return answer(request, "terms", refusal, **terms_form(chosen, terms, rules, refusal, new=True))
