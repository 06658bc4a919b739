"""One side in the lobby: its name, a shared army, and who moves which piece."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from playbook.refusal import Refusal
from playbook.skirmish.armies import read_lines
from tablegames.armies.choices import shared_army
from tablegames.models.skirmishes import Stage
from tablegames.pages import answer, player_page
from tablegames.skirmishes.lobby import Lobby, changing
from tablegames.skirmishes.seats import admit, not_found
from tablegames.skirmishes.views.access import merging_skirmish


@player_page
@merging_skirmish
def side_page(request: HttpRequest, user: User, id: int, side: str) -> HttpResponse:
    lobby, refusal, form = Lobby.of(admit(user, id)[0], user), None, request.POST
    if side not in lobby.teams:
        raise not_found()
    shown, game, names = lobby.lineup.side(side), lobby.game, lobby.names()
    shown.controllers = {piece: names.shown(username) for piece, username in shown.controllers.items()}
    if request.method == "POST":
        moved = {key.removeprefix("piece."): form.get(key, "") for key in form if key.startswith("piece.")}
        shown.controllers = {piece: player for piece, player in moved.items() if player}
        try:
            with changing(id, user) as locked:
                locked.rename_side(side, form.get("name"))
                if moved:
                    locked.hand_out(side, shown.controllers)
                if link := form.get("link", "").strip():
                    locked.field_army(side, *shared_army(game, link))
            return redirect("skirmish-lobby", id)
        except Refusal as refused:
            refusal = refused
    return answer(
        request,
        "tablegames/skirmishes/side.html",
        refusal,
        skirmish=lobby.skirmish,
        side=shown,
        name=form.get("name", shown.name),
        link=form.get("link", ""),
        may=lobby.runs(shown) and lobby.skirmish.stage == Stage.GATHERING,
        team=[names.shown(each) for each in lobby.teams[side]],
        pieces=lobby.lineup.pieces(game, shown),
        cards=[(line, game.card(line, lobby.lineup.rules)) for line in read_lines(game, shown.lines)],
    )
