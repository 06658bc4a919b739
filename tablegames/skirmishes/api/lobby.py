"""The games, your skirmishes, and gathering one."""

from functools import partial
from typing import Any

from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ledger.accounts import user_of
from ledger.api.base import error_body
from ledger.api.views import PagedView, operation
from ledger.fields import read
from ledger.ui.addresses import absolute
from playbook.refusal import invalid
from playbook.skirmish.armies import house_rules
from tablegames import guests
from tablegames.armies import choices
from tablegames.games import game_named, games
from tablegames.skirmishes import joining
from tablegames.skirmishes.api import lobby_serializers as schemas
from tablegames.skirmishes.lobby import Lobby, changing, open_skirmish
from tablegames.skirmishes.my_skirmishes import skirmishes_of
from tablegames.skirmishes.seats import admit


def _state(request: Request, id: int, status: int = 200) -> Response:
    lobby = Lobby.of(admit(request.user, id)[0], user_of(request))
    skirmish, lineup, game, names = lobby.skirmish, lobby.lineup, lobby.game, lobby.names()
    sides = [
        vars(side)
        | {
            "players": [names.shown(each) for each in lobby.teams[side.key]],
            "cost": lineup.cost(game, side),
            "pieces": [
                vars(each) | {"controller": names.shown(each.controller)}
                for each in lineup.pieces(game, side)
            ],
            "problems": [error_body(each) for each in lineup.problems(game, side)],
        }
        for side in lineup.sides
    ]
    link = {"url": absolute(request, joining.link_of(skirmish)), "token": joining.token_of(skirmish)}
    host = names.shown(skirmish.host.get_username())
    state = vars(skirmish) | vars(lineup) | link | {"host": host, "sides": sides}
    return Response(schemas.LobbyState(state).data, status)


class GamesView(APIView):
    @operation("list-table-games", schemas.TableGameState(many=True))
    def get(self, request: Request) -> Response:
        """The table games, with their ready-made armies and default house rules."""
        plain = ("key", "title", "credit", "currency", "budgets")
        return Response(
            [
                {name: getattr(game, name) for name in plain}
                | {"ready_made": list(game.armies), "rules": house_rules(game)}
                for game in games().values()
            ]
        )


class SkirmishesView(PagedView):
    @operation("list-skirmishes", schemas.SkirmishSummary(many=True))
    def get(self, request: Request) -> Response:
        """Those outside campaigns that you host or play in, newest first."""
        return self.paged(skirmishes_of(user_of(request)).defer("state", "lineup"), schemas.SkirmishSummary)

    @operation("open-skirmish", schemas.LobbyState, 201, request=schemas.NewSkirmishFields)
    def post(self, request: Request) -> Response:
        """Open a lobby. You host it, and play its first side."""
        given = read(schemas.NewSkirmishFields, request.data)
        skirmish = open_skirmish(user_of(request), game_named(given.pop("game")), **given)
        return _state(request, skirmish.pk, 201)


class LobbyView(APIView):
    @operation("read-lobby", schemas.LobbyState)
    def get(self, request: Request, id: int) -> Response:
        """The terms, the sides, and the limits that their armies break."""
        return _state(request, id)

    @operation("set-skirmish-terms", schemas.LobbyState, request=schemas.LobbyTermsFields)
    def patch(self, request: Request, id: int) -> Response:
        """Host: change the name, budget or house rules."""
        with changing(id, user_of(request)) as lobby:
            lobby.set_terms(read(schemas.LobbyTermsFields, request.data))
        return _state(request, id)


class SidesView(APIView):
    @operation("add-skirmish-side", schemas.LobbyState, 201)
    def post(self, request: Request, id: int) -> Response:
        """Host: add a side."""
        with changing(id, user_of(request)) as lobby:
            lobby.add_side()
        return _state(request, id, 201)


def _brought(lobby: Lobby, given: dict[str, Any]) -> choices.Brought | None:
    if len(given.keys() & {"saved", "shared", "ready_made"}) > 1:
        raise invalid("A side has one army: give just one of saved, shared and ready_made.")
    if "saved" in given:
        return choices.saved_army(lobby.game, lobby.user, given["saved"])
    if "shared" in given:
        return choices.shared_army(lobby.game, given["shared"])
    return choices.ready_army(lobby.game, given["ready_made"]) if "ready_made" in given else None


class SideView(APIView):
    @operation("change-skirmish-side", schemas.LobbyState, request=schemas.LobbySideFields)
    def patch(self, request: Request, id: int, side: str) -> Response:
        """Name your side, or one that has no player; field its army; say who moves which piece."""
        with changing(id, user_of(request)) as lobby:
            given = read(schemas.LobbySideFields, request.data)
            lobby.rename_side(side, given.get("name", lobby.lineup.side(side).name))
            if army := _brought(lobby, given):
                lobby.field_army(side, *army)
            if "controllers" in given:
                lobby.hand_out(side, given["controllers"])
        return _state(request, id)

    @operation("remove-skirmish-side")
    def delete(self, request: Request, id: int, side: str) -> Response:
        """Host: remove a side that nobody else plays."""
        with changing(id, user_of(request)) as lobby:
            lobby.remove_side(side)
        return Response(status=204)


class PlayersView(APIView):
    @operation("take-skirmish-side", schemas.LobbyState, request=schemas.TakeSideFields)
    def post(self, request: Request, id: int) -> Response:
        """Join a side, or change sides before the start."""
        given = read(schemas.TakeSideFields, request.data)
        by_link = joining.changing_by_link(id, user_of(request), given["token"]) if "token" in given else None
        with by_link or changing(id, user_of(request)) as lobby:
            joining.sit(lobby, given["side"])
        return _state(request, id)


class GuestsView(APIView):
    permission_classes = (AllowAny,)

    @operation("join-skirmish-as-guest", schemas.LobbyState, 201, request=schemas.SkirmishGuestFields)
    def post(self, request: Request, id: int) -> Response:
        """Take a side by the link, with no account. The answer's cookies sign in a guest of this skirmish."""
        given = read(schemas.SkirmishGuestFields, request.data)
        seat = partial(joining.sit_by_link, id, given["token"], given["side"])
        guests.join(request, given.get("name", ""), given.get("nonce", ""), seat)
        return _state(request, id, 201)


class PlayerView(APIView):
    @operation("remove-skirmish-player")
    def delete(self, request: Request, id: int, username: str) -> Response:
        """Leave; or, as the host, remove a player."""
        with changing(id, user_of(request)) as lobby:
            joining.unseat(lobby, username)
        return Response(status=204)


class LinkView(APIView):
    @operation("replace-skirmish-link", schemas.LobbyState)
    def post(self, request: Request, id: int) -> Response:
        """Host: replace the joining link. Those who joined by the old one stay."""
        with changing(id, user_of(request)) as lobby:
            joining.withdraw_link(lobby)
        return _state(request, id)


class StartView(APIView):
    @operation("start-lobby-skirmish", schemas.LobbyState, request=schemas.StartSkirmishFields)
    def post(self, request: Request, id: int) -> Response:
        """Lay the table. `no-army` if a side has none; a broken limit is refused with its own code."""
        with changing(id, user_of(request)) as lobby:
            lobby.start(**read(schemas.StartSkirmishFields, request.data))
        return _state(request, id)


class RematchView(APIView):
    @operation("rematch-skirmish", schemas.LobbyState)
    def post(self, request: Request, id: int) -> Response:
        """The lobby of the rematch, with the same line-up. It is made once."""
        with changing(id, user_of(request)) as lobby:
            again = lobby.rematch()
        return _state(request, again.pk)


class AbandonView(APIView):
    @operation("abandon-skirmish")
    def post(self, request: Request, id: int) -> Response:
        """Host: delete one that has not begun, or end one under way with no winner."""
        with changing(id, user_of(request)) as lobby:
            lobby.abandon()
        return Response(status=204)


urlpatterns = [
    path("games/", GamesView.as_view(), name="api-games"),
    path("skirmishes/", SkirmishesView.as_view(), name="api-skirmishes"),
    path("skirmishes/<int:id>/lobby/", LobbyView.as_view(), name="api-lobby"),
    path("skirmishes/<int:id>/sides/", SidesView.as_view(), name="api-lobby-sides"),
    path("skirmishes/<int:id>/sides/<slug:side>/", SideView.as_view(), name="api-lobby-side"),
    path("skirmishes/<int:id>/players/", PlayersView.as_view(), name="api-lobby-players"),
    path("skirmishes/<int:id>/guests/", GuestsView.as_view(), name="api-skirmish-guests"),
    path("skirmishes/<int:id>/players/<path:username>/", PlayerView.as_view(), name="api-lobby-player"),
    path("skirmishes/<int:id>/link/", LinkView.as_view(), name="api-lobby-link"),
    path("skirmishes/<int:id>/start/", StartView.as_view(), name="api-lobby-start"),
    path("skirmishes/<int:id>/rematch/", RematchView.as_view(), name="api-lobby-rematch"),
    path("skirmishes/<int:id>/abandon/", AbandonView.as_view(), name="api-lobby-abandon"),
]
