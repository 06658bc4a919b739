"""A battle's dice in the API."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.rolls.rolling import RollFields, roll, rolls_of
from battles.selectors import battle_keyed
from ledger.api.views import CampaignView, operation
from ledger.fields import read

ONCE = OpenApiParameter(
    "Idempotency-Key", str, OpenApiParameter.HEADER, description="A repeat of a key gets the first roll."
)


class BattleRoll(s.Serializer[Any]):
    number = s.IntegerField(help_text="From 1 in each battle, with no gaps.")
    author = s.CharField(source="author_name")
    at = s.DateTimeField(source="rolled_at")
    reason = s.CharField(allow_blank=True)
    dice = s.CharField(source="notation")
    faces = s.ListField(
        child=s.ListField(child=s.IntegerField()),
        help_text="Each die as `[sides, face]`. A face below 0 was taken away.",
    )
    total = s.IntegerField()
    text = s.CharField(help_text="The roll in a line, for a caption.")


class RollsView(CampaignView):
    newest_by = "number"

    @operation("list-rolls", BattleRoll(many=True))
    def get(self, request: Request, slug: str, key: str) -> Response:
        """Every roll of a battle, newest first."""
        return self.paged(rolls_of(battle_keyed(self.books, key).pk), BattleRoll)

    @operation("roll-dice", BattleRoll, 201, parameters=[ONCE], request=RollFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Roll dice in a battle that is in combat. Everybody sees the roll, and it cannot be removed."""
        once = request.headers.get("Idempotency-Key", "")
        made, _ = roll(self.books, key, **read(RollFields, request.data), once=once)
        return Response(BattleRoll(made).data, status=201)


urlpatterns = [path("battles/<str:key>/rolls/", RollsView.as_view(), name="api-rolls")]
