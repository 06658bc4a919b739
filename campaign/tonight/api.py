"""What Tonight and the television show, for a program."""

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api.serializers import Serializer
from campaign.timetable.api import ComingNight
from campaign.tonight.roll import next_night, roll_of
from campaign.tonight.tables import tables_of
from ledger.api.views import CampaignView, operation


class ExpectedPlayer(Serializer):
    name = s.CharField()
    coming = s.BooleanField(allow_null=True, help_text="null until they answer.")


class ExpectedFaction(Serializer):
    key = s.CharField(source="faction.key")
    absent = s.BooleanField(source="faction.absent")
    players = ExpectedPlayer(many=True, help_text="Empty while there is no game night.")
    said_no = s.BooleanField(help_text="Whether all its players did.")


class WaitAtTable(Serializer):
    factions = s.ListField(child=s.CharField(), source="keys", help_text="Empty for a host or a GM.")
    who = s.CharField()
    deed = s.CharField()


class TableOfTheRound(Serializer):
    number = s.IntegerField()
    offensive = s.CharField(source="lead.key")
    battle = s.CharField(source="battle.key", allow_null=True, help_text="null until it is declared.")
    title = s.CharField()
    waits = WaitAtTable(many=True)


class Tonight(Serializer):
    night = ComingNight(allow_null=True)
    factions = ExpectedFaction(many=True)
    tables = TableOfTheRound(many=True)


class TonightView(CampaignView):
    @operation("tonight", Tonight)
    def get(self, request: Request, slug: str) -> Response:
        """The next game night, who is coming, and what each of this round's tables waits for."""
        night = next_night(self.books)
        shown = {"night": night, "factions": roll_of(self.books, night), "tables": tables_of(self.books)}
        return Response(Tonight(shown).data)


urlpatterns = [path("tonight/", TonightView.as_view(), name="api-tonight")]
