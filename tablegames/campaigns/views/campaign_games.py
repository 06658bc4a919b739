"""T5: a campaign's units as each game sees them, and its house rules for that game."""

from collections import defaultdict
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from battles.selectors import open_battles
from factions.models import Unit
from factions.seating import may_act_for, my_factions
from factions.selectors import army, unretired_factions
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.views.merging import Merge, merging
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import submit
from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game
from tablegames.ask_forms import drawn, typed
from tablegames.campaigns.profiles import Fielded, Profiles, likeness, rules_of
from tablegames.games import game_named, games


def chosen_game(request: HttpRequest) -> Game:
    return game_named(request.GET.get("game") or next(iter(games()), ""))


def shown_card(game: Game, rules: Answers, fielded: Fielded, count: int) -> dict[str, Any]:
    line = fielded.line
    shown = {"name": line.name, "kind": game.kinds[line.kind].label, "stats": game.card(line, rules)}
    return shown | {"count": count, "saved": fielded.saved, "fault": fielded.fault}


@campaign_page
def campaign_games(request: HttpRequest, books: Books) -> HttpResponse:
    game, playing = chosen_game(request), unretired_factions(books)
    asked = [each for each in playing if each.key == request.GET.get("faction")]
    faction = next(iter(asked or my_factions(books) or playing), None)
    (rules, fault), profiles = rules_of(books, game), Profiles(books, game)
    alike: dict[object, list[Unit]] = defaultdict(list)
    for unit in army(books, faction) if faction else ():
        alike[likeness(unit), repr(profiles.of(unit))].append(unit)
    mine = COMMANDS["set-profile"].is_open(books, faction=faction and faction.key)
    cards = [
        shown_card(game, rules, profiles.of(units[0]), len(units)) | {"unit": units[0].key, "mine": mine}
        for units in alike.values()
    ]
    context = {"game": game, "games": games().values(), "faction": faction, "factions": playing}
    context |= {"cards": cards, "fault": fault, "tab": "factions"}
    return page(request, books, "tablegames/campaigns/armies.html", context)


@campaign_page
@merging
def table_rules(request: HttpRequest, books: Books, game: str) -> HttpResponse:
    played = game_named(game)

    def read(posted: QueryDict) -> tuple[str, dict[str, Any]]:
        rules = {} if "defaults" in posted else typed(played.house_rules, posted, "rules.")
        return "set-table-rules", {"game": game, "rules": rules}

    attempt = submit(request, books, rules=read)
    if attempt.done:
        return _back(request, books, played)
    rules, fault = rules_of(books, played)
    context = {
        "game": played,
        "asks": drawn(played.house_rules, attempt.posted or rules, "rules.", attempt.refusal),
        "may": COMMANDS["set-table-rules"].is_open(books),
        "fault": fault,
        "tab": "factions",
    }
    return page(request, books, "tablegames/campaigns/rules.html", context, attempt)


def _by_kind(merge: Merge) -> None:
    """Merge a profile whole if its kind has changed.

    Two kinds of piece have different fields, so their profiles cannot be mixed.
    """
    if merge.was.get("kind") != merge.now.values.get("kind"):
        merge.groups[:] = ["kind profile"]


@campaign_page
@partial(merging, align=_by_kind)
def profile(request: HttpRequest, books: Books, game: str, unit: str) -> HttpResponse:
    played, first = game_named(game), row_or_404(books, Unit, unit)
    if first.gone:
        raise Refusal("not-found", f"{first} was {first.gone}.")
    if not may_act_for(books, first.faction):
        raise Refusal("forbidden", f"You do not play {first.faction}.")
    alike = [each.key for each in army(books, first.faction) if likeness(each) == likeness(first)]
    fielded = Profiles(books, played).of(first)
    asked = request.POST.get("kind") or request.GET.get("kind", "")
    kind = asked if asked in played.kinds else fielded.line.kind
    asks = played.kinds[kind].asks

    def read(posted: QueryDict) -> tuple[str, dict[str, Any]]:
        given: dict[str, Any] = {"faction": first.faction.key, "game": game, "units": alike}
        if "default" not in posted:
            given |= {
                "kind": asked,
                "profile": typed(asks, posted, "profile."),
                "overrule": "overrule" in posted,
            }
        return "set-profile", given

    attempt = submit(request, books, profile=read)
    if attempt.done:
        return _back(request, books, played, first.faction.key)
    values = attempt.posted or (fielded.line.profile if kind == fielded.line.kind else {})
    context = {
        "game": played,
        "unit": first,
        "card": shown_card(played, rules_of(books, played)[0], fielded, len(alike)),
        "kind": kind,
        "kinds": [(key, each.label) for key, each in played.kinds.items()],
        "asks": drawn(asks, values, "profile.", attempt.refusal),
        "overrulable": attempt.refusal and attempt.refusal.code not in ("invalid", "stale", "wrong-phase"),
        "tab": "factions",
    }
    return page(request, books, "tablegames/campaigns/profile.html", context, attempt)


def _back(request: HttpRequest, books: Books, game: Game, faction: str = "") -> HttpResponse:
    """Redirect back: to the battle that is about to be fought, if that is where they came from."""
    slug, query = books.campaign.slug, {"game": game.key}
    for battle in open_battles(books):
        if battle.key == request.GET.get("battle"):
            return redirect(reverse("battle-skirmish", args=[slug, battle.key], query=query))
    return redirect(
        reverse("campaign-games", args=[slug], query=query | ({"faction": faction} if faction else {}))
    )
