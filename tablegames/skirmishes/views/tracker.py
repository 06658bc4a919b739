"""The page for the table's edge, and the whole log."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from battles.models import Battle
from ledger.views.pagination import paginate
from playbook.refusal import Refusal, invalid
from playbook.skirmish import play
from playbook.skirmish.game import Game
from playbook.skirmish.table import Table
from tablegames.games import game_named
from tablegames.models import LogLine, Skirmish
from tablegames.models.skirmishes import Stage
from tablegames.pages import answer
from tablegames.skirmishes import gateway
from tablegames.skirmishes.display import Tile, forces_of, move_link, tiles_of
from tablegames.skirmishes.forms import MoveForm, order_from
from tablegames.skirmishes.seats import Place
from tablegames.skirmishes.views.access import at_table

RECENT = 8


@at_table
@require_http_methods(["GET", "HEAD", "POST"])
def tracker(request: HttpRequest, skirmish: Skirmish, place: Place) -> HttpResponse:
    """The tracker page.

    A POST's `do` is `play`, `overrule` or `undo`; with any other, the form is only drawn again.
    """
    if skirmish.stage == Stage.GATHERING:
        return redirect("skirmish-lobby", skirmish.pk)
    game, table = game_named(skirmish.game), skirmish.table()
    do, sent = request.POST.get("do"), request.POST or request.GET
    acting = do in ("play", "overrule", "undo")
    form = refusal = None
    try:
        if "side" in sent:
            form = MoveForm(skirmish, place, game, order_from(game, table, sent), request.POST)
        if acting:
            _act(request.POST, skirmish, place, form)
            return redirect("skirmish", skirmish.pk)
    except Refusal as refused:
        # A link to a move that has since gone by just shows the table as it is now.
        refusal = refused if acting else None
    if request.headers.get("HX-Request"):
        if form is None:
            return HttpResponse(status=204)
        return render(request, "tablegames/skirmishes/tracker/preview.html", {"preview": form.preview()})
    if form is None and (owed := _owed_order(game, table, place)):
        form = MoveForm(skirmish, place, game, owed, QueryDict())
    context = _table_drawn(skirmish, place, game, table, form, refusal)
    return answer(request, "tablegames/skirmishes/tracker/page.html", refusal, **context)


@at_table
@require_safe
def log(request: HttpRequest, skirmish: Skirmish, place: Place) -> HttpResponse:
    lines, pager = paginate(request, skirmish.log.select_related("user").defer("before"), "revision")
    context = {"skirmish": skirmish, "game": game_named(skirmish.game), "lines": lines, **pager}
    return render(request, "tablegames/skirmishes/tracker/log_page.html", context)


def _owed_order(game: Game, table: Table, place: Place) -> play.Order | None:
    """The move that must come first, if one of the reader's sides may make it."""
    for side in table.sides:
        if table.owed and side.key in place.sides and play.offers(game, table, side.key):
            return play.Order(table.owed[0].action, side.key)
    return None


def _act(posted: QueryDict, skirmish: Skirmish, place: Place, form: MoveForm | None) -> None:
    seen = posted.get("revision", "")
    if not (seen.isascii() and seen.isdigit() and len(seen) < 10):
        raise invalid("This form is incomplete. Try again from this page.", "revision")
    # So the very same form, sent twice, acts once and is not refused.
    key = ascii(sorted(each for each in posted.lists() if each[0] != "csrfmiddlewaretoken"))
    if posted["do"] == "undo":
        gateway.undo(skirmish.pk, place.user, int(seen), key)
    elif form is None:
        raise invalid("Say which side this move is for.", "side")
    elif gateway.act(skirmish.pk, place.user, form.filled(), int(seen), key).undone:
        raise Refusal("stale", "That move was made and then undone. To make it again, press once more.", "T3")


def _table_drawn(
    skirmish: Skirmish, place: Place, game: Game, table: Table, form: MoveForm | None, refusal: Refusal | None
) -> dict[str, Any]:
    tiles = tiles_of(game, table, place)
    forces = forces_of(game, table, tiles)
    due = table.owed[0].side if table.owed else table.turn
    # The side to move comes first, and then the reader's own.
    forces.sort(
        key=lambda force: (force.side.key != (table.winner or due), force.side.key not in place.sides)
    )
    lines = list(skirmish.log.select_related("user").defer("before").order_by("-revision")[:RECENT])
    undoable = gateway.last_move(skirmish)
    return {
        "skirmish": skirmish,
        "game": game,
        "table": table,
        "forces": forces,
        "due": forces[0],
        "owed": play.owed_action(game, table),
        "closed": place.closed,
        "battle_link": _battle_link(skirmish),
        "playing": bool(place.sides),
        "my_move": due in place.sides and not table.over,
        "notes": game.notes(table),
        "form": form and form.drawn(tiles, refusal),
        "lines": lines,
        "felled": _felled(undoable, tiles) if undoable in lines[:1] else [],
        "undoable": undoable if place.sides else None,
        **_side_actions(game, table, place),
    }


def _felled(move: LogLine | None, tiles: dict[str, Tile]) -> list[Tile]:
    """The pieces that fell to the last move."""
    before = move.before["pieces"] if move and move.before else {}
    return [tiles[key] for key, was in before.items() if tiles[key].piece.fallen and not was["fallen"]]


def _battle_link(skirmish: Skirmish) -> str:
    if skirmish.battle_id is None:
        return ""
    found = Battle.objects.filter(pk=skirmish.battle_id).values_list("campaign__slug", "key").first()
    return reverse("battle", args=found) if found else ""


def _side_actions(game: Game, table: Table, place: Place) -> dict[str, Any]:
    """The end of the turn, which is in plain view; and the rarer moves, for each of the reader's sides."""
    ending, rarer = None, []
    for side in table.sides:
        if side.key not in place.sides:
            continue
        moves = []
        for action, move in play.offers(game, table, side.key):
            link, its_turn = move_link(side.key, action=action.key), side.key == table.turn
            if its_turn and action.key == "end-turn":
                at_once = not action.asks(move) and _takes_no_roll(game, table, action.key, side.key)
                ending = {"action": action, "link": link, "at_once": at_once}
            elif action.any_turn or (its_turn and action in game.actions and not table.owed):
                moves.append((action, link))
        if moves:
            rarer.append((side, moves))
    return {"ending": ending, "rarer": rarer}


def _takes_no_roll(game: Game, table: Table, action: str, side: str) -> bool:
    try:
        return not play.prepare(game, table, play.Order(action, side))[1].checks
    except Refusal:
        return False
