"""The Games page: the games, and a player's own skirmishes. A guest sees only those that they have joined."""

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ledger.access.guests import is_guest_session
from tablegames.duels.decks import faces
from tablegames.duels.my_duels import row_of, urgent_first, waiting_for
from tablegames.games import game_named, games
from tablegames.models.skirmishes import Stage
from tablegames.pages import player_page
from tablegames.skirmishes.my_skirmishes import side_names, skirmishes_of, standing_of


@player_page
def hub(request: HttpRequest, user: User) -> HttpResponse:
    over = ExpressionWrapper(Q(stage=Stage.OVER), BooleanField())
    mine = skirmishes_of(user).order_by(over.asc(), "-moved_at", "-pk")
    page = Paginator(mine, 12).get_page(request.GET.get("page"))
    rows = [(each, game_named(each.game), side_names(each).values(), standing_of(each)) for each in page]
    if is_guest_session(request):
        duels = [row_of(duel, user) for duel in urgent_first(user).filter(battle=None)[:12]]
        return render(request, "tablegames/guest_hub.html", {"page": page, "skirmishes": rows, "rows": duels})
    context = {
        "games": games().values(),
        "page": page,
        "skirmishes": rows,
        "box_cards": [*faces().values()][:3],
        "duels_waiting": waiting_for(user),
    }
    return render(request, "tablegames/hub.html", context)
