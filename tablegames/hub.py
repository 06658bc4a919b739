"""The Games page: the games, and a player's own skirmishes."""

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import HttpRequest, HttpResponse

from tablegames.duels.my_duels import waiting_for
from tablegames.games import game_named, games
from tablegames.models.skirmishes import Stage
from tablegames.pages import answer, player_page
from tablegames.skirmishes.my_skirmishes import side_names, skirmishes_of, standing_of


@player_page
def hub(request: HttpRequest, user: User) -> HttpResponse:
    over = ExpressionWrapper(Q(stage=Stage.OVER), BooleanField())
    mine = skirmishes_of(user).order_by(over.asc(), "-moved_at", "-pk")
    page = Paginator(mine, 12).get_page(request.GET.get("page"))
    rows = [(each, game_named(each.game), side_names(each).values(), standing_of(each)) for each in page]
    return answer(
        request,
        "tablegames/hub.html",
        None,
        games=games().values(),
        page=page,
        skirmishes=rows,
        duels_waiting=waiting_for(user),
    )
