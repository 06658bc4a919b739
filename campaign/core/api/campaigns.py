"""Campaigns and their state."""

from typing import cast

from django.contrib.auth.models import User
from django.db.models import F
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import serializers
from campaign.core.saved_rules import NewCampaignFields, open_as_chosen
from campaign.core.state import state
from ledger.api.views import CampaignView, PagedView, with_errors
from ledger.books import Books
from ledger.fields import read
from ledger.gateway import read_consistently
from ledger.models import Campaign


class CampaignsView(PagedView):
    @extend_schema("list-campaigns", responses=with_errors({200: serializers.MyCampaign(many=True)}))
    def get(self, request: Request) -> Response:
        """The caller's campaigns, newest first."""
        mine = Campaign.objects.filter(members__user=cast(User, request.user)).annotate(
            role=F("members__role")
        )
        return self.get_paginated_response(
            serializers.MyCampaign(self.paginate_queryset(mine), many=True).data
        )

    @extend_schema(
        "create-campaign",
        request=NewCampaignFields,
        responses=with_errors({201: serializers.CampaignState}),
    )
    def post(self, request: Request) -> Response:
        """A new campaign, with the caller as its GM."""
        campaign = open_as_chosen(cast(User, request.user), read(NewCampaignFields, request.data))
        return Response(state(Books(campaign)), 201)


class StateView(CampaignView):
    @extend_schema("get-campaign", responses=with_errors({200: serializers.CampaignState}))
    def get(self, request: Request, slug: str) -> Response:
        """The campaign's state."""
        return Response(read_consistently(self.books, state))
