"""The card game's duels, each as its caller may see it."""

from typing import Any

from django.contrib.auth.models import User
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.accounts import user_of
from ledger.api.views import PagedView, operation
from ledger.fields import read
from playbook.cards.view import seen_by, view
from playbook.names import public_name
from playbook.refusal import Refusal
from tablegames.duels import challenges, gateway
from tablegames.duels.api import serializers
from tablegames.models import Duel, DuelMove


def _summary(duel: Duel, player: int) -> dict[str, Any]:
    rival, whose = duel.users[1 - player], seen_by(player)
    return {
        "id": duel.pk,
        "against": rival and public_name(rival.get_username()),
        "deck": duel.decks[player]["name"],
        "fair_start": duel.fair_start,
        "pending": duel.pending,
        "turn": duel.turn,
        "to_move": whose[duel.to_move],
        "winner": whose[duel.winner],
    }


def _state(duel: Duel, player: int) -> dict[str, Any]:
    seed = {"seed": duel.seed} if duel.over else {}
    return _summary(duel, player) | gateway.view_of(duel, player) | {"shadow": duel.shadows[player]} | seed


def _line(line: DuelMove, player: int) -> dict[str, Any]:
    whose = seen_by(player)
    events = [
        {name: value for name, value in each.items() if value is not None} | {"player": whose[each["player"]]}
        for each in line.events
    ]
    return vars(line) | {"player": whose[line.player], "type": line.move["type"], "events": events}


class DuellistView(PagedView):
    @property
    def user(self) -> User:
        return user_of(self.request)

    def answer(self, id: int, status: int = 200) -> Response:
        """Read afresh, since the computer may have moved already."""
        return Response(serializers.DuelState(_state(*gateway.admit(id, self.user))).data, status)


class DuelsView(DuellistView):
    @operation("list-duels", serializers.DuelSummary(many=True))
    def get(self, request: Request) -> Response:
        """Your duels, newest first."""
        page = self.page_of(gateway.duels_of(self.user).defer("state", "opening"))
        rows = [_summary(duel, duel.player(self.user)) for duel in page]
        return self.get_paginated_response(serializers.DuelSummary(rows, many=True).data)

    @operation("start-duel", serializers.DuelState, 201, request=serializers.NewDuelFields)
    def post(self, request: Request) -> Response:
        """Deal a duel, which can be played at once. The first player is drawn by lot."""
        given = read(serializers.NewDuelFields, request.data)
        name = given["opponent"]
        rival = None if name == "computer" else challenges.rival_named(request, self.user, name)
        duel = challenges.start_at_once(
            self.user, given["deck"], rival, given.get("opponent_deck"), given.get("fair_start", False)
        )
        return self.answer(duel.pk, 201)


class DuelView(DuellistView):
    @operation("get-duel", serializers.DuelState)
    def get(self, request: Request, id: int) -> Response:
        """The duel as you may see it."""
        return self.answer(id)


class DuelMovesView(DuellistView):
    @operation("make-duel-move", serializers.DuelState, request={"application/json": serializers.MOVE})
    def post(self, request: Request, id: int) -> Response:
        """One of the duel's `moves`, sent back as it is. A repeated or stale one is refused."""
        gateway.move(id, self.user, request.data)
        return self.answer(id)


class ConcedeView(DuellistView):
    @operation("concede-duel", serializers.DuelState)
    def post(self, request: Request, id: int) -> Response:
        """Give up, in either player's turn."""
        gateway.concede(id, self.user)
        return self.answer(id)


class RematchView(DuellistView):
    @operation("rematch-duel", serializers.DuelState, 201)
    def post(self, request: Request, id: int) -> Response:
        """The same players and decks, shuffled afresh. Asking again gives the same rematch."""
        return self.answer(gateway.rematch(id, self.user).pk, 201)


class ShadowView(DuellistView):
    @operation("set-duel-shadow", serializers.DuelState, request=serializers.DuelShadowFields)
    def put(self, request: Request, id: int) -> Response:
        """L9: be asked about Shadow, or answer once for all. An attack that is waiting is answered too."""
        gateway.set_shadow(id, self.user, read(serializers.DuelShadowFields, request.data)["shadow"])
        return self.answer(id)


class ReplayView(DuellistView):
    @operation("replay-duel", serializers.DuelState, parameters=[serializers.DuelStep])
    def get(self, request: Request, id: int) -> Response:
        """A finished duel as you saw it at one step, with no `moves`."""
        duel, player = gateway.admit(id, self.user)
        if not duel.over:
            raise Refusal("wrong-phase", "A duel can be replayed once it is over.")
        then = gateway.state_at(duel, read(serializers.DuelStep, request.query_params.dict())["step"])
        return Response(serializers.DuelState(_state(duel, player) | view(then, player) | {"moves": []}).data)


class DuelLogView(DuellistView):
    newest_by = "step"

    @operation("list-duel-log", serializers.DuelLogLine(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Every move and what came of it, newest first."""
        duel, player = gateway.admit(id, self.user)
        lines = [_line(line, player) for line in self.page_of(duel.log.all())]
        return self.get_paginated_response(serializers.DuelLogLine(lines, many=True).data)


urlpatterns = [
    path("duels/", DuelsView.as_view(), name="api-duels"),
    path("duels/<int:id>/", DuelView.as_view(), name="api-duel"),
    path("duels/<int:id>/moves/", DuelMovesView.as_view(), name="api-duel-moves"),
    path("duels/<int:id>/concede/", ConcedeView.as_view(), name="api-duel-concede"),
    path("duels/<int:id>/rematch/", RematchView.as_view(), name="api-duel-rematch"),
    path("duels/<int:id>/shadow/", ShadowView.as_view(), name="api-duel-shadow"),
    path("duels/<int:id>/replay/", ReplayView.as_view(), name="api-duel-replay"),
    path("duels/<int:id>/log/", DuelLogView.as_view(), name="api-duel-log"),
]
