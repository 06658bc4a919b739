"""The army builder. Every button saves the whole form first, so none loses what was typed."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from ledger.accounts import user_of
from ledger.ui.addresses import absolute
from ledger.views.merging import merging_under
from ledger.views.once import create_once
from playbook.refusal import Refusal
from playbook.skirmish.armies import MOST_OF_A_KIND, house_rules
from playbook.skirmish.asks import Answers
from playbook.words import listed
from tablegames.armies import forms, saving
from tablegames.armies.merging import align_lines
from tablegames.armies.own_cards import cards_of, keep_piece
from tablegames.armies.views.way_back import lobby_of, with_lobby
from tablegames.ask_forms import drawn
from tablegames.games import game_named
from tablegames.models import Army
from tablegames.pages import answer, player_page


@player_page
@merging_under(lambda _, user, id: saving.armies_of(user).filter(pk=id), align_lines)
def builder(request: HttpRequest, user: User, id: int) -> HttpResponse:
    army = saving.own_army(user, id)
    game, given, refusal = game_named(army.game), saving.fields_of(army), None
    cards, saved = list(cards_of(user).filter(game=army.game)), ""
    if request.method == "POST":
        button = request.POST.get("do", "")
        try:
            given = forms.typed_army(game, request.POST)
            at = forms.press(game, given["lines"], cards, button)
            saving.save_army(army, given)
            saved = f"{army} is saved. Nothing else was changed."
            return redirect(with_lobby(request, _then(request, army, button, at)))
        except Refusal as error:
            refusal = error
    appraisal, rules = saving.appraise(army), _rules(army)
    context = {
        "army": army,
        "game": game,
        "saved_anyway": saved,
        "appraisal": appraisal,
        "head": drawn(forms.head_asks(game), given, "", refusal),
        "lines": forms.drawn_lines(game, given["lines"], rules, cards, refusal),
        "house": drawn(game.house_rules, given["rules"], "rules.", refusal),
        "house_at_fault": refusal and (refusal.field or "").startswith("rules."),
        "shelves": forms.shelves(game, rules, cards),
        "lobby": lobby_of(request),
        "here": with_lobby(request, army.get_absolute_url()),
        "most": MOST_OF_A_KIND,
        "link": army.share_token and absolute(request, reverse("army-shared", args=[army.share_token])),
    }
    return answer(request, "tablegames/armies/builder.html", refusal, **context)


def _rules(army: Army) -> Answers:
    try:
        return house_rules(game_named(army.game), army.rules)
    except Refusal:  # its appraisal says why
        return house_rules(game_named(army.game))


def _then(request: HttpRequest, army: Army, button: str, at: int | None) -> str:
    """Do what a button asks of the saved army, and say where to go."""
    user, here = user_of(request), army.get_absolute_url()
    verb, _, what = button.partition(":")
    if at is not None:
        return f"{here}{'' if verb in ('starter', 'card') else f'?open={at}'}#line-{at}"
    if verb == "print":
        return reverse("army-print", args=[army.pk])
    if verb in ("share", "unshare"):
        saving.share(army, verb == "share")
        if verb == "share":
            return f"{here}#sharing"
        messages.success(request, "The link no longer works.")
    elif verb == "copy":
        copy = create_once(request, saving.armies_of(user), lambda: saving.copy_army(army, user))
        here = copy.get_absolute_url()
        messages.success(request, f"This is a copy of {army}.")
    elif verb == "keep":
        kept = keep_piece(user, game_named(army.game), army.lines[forms.line_numbered(army.lines, what)])
        messages.success(request, f"Kept among your cards: {listed([card.name for card in kept])}.")
    else:
        messages.success(request, f"{army} is saved.")
    return here


@player_page
@require_POST
def sums(request: HttpRequest, user: User, id: int) -> HttpResponse:
    """The cost, cards and limits of the form as it stands. Nothing is saved."""
    army = saving.own_army(user, id)
    game = game_named(army.game)
    context: dict[str, Any] = {"army": army, "game": game, "unsaved": True}
    try:
        saving.revise(army, forms.typed_army(game, request.POST))
        context["appraisal"] = saving.appraise(army)
        context["lines"] = forms.drawn_lines(game, army.lines, _rules(army), [], None)
    except Refusal as refusal:
        context["unreadable"] = refusal
    return render(request, "tablegames/armies/preview.html", context)
