"""Campaigns and their state."""

from django.db.models import F
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import serializers
from campaign.core.saved_rules import NewCampaignFields, open_as_chosen
from campaign.core.state import state
from ledger.accounts import user_of
from ledger.api.views import CampaignView, PagedView, operation
from ledger.books import Books
from ledger.fields import read
from ledger.gateway import read_consistently
from ledger.models import Campaign


class CampaignsView(PagedView):
    @operation("list-campaigns", serializers.MyCampaign(many=True))
    def get(self, request: Request) -> Response:
        """The caller's campaigns, newest first."""
        mine = Campaign.objects.filter(members__user=user_of(request)).annotate(role=F("members__role"))
        return self.paged(mine, serializers.MyCampaign)

    @operation("create-campaign", serializers.CampaignState, 201, request=NewCampaignFields)
    def post(self, request: Request) -> Response:
        """A new campaign, with the caller as its GM."""
        campaign = open_as_chosen(user_of(request), read(NewCampaignFields, request.data))
        return Response(state(Books(campaign)), 201)


class StateView(CampaignView):
    @operation("get-campaign", serializers.CampaignState)
    def get(self, request: Request, slug: str) -> Response:
        """The campaign's state."""
        return Response(read_consistently(self.books, state))
