"""A campaign's members, in the API."""

from typing import Any

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import serializers
from campaign.members.guests import account_to_seat
from factions.seating import seat
from ledger.api.views import CampaignView, operation
from ledger.commands import require_gm
from ledger.fields import Choice, Fields, Flag, Key, Name, Several, read
from ledger.models import Role


class MemberFields(Fields):
    username = Name(max_length=150)
    role = Choice(Role.values)
    factions = Several(child=Key(), default=list, max_length=100)
    may_found = Flag(required=False, help_text="A player who is given no Faction may found one.")


class MembersView(CampaignView):
    @operation("seat-member", serializers.MemberState, 201, request=MemberFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: add a member, or replace the role and Factions of one."""
        require_gm(self.books, "add members")
        given: dict[str, Any] = read(MemberFields, request.data)
        user = account_to_seat(self.books.campaign, given["username"])
        seat(
            self.books.campaign, user, given["role"], given["factions"], founds=given.get("may_found", False)
        )
        return Response(given | {"username": user.username}, 201)


urlpatterns = [
    path("members/", MembersView.as_view(), name="api-members"),
]
