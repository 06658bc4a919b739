"""The caller's own plans and standing orders for a Faction."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import Kind, Side
from campaign.core.api.serializers import CommandAnswer, Serializer
from campaign.models.plans import Plan
from campaign.plans.authors import own_faction
from campaign.plans.drafting import MOST_PLANS, PlanFields, my_plans, replace_plans, waiting
from campaign.plans.judging import Verdict, judge
from campaign.plans.standing_orders import StandingOrdersFields, give_orders, my_orders
from campaign.plans.turns import declare_now
from factions.models import Faction
from ledger.api.base import ErrorSerializer, error_body
from ledger.api.views import CampaignView, operation
from ledger.fields import Fields, Several, Whole, read
from playbook.refusal import Refusal

SECRET = {"Cache-Control": "private, no-store"}


class PlansFields(Fields):
    plans = Several(child=PlanFields(), max_length=MOST_PLANS, help_text="The first choice first.")


class DeclarePlanFields(Fields):
    position = Whole(0, MOST_PLANS - 1, default=0, help_text="Its place among those waiting, from 0.")


class Planned(Serializer):
    kind = s.ChoiceField(Kind.values)
    battlefield = s.CharField(required=False)
    place = s.CharField(required=False)
    level = s.IntegerField(required=False)
    prize = s.CharField(required=False)
    defender = s.CharField(required=False)
    prisoner = s.CharField(required=False)
    shipment = s.BooleanField(required=False)
    units = s.ListField(child=s.CharField())


class WaitingPlan(Serializer):
    plan = Planned()
    from_round = s.IntegerField()
    objection = ErrorSerializer(allow_null=True, help_text="Why it would be refused as things stand.")


class TriedPlan(Serializer):
    plan = Planned()
    round = s.IntegerField()
    outcome = s.ChoiceField(Plan.Outcome.values[1:])
    why = s.CharField(allow_blank=True)


class Plans(Serializer):
    waiting = WaitingPlan(many=True)
    tried = TriedPlan(many=True, help_text="Those of the last turn.")


class OrdersGiven(Serializer):
    garrisons = s.DictField(child=s.ListField(child=s.CharField()))
    side = s.ChoiceField(Side.values)
    units = s.ListField(child=s.CharField())
    welcome = s.ListField(child=s.CharField())


def _planned(plan: Plan) -> dict[str, Any]:
    return {**plan.target, "units": plan.units}


def _waiting(verdict: Verdict) -> dict[str, Any]:
    objection = verdict.objection and error_body(verdict.objection)
    return {"plan": _planned(verdict.plan), "from_round": verdict.plan.round, "objection": objection}


class PlansView(CampaignView):
    @operation("read-plans", Plans)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """Your own plans for a Faction. Nobody can read another's."""
        return self._answer(own_faction(self.books, key))

    @operation("set-plans", Plans, request=PlansFields)
    def put(self, request: Request, slug: str, key: str) -> Response:
        """Replace your waiting plans for a Faction."""
        faction = own_faction(self.books, key)
        replace_plans(self.books, faction, read(PlansFields, request.data)["plans"])
        return self._answer(faction)

    def _answer(self, faction: Faction) -> Response:
        plans = list(my_plans(self.books, faction))
        untried = [plan for plan in plans if plan.outcome == Plan.Outcome.WAITING]
        tried = [
            {"plan": _planned(plan), "round": plan.round, "outcome": plan.outcome, "why": plan.why}
            for plan in plans
            if plan not in untried
        ]
        judged = [_waiting(verdict) for verdict in judge(self.books, faction, untried)]
        return Response({"waiting": judged, "tried": tried}, headers=SECRET)


class DeclarePlanView(CampaignView):
    @operation("declare-plan", CommandAnswer, request=DeclarePlanFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """In the Faction's turn, declare one of your waiting plans at once."""
        faction = own_faction(self.books, key)
        position = read(DeclarePlanFields, request.data)["position"]
        if not (plan := waiting(self.books, faction)[position:].first()):
            raise Refusal("nothing-to-do", "No plan of yours waits in that place.", field="position")
        return Response(CommandAnswer(declare_now(self.books, faction, str(plan.pk))).data)


class StandingOrdersView(CampaignView):
    @operation("read-standing-orders", OrdersGiven)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """Your own standing orders for a Faction. Nobody can read another's."""
        return self._answer(own_faction(self.books, key))

    @operation("set-standing-orders", OrdersGiven, request=StandingOrdersFields)
    def put(self, request: Request, slug: str, key: str) -> Response:
        """Replace your standing orders for a Faction."""
        faction = own_faction(self.books, key)
        give_orders(self.books, faction, read(StandingOrdersFields, request.data))
        return self._answer(faction)

    def _answer(self, faction: Faction) -> Response:
        return Response(OrdersGiven(my_orders(self.books, faction)).data, headers=SECRET)


urlpatterns = [
    path("factions/<str:key>/plans/", PlansView.as_view(), name="api-plans"),
    path("factions/<str:key>/plans/declare/", DeclarePlanView.as_view(), name="api-declare-plan"),
    path("factions/<str:key>/standing-orders/", StandingOrdersView.as_view(), name="api-standing-orders"),
]
