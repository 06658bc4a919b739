"""Campaigns, their state, and their members."""

from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import F
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api import shapes
from campaign.api.base import CampaignView, PagedView
from campaign.commands.settings import SettingsFields
from campaign.state import state
from factions.seating import seat
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import Choice, Fields, Flag, Key, Name, Several, read
from ledger.gateway import open_campaign, steady
from ledger.models import Campaign, Role
from playbook.refusal import invalid


class NewCampaignFields(Fields):
    name = Name()
    settings = SettingsFields(required=False)


class MemberFields(Fields):
    username = Name(max_length=150)
    role = Choice(Role.values)
    factions = Several(child=Key(), default=list, max_length=100)
    may_found = Flag(required=False, help_text="A player who is given no Faction may found one.")


class CampaignsView(PagedView):
    @extend_schema("list-campaigns", responses=shapes.with_errors({200: shapes.MyCampaign(many=True)}))
    def get(self, request: Request) -> Response:
        """The caller's campaigns, newest first."""
        mine = Campaign.objects.filter(members__user=cast(User, request.user)).annotate(
            role=F("members__role")
        )
        return self.get_paginated_response(shapes.MyCampaign(self.paginate_queryset(mine), many=True).data)

    @extend_schema(
        "create-campaign",
        request=NewCampaignFields,
        responses=shapes.with_errors({201: shapes.CampaignState}),
    )
    def post(self, request: Request) -> Response:
        """A new campaign, with the caller as its GM."""
        campaign = open_campaign(cast(User, request.user), **read(NewCampaignFields, request.data))
        return Response(state(Books(campaign)), 201)


class StateView(CampaignView):
    @extend_schema("get-campaign", responses=shapes.with_errors({200: shapes.CampaignState}))
    def get(self, request: Request, slug: str) -> Response:
        """The campaign's state."""
        return Response(steady(self.books, state))


class MembersView(CampaignView):
    @extend_schema(
        "seat-member", request=MemberFields, responses=shapes.with_errors({201: shapes.MemberState})
    )
    def post(self, request: Request, slug: str) -> Response:
        """GM: add a member, or replace the role and Factions of one."""
        require_gm(self.books, "add members")
        given: dict[str, Any] = read(MemberFields, request.data)
        user = User.objects.filter(username=given["username"], is_active=True).first()
        if user is None:
            raise invalid(f"There is no account called “{given['username']}”.", "username")
        seat(
            self.books.campaign, user, given["role"], given["factions"], founds=given.get("may_found", False)
        )
        return Response(given, 201)
