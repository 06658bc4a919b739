"""T3: a game's odds, away from any skirmish."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from playbook.refusal import Refusal
from playbook.skirmish.armies import house_rules
from playbook.skirmish.asks import Answers, read_answers
from playbook.skirmish.game import Question
from tablegames.ask_forms import drawn, typed
from tablegames.games import games
from tablegames.odds.chart import sweep

RULES = "rules."


def example(question: Question) -> Answers:
    """Something for each answer that is needed, so that the page opens on a chart."""
    answers: Answers = {}
    for ask in (ask for ask in question.asks if ask.required):
        if ask.default is not None:
            answers[ask.name] = ask.default
        elif ask.kind == "choice":
            answers[ask.name] = next(iter(ask.options), None)
        elif ask.name == question.across and question.steps:
            answers[ask.name] = question.steps[len(question.steps) // 4]
        elif ask.kind in ("whole", "number"):
            answers[ask.name] = min(max(3, ask.least), ask.most)
    return answers


@login_required
@require_safe
def odds(request: HttpRequest, game: str) -> HttpResponse:
    found = games().get(game)
    key = request.GET.get("question") or next(iter(found.questions if found else ()), "")
    if found is None or key not in found.questions:
        raise Http404
    question = found.questions[key]
    fresh = not request.GET.keys() - {"question"}
    given = example(question) if fresh else typed(question.asks, request.GET)
    changed = typed(found.house_rules, request.GET, RULES)
    context: dict[str, Any] = {
        "game": found,
        "games": games().values(),
        "key": key,
        "question": question,
        "asks": drawn(question.asks, given),
        "house": drawn(found.house_rules, changed, RULES),
    }
    status = 200
    try:
        rules, answers = house_rules(found, changed), read_answers(question.asks, given)
        context["own_rules"] = rules != house_rules(found)
        context["sweep"] = sweep(question, answers, rules)
        context["check"] = question.check(answers, rules)
    except Refusal as refusal:
        # "Out of range" is an answer to the question; only a bad figure is the asker's fault.
        context["refusal"], status = refusal, 400 if refusal.code == "invalid" else 200
    return render(request, "tablegames/odds/odds.html", context, status=status)
