"""The history of one thing, in the API: a figure's statement, a Hero's saga, a Battlefield's owners, rivalries."""

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api.serializers import Serializer
from campaign.history import trends
from campaign.history.statements import moves_in, statement_of
from campaign.history.views.charts import rounds_asked
from campaign.history.views.heroes import hero_keyed
from campaign.history.views.subjects import changes_of_owner
from factions.models import Battlefield, Faction
from ledger.api.views import CampaignView, operation
from ledger.history import moves_of, standing
from ledger.mentions import SAGA
from ledger.models import Mention
from ledger.views.pages import row_or_404


class StatementLine(Serializer):
    revision = s.IntegerField(source="line.entry.revision")
    round = s.IntegerField(source="line.entry.round")
    summary = s.CharField(source="line.entry.summary")
    undone = s.BooleanField(source="line.undone")
    change = s.FloatField()
    balance = s.FloatField()
    rules = s.ListField(child=s.CharField())


class SagaDeed(Serializer):
    text = s.CharField()
    battle = s.CharField(allow_null=True, allow_blank=True)


class SagaChapter(Serializer):
    revision = s.IntegerField()
    round = s.IntegerField(source="entry.round")
    deeds = SagaDeed(many=True, source="after")


class ChangeOfOwner(Serializer):
    revision = s.IntegerField()
    round = s.IntegerField(source="entry.round")
    summary = s.CharField(source="entry.summary")
    owner = s.CharField(source="after", allow_null=True)


class RivalryState(Serializer):
    one = s.CharField(source="one.key")
    other = s.CharField(source="other.key")
    battles = s.IntegerField()
    won = s.IntegerField(help_text="By `one`.")
    lost = s.IntegerField(help_text="Won by `other`.")


class Rivalries(Serializer):
    results = RivalryState(many=True)


class MovesView(CampaignView):
    newest_by = "revision"

    def standing_page(self, moves: QuerySet[Mention], shape: type[Serializer]) -> Response:
        """A page without what was undone, which may leave it short."""
        stands = standing(self.books.campaign)
        page = [each for each in self.page_of(moves) if stands(each.revision)]
        return self.get_paginated_response(shape(page, many=True).data)


class StatementView(MovesView):
    @operation("list-statement", StatementLine(many=True))
    def get(self, request: Request, slug: str, key: str, figure: str) -> Response:
        """Each move of a Faction's `budget`, `glory`, `sacrifice`, `alert` or `counter:KEY`, newest first."""
        books = self.books
        page = self.page_of(statement_of(books, row_or_404(books, Faction, key), figure))
        return self.get_paginated_response(StatementLine(moves_in(books, page, figure), many=True).data)


class SagaView(MovesView):
    @operation("list-saga", SagaChapter(many=True))
    def get(self, request: Request, slug: str, key: str) -> Response:
        """What a Hero has done, newest first."""
        hero = hero_keyed(self.books, key)
        return self.standing_page(moves_of(self.books.campaign, "hero", hero.key, SAGA), SagaChapter)


class OwnersView(MovesView):
    @operation("list-owners", ChangeOfOwner(many=True))
    def get(self, request: Request, slug: str, key: str) -> Response:
        """Who has held a Battlefield, newest first."""
        place = row_or_404(self.books, Battlefield, key)
        return self.standing_page(changes_of_owner(self.books, place), ChangeOfOwner)


class RivalriesView(CampaignView):
    @operation(
        "list-rivalries",
        Rivalries,
        parameters=[
            OpenApiParameter(name, int, description=f"The {name} round.") for name in ("first", "last")
        ],
    )
    def get(self, request: Request, slug: str) -> Response:
        """Who has fought whom, the busiest pair first."""
        campaign = self.books.campaign
        rounds = rounds_asked(request.query_params, campaign.founding_round, campaign.round)
        return Response(Rivalries({"results": trends.rivalries(self.books, *rounds)}).data)


urlpatterns = [
    path("factions/<str:key>/statements/<str:figure>/", StatementView.as_view(), name="api-statement"),
    path("heroes/<str:key>/saga/", SagaView.as_view(), name="api-saga"),
    path("battlefields/<str:key>/owners/", OwnersView.as_view(), name="api-owners"),
    path("rivalries/", RivalriesView.as_view(), name="api-rivalries"),
]
