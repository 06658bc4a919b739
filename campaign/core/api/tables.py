"""A battle's table, in the API: who brought what, what became of it, and what the result did."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from battles import selectors
from battles.commands.base import UNCONFIRMED, stage
from battles.forces import terms_for
from battles.models import Battle, BattlePhase, Party
from battles.previews import preview_result
from campaign.core.api.serializers import Serializer
from factions.state import key_of
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.snapshots import plain
from playbook import underdogs
from playbook.muster import sending_cost
from playbook.refusal import Refusal
from playbook.table import FATES


class MusteredUnit(Serializer):
    key = s.CharField()
    name = s.CharField()
    size = s.IntegerField()
    value = s.FloatField()
    hero = s.BooleanField()
    garrison = s.BooleanField()
    damage = s.IntegerField()
    fate = s.ChoiceField(FATES)
    by = s.CharField(allow_null=True)


class MusteredForce(Serializer):
    faction = s.CharField()
    side = s.CharField(allow_null=True, help_text="null until it is settled.")
    asked = s.CharField(allow_null=True, help_text="The side whose lead must answer.")
    mustered = s.BooleanField()
    cost = s.IntegerField(help_text="In bricks: what it paid, or will when the muster closes.")
    conceded = s.BooleanField()
    losing = s.BooleanField()
    units = MusteredUnit(many=True)


class ResultEvent(Serializer):
    rule = s.CharField()
    text = s.CharField()


class BattleResult(Serializer):
    victor = s.CharField(allow_null=True)
    events = ResultEvent(many=True)
    payouts = s.ListField(child=s.DictField())


class BattleTable(Serializer):
    battle = s.CharField()
    forces = MusteredForce(many=True)
    owing = s.DictField(child=s.ListField(child=s.CharField()), help_text="In the muster: what, by Faction.")
    bennies = s.DictField(
        child=s.IntegerField(), help_text="As given; in a muster that is ready, as foreseen."
    )
    loot_in_use = s.ListField(child=s.CharField())
    locals_lost = s.FloatField()
    report = s.DictField(
        allow_null=True, help_text="The fields of the latest `report-result`, but its story."
    )
    reporter = s.CharField(allow_null=True)
    confirmed = s.BooleanField()
    result = BattleResult(allow_null=True, help_text="What it did; or, until it is confirmed, would do.")


def result_state(battle: Battle) -> dict[str, Any]:
    payouts = (battle.outcome or {}).get("payouts", [])
    return {"victor": key_of(battle.victor), "events": battle.events, "payouts": payouts}


def table_state(books: Books, battle: Battle) -> dict[str, Any]:
    mustering = battle.phase == BattlePhase.MUSTER
    owing = selectors.muster_debts(books, battle) if mustering else {}
    ready = mustering and not owing
    result = result_state(battle) if battle.settled else None
    if stage(battle) == UNCONFIRMED:
        with suppress(Refusal):  # a ruling has made it illegal, and confirming it says how
            result = result_state(preview_result(books, battle))
    report = {name: each for name, each in (battle.report or {}).items() if not name.startswith("story")}
    state = {
        "battle": battle.key,
        "forces": [_force(books, battle, party) for party in selectors.parties(books, battle)],
        "owing": {faction.key: debts for faction, debts in owing.items()},
        "bennies": underdogs.bennies(selectors.table_of(books, battle)) if ready else battle.bennies_given,
        "loot_in_use": battle.loot_in_use,
        "locals_lost": battle.locals_lost,
        "report": None if battle.report is None else report,
        "reporter": key_of(battle.reporter),
        "confirmed": battle.confirmed,
        "result": result,
    }
    return dict(plain(state))


def _force(books: Books, battle: Battle, party: Party) -> dict[str, Any]:
    cost = party.paid
    if battle.phase == BattlePhase.MUSTER and party.fights and party.mustered:
        with suppress(Refusal):  # M6: its lead has yet to muster
            cost = sending_cost(party.fighters, terms_for(books, battle, party))
    return {
        "mustered": party.mustered,
        "conceded": party.conceded,
        "losing": party.losing,
        "faction": party.faction.key,
        "side": party.side or None,
        "asked": party.asked or None,
        "cost": cost,
        "units": [asdict(each) for each in party.fighters],
    }


class TableView(CampaignView):
    @operation("get-battle-table", BattleTable)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """Each force with its units and their fates, the report, and the result."""
        return Response(table_state(self.books, selectors.battle_keyed(self.books, key)))


urlpatterns = [path("battles/<str:key>/table/", TableView.as_view(), name="api-battle-table")]
