"""Renaming a campaign, archiving it, and following it with a new season."""

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import serializers
from campaign.core.state import state
from campaign.seasons.founding import SeasonFields, new_season
from ledger.api.views import CampaignView, operation
from ledger.archiving import rename, set_archived
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import Fields, Flag, Name, read
from ledger.gateway import read_consistently
from ledger.models import Campaign


class ArchiveFields(Fields):
    archived = Flag()


class RenameFields(Fields):
    name = Name()


def _state_now(campaign: Campaign, status: int = 200) -> Response:
    return Response(read_consistently(Books(Campaign.objects.get(pk=campaign.pk)), state), status)


class ArchiveView(CampaignView):
    @operation("archive-campaign", serializers.CampaignState, request=ArchiveFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: archive the campaign, or bring it back."""
        require_gm(self.books, "archive a campaign or bring it back")
        set_archived(self.books, **read(ArchiveFields, request.data))
        return _state_now(self.books.campaign)


class RenameView(CampaignView):
    @operation("rename-campaign", serializers.CampaignState, request=RenameFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: rename the campaign. Its slug stays."""
        require_gm(self.books, "rename the campaign")
        rename(self.books, **read(RenameFields, request.data))
        return _state_now(self.books.campaign)


class SeasonsView(CampaignView):
    @operation("start-season", serializers.CampaignState, 201, request=SeasonFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: a new campaign in its set-up, from this one's present or founding. Takes an `Idempotency-Key`."""
        require_gm(self.books, "start a new season")
        once = request.headers.get("Idempotency-Key", "")
        return _state_now(new_season(self.books, **read(SeasonFields, request.data), once=once), 201)


urlpatterns = [
    path("archive/", ArchiveView.as_view(), name="api-archive"),
    path("name/", RenameView.as_view(), name="api-name"),
    path("seasons/", SeasonsView.as_view(), name="api-seasons"),
]
