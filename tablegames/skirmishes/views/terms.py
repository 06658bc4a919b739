"""The form for a skirmish's terms, and the page that opens a new skirmish."""

from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ledger.views.once import create_once
from playbook.refusal import Refusal
from playbook.skirmish.game import Game
from tablegames.ask_forms import drawn, typed
from tablegames.games import game_named
from tablegames.models import Skirmish
from tablegames.models.skirmishes import Stage
from tablegames.pages import answer, player_page
from tablegames.skirmishes.lineups import BUDGET, NAME, SIDES, usual_budget
from tablegames.skirmishes.lobby import open_skirmish


def terms_form(game: Game, terms: Any, rules: Any, refusal: Refusal | None, new: bool) -> dict[str, Any]:
    at_fault = bool(refusal and (refusal.field or "").startswith("rules."))
    return {
        "game": game,
        "terms": drawn((NAME, SIDES, BUDGET) if new else (NAME, BUDGET), terms, refusal=refusal),
        "house": drawn(game.house_rules, rules, "rules.", refusal),
        "house_open": at_fault or not new,
    }


@player_page
def new_skirmish(request: HttpRequest, user: User, game: str) -> HttpResponse:
    chosen, refusal = game_named(game), None
    terms: dict[str, Any] = {"budget": usual_budget(chosen)}
    rules: dict[str, Any] = {}
    if request.method == "POST":
        terms = typed((NAME, SIDES, BUDGET), request.POST)
        rules = typed(chosen.house_rules, request.POST, "rules.")
        try:
            unfinished = Skirmish.objects.filter(host=user).exclude(stage=Stage.OVER)
            made = create_once(request, unfinished, lambda: open_skirmish(user, chosen, **terms, rules=rules))
            return redirect("skirmish-lobby", made.pk)
        except Refusal as refused:
            refusal = refused
    form = terms_form(chosen, terms, rules, refusal, new=True)
    return answer(request, "tablegames/skirmishes/terms.html", refusal, **form)
