"""The rules pages of the table games."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from glorybrick.manual import manual, manual_file
from playbook.skirmish.asks import Answers, Ask
from tablegames.games import games


def in_words(ask: Ask, value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    if isinstance(value, list):
        shown = [_row(ask, each) if isinstance(each, dict) else in_words(ask, each) for each in value]
        return ("; " if ask.kind == "rows" else ", ").join(shown) or "None"
    return ask.options.get(str(value), "None" if value in (None, "") else str(value))


def _row(ask: Ask, row: Answers) -> str:
    return ", ".join(f"{each.label}: {in_words(each, row.get(each.name))}" for each in ask.columns)


@require_safe
def game_rules(request: HttpRequest, game: str) -> HttpResponse:
    """A table game's rules page. A game that has no manual still shows its house rules."""
    if game not in games():
        raise Http404
    found = games()[game]
    opening, *chapters = manual(game) if manual_file(game).exists() else [None]
    context = {
        "opening": opening or {"title": found.title, "text": found.credit},
        "chapters": chapters,
        "games": games().values(),
        "game": found,
        "defaults": [(ask, in_words(ask, ask.read(ask.default, ask.name))) for ask in found.house_rules],
    }
    return render(request, "tablegames/rules.html", context)
