"""What has happened so far: battles, entries and standings."""

from django.urls import path
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import Party
from battles.selectors import all_battles, battle_keyed
from battles.state import battle_state
from campaign.core.api import serializers
from campaign.core.standings import after_rulings
from campaign.models import RoundStanding
from factions.models import Battlefield
from ledger.api.views import CampaignView, operation
from ledger.filters import FILTERS, matching, read_filters
from ledger.snapshots import plain
from ledger.views.pages import row_or_404


class BattlesView(CampaignView):
    newest_by = "number"

    @operation(
        "list-battles",
        serializers.BattleState(many=True),
        parameters=[OpenApiParameter("battlefield", description="Only those fought there.")],
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every battle so far, newest first."""
        books = self.books
        fought = all_battles(books)
        if key := request.query_params.get("battlefield"):
            fought = fought.filter(battlefield=row_or_404(books, Battlefield, key))
        page = books.adopt(self.page_of(fought))
        books.read_ahead(Party, "round", (battle.round for battle in page))
        return self.get_paginated_response(plain([battle_state(books, battle) for battle in page]))


class BattleView(CampaignView):
    @operation("get-battle", serializers.BattleState)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """One battle."""
        return Response(plain(battle_state(self.books, battle_keyed(self.books, key))))


class HistoryView(CampaignView):
    newest_by = "position"

    @operation(
        "list-history",
        serializers.HistoryEntry(many=True),
        parameters=[
            OpenApiParameter(name, int if name == "round" else str, description=meaning)
            for name, meaning in FILTERS.items()
        ],
    )
    def get(self, request: Request, slug: str) -> Response:
        """The campaign's entries that match every filter given, newest first."""
        campaign = self.books.campaign
        return self.paged(
            matching(campaign, read_filters(campaign, request.query_params)), serializers.HistoryEntry
        )


class StandingsView(CampaignView):
    newest_by = "round"

    @operation("list-standings", serializers.Standings(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """How things stood as each round ended, newest first. Round 0 is the founding."""
        stored = RoundStanding.objects.filter(campaign=self.books.campaign)
        shown = ("round", "factions", "battlefields")
        page = [after_rulings(self.books, each) for each in self.page_of(stored.only(*shown))]
        return self.get_paginated_response([{name: getattr(each, name) for name in shown} for each in page])


urlpatterns = [
    path("battles/", BattlesView.as_view(), name="api-battles"),
    path("battles/<str:key>/", BattleView.as_view(), name="api-battle"),
    path("history/", HistoryView.as_view(), name="api-history"),
    path("standings/", StandingsView.as_view(), name="api-standings"),
]
