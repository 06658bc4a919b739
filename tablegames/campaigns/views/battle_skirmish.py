"""T5: the mustered forces as a game would field them, and the button that starts the skirmish."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.selectors import battle_keyed
from factions.models import Faction
from factions.seating import may_act_for
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game
from tablegames.campaigns.forces import Team, teams_of
from tablegames.campaigns.profiles import rules_of
from tablegames.campaigns.starting import start, starter
from tablegames.campaigns.views.campaign_games import chosen_game, shown_card
from tablegames.games import games
from tablegames.skirmishes.current import skirmish_of


@campaign_page
def battle_skirmish(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    battle, game, attempt = battle_keyed(books, key), chosen_game(request), Attempt()
    current = skirmish_of(books, battle)
    if request.method == "POST":
        replaces = current.pk if current and request.POST.get("replaces") == str(current.pk) else None
        try:
            return redirect("skirmish", start(books, key, game, replaces).pk)
        except Refusal as refusal:
            if refusal.code == "already-done" and (first := skirmish_of(books, battle)):
                messages.info(request, "This battle’s skirmish had just been started. Here it is.")
                return redirect("skirmish", first.pk)
            attempt.refusal = refusal
    rules, fault = rules_of(books, game)
    context = {"battle": battle, "game": game, "games": games().values(), "current": current, "fault": fault}
    try:
        starter(books, battle)
        context["teams"] = [_shown(books, game, rules, team) for team in teams_of(books, battle, game)]
    except Refusal as refusal:
        context["hindrance"] = refusal
    return page(request, books, "tablegames/campaigns/start.html", context, attempt)


def _shown(books: Books, game: Game, rules: Answers, team: Team) -> dict[str, Any]:
    alike = [(each.owner, each.fighter.size, repr(each.fielded)) for each in team.recruits]
    counts, factions = Counter(alike), {each.key: each for each in books.find(Faction)}
    cards = [
        shown_card(game, rules, each.fielded, counts[likeness])
        | {
            "unit": each.fighter.key,
            "mine": each.owner in factions and may_act_for(books, factions[each.owner]),
            "owner": team.owners[each.owner] if len(team.owners) > 1 else "",
        }
        for likeness, each in dict(zip(alike, team.recruits, strict=True)).items()
    ]
    return {"name": team.side.name, "count": len(team.recruits), "cards": cards}
