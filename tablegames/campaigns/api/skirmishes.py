"""T5: a battle's skirmish, and what a campaign's units are in a game."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import Battle
from battles.resolvers import is_being_fought
from battles.selectors import battle_keyed
from factions.selectors import living_units
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.fields import Fields, Whole, read
from ledger.snapshots import plain
from playbook.refusal import Refusal
from tablegames.campaigns.commands import GameKey
from tablegames.campaigns.profiles import Profiles, rules_of
from tablegames.campaigns.results import result_of
from tablegames.campaigns.starting import start
from tablegames.games import game_named
from tablegames.models import Skirmish
from tablegames.models.skirmishes import Stage
from tablegames.skirmishes.current import skirmish_of


class StartBattleSkirmish(Fields):
    game = GameKey()
    replaces = Whole(
        most=2**53, required=False, help_text="The id of the skirmish to set aside, if there is one."
    )


class BattleSkirmish(s.Serializer[Any]):
    id = s.IntegerField()
    game = s.CharField()
    over = s.BooleanField()
    units = s.DictField(child=s.CharField(allow_null=True), help_text="Each piece's unit; null for a local.")
    result = s.DictField(
        allow_null=True, help_text="Fields for `report-result`, from its end until a report."
    )


class UnitProfile(s.Serializer[Any]):
    unit = s.CharField()
    kind = s.CharField()
    profile = s.DictField()
    saved = s.BooleanField(help_text="False for the default for its Size.")


class CampaignTableGame(s.Serializer[Any]):
    rules = s.DictField()
    units = UnitProfile(many=True)


class BattleSkirmishView(CampaignView):
    @operation("get-battle-skirmish", BattleSkirmish)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The skirmish that this battle is fought as, and the result that it suggests."""
        battle = battle_keyed(self.books, key)
        if (skirmish := skirmish_of(self.books, battle)) is None:
            raise Refusal("not-found", "This battle has no skirmish.")
        return Response(_told(self.books, battle, skirmish))

    @operation("start-battle-skirmish", BattleSkirmish, 201, request=StartBattleSkirmish)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """T5: start a skirmish from the mustered forces, in deployment or combat."""
        given = read(StartBattleSkirmish, request.data)
        [game] = GameKey().rows(self.books, [given["game"]], "game")
        skirmish = start(self.books, key, game, given.get("replaces"))
        return Response(_told(self.books, battle_keyed(self.books, key), skirmish), 201)


def _told(books: Books, battle: Battle, skirmish: Skirmish) -> dict[str, Any]:
    over = skirmish.stage == Stage.OVER
    return {
        "id": skirmish.pk,
        "game": skirmish.game,
        "over": over,
        "units": {piece: origin["unit"] or None for piece, origin in skirmish.lineup["origins"].items()},
        "result": plain(result_of(books, battle, skirmish)) if over and is_being_fought(battle) else None,
    }


class CampaignTableGameView(CampaignView):
    @operation("get-campaign-table-game", CampaignTableGame)
    def get(self, request: Request, slug: str, game: str) -> Response:
        """The campaign's house rules for a table game, and what each living unit is in it."""
        played, units = game_named(game), living_units(self.books)
        fielded = zip(units, map(Profiles(self.books, played).of, units), strict=True)
        told = [
            {"unit": unit.key, "kind": each.line.kind, "profile": each.line.profile, "saved": each.saved}
            for unit, each in fielded
        ]
        return Response({"rules": rules_of(self.books, played)[0], "units": told})


urlpatterns = [
    path(
        "campaigns/<slug:slug>/battles/<str:key>/skirmish/",
        BattleSkirmishView.as_view(),
        name="api-battle-skirmish",
    ),
    path(
        "campaigns/<slug:slug>/table-games/<str:game>/",
        CampaignTableGameView.as_view(),
        name="api-table-game",
    ),
]
