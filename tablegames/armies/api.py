"""T2: the caller's own armies and cards."""

from typing import Any

from django.urls import path, reverse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ledger.accounts import user_of
from ledger.api.base import error_body
from ledger.api.views import PagedView, operation
from ledger.ui.addresses import absolute
from playbook.refusal import invalid
from playbook.skirmish.armies import filled
from playbook.skirmish.asks import Answers, Ask, read_answers
from playbook.skirmish.game import Game
from tablegames.armies import own_cards, saving
from tablegames.armies import serializers as schemas
from tablegames.ask_schemas import schema_of
from tablegames.games import game_named, games
from tablegames.models import Army


def _game_and_rest(body: Any) -> tuple[Game, Answers]:
    if not isinstance(body, dict):
        raise invalid("The body must be a JSON object.")
    ask = Ask("game", "Game", "choice", required=True, options=dict.fromkeys(games(), ""))
    rest = {name: value for name, value in body.items() if name != "game"}
    return game_named(ask.read(body.get("game"), "game")), rest


def _checked(army: Army) -> Answers:
    appraisal = saving.appraise(army)
    cards = [
        vars(each.line)
        | {"cost": each.cost, "hit_points": each.hit_points, "stats": list(map(vars, each.stats))}
        for each in appraisal.lines
    ]
    problems = [error_body(problem) for problem in appraisal.problems]
    return {
        "game": army.game,
        **saving.fields_of(army),
        "cards": cards,
        "cost": appraisal.cost,
        "problems": problems,
    }


def _saved(request: Request, army: Army) -> Answers:
    link = absolute(request, reverse("army-shared", args=[army.share_token])) if army.share_token else None
    return {"id": army.pk, **_checked(army), "link": link, "saved_at": army.saved_at}


class ArmiesView(PagedView):
    @operation("list-armies", schemas.SavedArmy(many=True))
    def get(self, request: Request) -> Response:
        """Your armies, newest first."""
        shown = self.page_of(saving.armies_of(user_of(request)))
        return self.get_paginated_response([_saved(request, army) for army in shown])

    @operation("save-army", schemas.SavedArmy, 201, request=schemas.NewArmy)
    def post(self, request: Request) -> Response:
        """Save a new army. One that breaks limits is saved too, and `problems` names them."""
        game, given = _game_and_rest(request.data)
        army = saving.save_army(Army(owner=user_of(request), game=game.key), given)
        return Response(_saved(request, army), 201)


class CheckView(APIView):
    @operation("check-army", schemas.CheckedArmy, request=schemas.NewArmy)
    def post(self, request: Request) -> Response:
        """An army's cost, cards and broken limits. Nothing is saved."""
        game, given = _game_and_rest(request.data)
        return Response(_checked(saving.revise(Army(game=game.key), given)))


class ArmyView(APIView):
    @operation("get-army", schemas.SavedArmy)
    def get(self, request: Request, id: int) -> Response:
        """One of your armies."""
        return Response(_saved(request, saving.own_army(user_of(request), id)))

    @operation("change-army", schemas.SavedArmy, request=schemas.ArmyChanges)
    def patch(self, request: Request, id: int) -> Response:
        """Replace the fields that are given."""
        army = saving.save_army(saving.own_army(user_of(request), id), request.data)
        return Response(_saved(request, army))

    @operation("delete-army")
    def delete(self, request: Request, id: int) -> Response:
        """Skirmishes that it is in are unchanged."""
        saving.own_army(user_of(request), id).delete()
        return Response(status=204)


class CopyView(APIView):
    @operation("copy-army", schemas.SavedArmy, 201)
    def post(self, request: Request, id: int) -> Response:
        """Copy one of your armies. The copy is not shared."""
        user = user_of(request)
        return Response(_saved(request, saving.copy_army(saving.own_army(user, id), user)), 201)


class LinkView(APIView):
    @operation("share-army", schemas.SavedArmy)
    def post(self, request: Request, id: int) -> Response:
        """Give it a link, if it has none."""
        saving.share(army := saving.own_army(user_of(request), id))
        return Response(_saved(request, army))

    @operation("stop-sharing-army")
    def delete(self, request: Request, id: int) -> Response:
        """Its link never works again."""
        saving.share(saving.own_army(user_of(request), id), False)
        return Response(status=204)


class SharedView(APIView):
    @operation("get-shared-army", schemas.CheckedArmy)
    def get(self, request: Request, token: str) -> Response:
        """Anybody's army, by the last part of its link."""
        return Response(_checked(saving.shared_army(token)))

    @operation("copy-shared-army", schemas.SavedArmy, 201)
    def post(self, request: Request, token: str) -> Response:
        """Copy it to your own armies."""
        return Response(_saved(request, saving.copy_army(saving.shared_army(token), user_of(request))), 201)


class CardsView(PagedView):
    @operation("list-own-cards", schemas.SavedOwnCard(many=True))
    def get(self, request: Request) -> Response:
        """Your own cards, newest first."""
        return self.paged(own_cards.cards_of(user_of(request)), schemas.SavedOwnCard)

    @operation("keep-own-card", schemas.SavedOwnCard, 201, request=schemas.NewOwnCard)
    def post(self, request: Request) -> Response:
        """Keep a card, in place of any of the same name."""
        game, given = _game_and_rest(request.data)
        face = given.pop("face", None)
        slot = read_answers([Ask("slot", "Slot", "text", most=40)], given)["slot"]
        card = own_cards.keep_card(user_of(request), game, slot, face)
        return Response(schemas.SavedOwnCard(card).data, 201)


class CardView(APIView):
    @operation("delete-own-card")
    def delete(self, request: Request, id: int) -> Response:
        """Armies that use it are unchanged."""
        own_cards.forget_card(user_of(request), id)
        return Response(status=204)


class PiecesView(APIView):
    @operation("get-game-pieces", schemas.GamePieces)
    def get(self, request: Request, game: str) -> Response:
        """What an army of this game is built from."""
        played = game_named(game)
        kinds = [
            {"key": key, "label": kind.label, "profile": schema_of(kind.asks)}
            for key, kind in played.kinds.items()
        ]
        ready = {
            name: [vars(filled(played, each)) for each in lines] for name, lines in played.armies.items()
        }
        starters = [vars(filled(played, each)) for each in played.starters]
        figures = {"currency": played.currency, "budgets": list(played.budgets)}
        return Response(figures | {"kinds": kinds, "starters": starters, "armies": ready})


urlpatterns = [
    path("armies/", ArmiesView.as_view(), name="api-armies"),
    path("armies/check/", CheckView.as_view(), name="api-army-check"),
    path("armies/<int:id>/", ArmyView.as_view(), name="api-army"),
    path("armies/<int:id>/copy/", CopyView.as_view(), name="api-army-copy"),
    path("armies/<int:id>/link/", LinkView.as_view(), name="api-army-link"),
    path("armies/shared/<slug:token>/", SharedView.as_view(), name="api-army-shared"),
    path("armies/cards/", CardsView.as_view(), name="api-own-cards"),
    path("armies/cards/<int:id>/", CardView.as_view(), name="api-own-card"),
    path("games/<slug:game>/pieces/", PiecesView.as_view(), name="api-game-pieces"),
]
