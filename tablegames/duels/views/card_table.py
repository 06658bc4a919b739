"""The card table, and stepping through a finished duel."""

import json
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from ledger.ui.polling import View
from playbook.cards.card import SHADOW
from playbook.cards.duel import Duel as State
from playbook.cards.view import view
from playbook.refusal import Refusal, invalid
from tablegames.duels import gateway
from tablegames.duels.layout import Layout
from tablegames.duels.narration import Narrator, last_move, latest
from tablegames.models import Duel, DuelMove
from tablegames.models.duels import Shadow
from tablegames.pages import answer, player_page

LONGEST_MOVE = 500
BACKS_DRAWN = 10


def duellists_only(page: View) -> View:
    """The access check for a duel's pages.

    The page gets the duel and the caller's number in it. To anybody else there is no such duel.
    """

    @wraps(page)
    def admitted(request: HttpRequest, user: User, id: int) -> HttpResponseBase:
        return page(request, *gateway.admit(id, user))

    return never_cache(player_page(admitted))


@duellists_only
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, duel: Duel, player: int) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            return redirect(_act(request, duel, player))
        except Refusal as refused:
            refusal = refused
            duel.refresh_from_db()
    state = gateway.state_of(duel)
    # Picks are for the step at which they were made, so going back a page picks nothing by surprise.
    picks = request.GET.get("picks", "").split() if request.GET.get("step") == str(state.step) else []
    own_cards = (state.cards[key] for key in duel.decks[player]["cards"])
    context = _drawn(duel, player, state, gateway.log_of(duel), picks) | {
        "shadow": duel.shadows[player],
        "shadows": Shadow.choices if any(card.effect(SHADOW) for card in own_cards) else [],
    }
    return answer(request, "tablegames/duels/table/page.html", refusal, **context)


def _act(request: HttpRequest, duel: Duel, player: int) -> Duel:
    """Do what was pressed, and say which duel to show next."""
    user = duel.users[player]
    assert user is not None
    match request.POST.get("do"):
        case "concede":
            gateway.concede(duel.pk, user)
        case "rematch":
            return gateway.rematch(duel.pk, user)
        case "shadow":
            gateway.set_shadow(duel.pk, user, request.POST.get("shadow"))
        case _:
            try:
                move = json.loads(request.POST.get("move", "")[:LONGEST_MOVE])
            except ValueError:
                raise invalid("That is not a move. Pick a lit card.") from None
            gateway.move(duel.pk, user, move)
    return duel


@duellists_only
@require_safe
def replay(request: HttpRequest, duel: Duel, player: int) -> HttpResponse:
    if not duel.over:
        return redirect(duel)
    steps = {str(step): step for step in range(duel.revision + 1)}
    if (step := steps.get(request.GET.get("step", "0"))) is None:
        raise Http404(f"This duel has steps 0 to {duel.revision}.")
    log = gateway.log_of(duel)
    turns = [0, *(line.step for line in log if line.move["type"] == "end-turn"), duel.revision]
    context = _drawn(duel, player, gateway.state_at(duel, step), log[:step], None) | {
        "step": step,
        "turn_before": max((each for each in turns if each < step), default=0),
        "turn_after": min((each for each in turns if each > step), default=step),
    }
    return render(request, "tablegames/duels/table/replay.html", context)


def _drawn(
    duel: Duel, player: int, state: State, log: list[DuelMove], picks: list[str] | None
) -> dict[str, Any]:
    """The card table's context. With `picks` of None it is a replay, in which nothing is lit."""
    seen, opponent = view(state, player), duel.names[1 - player]
    first = state.active if state.turn % 2 else 1 - state.active
    turns = Narrator(state.cards, player, opponent).turns(first, (line.events for line in log))
    news = last_move(turns) if picks is None else latest(turns)
    layout = Layout(seen | {"moves": []}, [], news) if picks is None else Layout(seen, picks, news)
    return {
        "duel": duel,
        "view": seen,
        "layout": layout,
        "opponent": opponent,
        "turns": turns,
        "news": news,
        "your_change": layout.life_change(player),
        "their_change": layout.life_change(1 - player),
        "backs": range(min(seen["opponent"]["hand_size"], BACKS_DRAWN)),
    }
