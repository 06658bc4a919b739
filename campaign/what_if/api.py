"""Targets and what-if, in the API. All of it only reads."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core import targets
from campaign.core.api.serializers import Serializer
from campaign.plans.forces import unit_keys
from campaign.what_if.fielding import fielding
from campaign.what_if.sending import forces, largest
from campaign.what_if.views import WantedFields, outlook, why_closed
from factions.commands.base import BattlefieldKey, UnitKey
from factions.models import Faction
from ledger.api.base import ErrorSerializer, error_body
from ledger.api.views import CampaignView, operation
from ledger.fields import Fields, read
from ledger.views.pages import row_or_404
from playbook.refusal import Refusal, invalid


class Objection(ErrorSerializer):
    """A refusal that is part of an answer."""

    def to_representation(self, instance: Refusal) -> dict[str, str]:
        return error_body(instance)


class Keys(s.ListField):
    child = s.CharField()

    def to_representation(self, data: Any) -> list[str]:
        return [row.key for row in data]


class OffensiveTarget(Serializer):
    battlefield = s.CharField(source="battlefield.key")
    garrison = s.FloatField(source="garrison.value", help_text="The value of the largest that it could hold.")
    resources = s.FloatField()
    treasure = s.FloatField()
    loot = Keys()
    no_assault = Objection(allow_null=True)
    no_raid = Objection(allow_null=True)


class OffensiveQuest(Serializer):
    level = s.IntegerField()
    cost = s.IntegerField(help_text="In Glory, to send a Hero.")
    locals_value = s.FloatField()


class OffensiveForce(Serializer):
    size = s.IntegerField()
    units = Keys(help_text="Every one up to that Size.")
    value = s.FloatField()
    cost = s.IntegerField(help_text="In Glory.")
    objection = Objection(source="refusal", allow_null=True)


class OffensiveChoices(Serializer):
    targets = OffensiveTarget(many=True)
    quests = OffensiveQuest(many=True)
    forces = OffensiveForce(many=True)


class SupposedAttackFields(Fields):
    battlefield = BattlefieldKey()
    units = unit_keys(required=False, help_text="Left out, the largest force that may be sent.")


class BestCase(Serializer):
    cost = s.IntegerField()
    rushes = s.BooleanField()
    bennies = s.DictField(child=s.IntegerField(), help_text="By name.")
    first = s.CharField(help_text="The name of whoever moves first.")
    budget = s.FloatField()
    glory = s.IntegerField()
    ground = s.BooleanField()
    events = s.ListField(child=s.DictField())


class SupposedAttack(Serializer):
    kind = s.CharField()
    outcome = BestCase(allow_null=True)
    objection = Objection(source="refusal", allow_null=True)


class SupposedAttacks(Serializer):
    attacks = SupposedAttack(many=True, help_text="An Assault, and a raid.")


class FieldingNeed(Serializer):
    cost = s.FloatField()
    held = s.FloatField()
    short = s.FloatField()


class FieldingNeeds(Serializer):
    alert = s.IntegerField(help_text="The least that allows it.")
    within_reach = s.BooleanField()
    bricks = FieldingNeed(help_text="For that Alert.")
    budget = FieldingNeed()
    capacity = FieldingNeed()
    sending = FieldingNeed(help_text="In Glory.")


class TargetsView(CampaignView):
    @operation("list-targets", OffensiveChoices)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """What a Faction's Offensive could go for, and what each force would cost to send."""
        books, faction = self.books, row_or_404(self.books, Faction, key)
        choices = {
            "targets": targets.targets(books, faction),
            "quests": targets.quest_levels(books, faction),
            "forces": forces(books, faction),
        }
        return Response(OffensiveChoices(choices).data)


class AttackView(CampaignView):
    @operation("suppose-attack", SupposedAttacks, request=SupposedAttackFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """What an attack would cost, and could win at best. Nothing is stored."""
        books, faction = self.books, row_or_404(self.books, Faction, key)
        given = read(SupposedAttackFields, request.data)
        if closed := why_closed(books, faction):
            raise Refusal("wrong-phase", closed)
        [place] = BattlefieldKey().rows(books, [given["battlefield"]], "battlefield")
        target = next((each for each in targets.targets(books, faction) if each.battlefield == place), None)
        if target is None:
            raise invalid(f"{place} belongs to {faction} already.", "battlefield")
        force = UnitKey().rows(books, given["units"], "units") if "units" in given else None
        found = outlook(books, faction, target, largest(forces(books, faction)) if force is None else force)
        return Response(SupposedAttacks(found).data)


class UnitView(CampaignView):
    @operation("suppose-unit", FieldingNeeds, request=WantedFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """What it would take to recruit such a unit and send it. Nothing is stored."""
        faction = row_or_404(self.books, Faction, key)
        return Response(FieldingNeeds(fielding(self.books, faction, **read(WantedFields, request.data))).data)


urlpatterns = [
    path("factions/<str:key>/targets/", TargetsView.as_view(), name="api-targets"),
    path("factions/<str:key>/what-if/attack/", AttackView.as_view(), name="api-what-if"),
    path("factions/<str:key>/what-if/unit/", UnitView.as_view(), name="api-field-a-unit"),
]
