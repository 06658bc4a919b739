"""Invites, and joining by one."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import serializers
from campaign.members import invites
from campaign.models.invites import Invite
from ledger.access.throttle import check_rate
from ledger.accounts import user_of
from ledger.api.views import CampaignView, operation
from ledger.commands import require_gm
from ledger.fields import Fields, Key, read
from ledger.models import Role
from ledger.ui.addresses import absolute


class JoinFields(Fields):
    token = Key(help_text="The last part of the invite's link.")


class InviteState(serializers.Serializer):
    id = s.IntegerField()
    url = s.CharField()
    token = s.CharField()
    label = s.CharField(allow_blank=True)  # type: ignore[assignment]
    role = s.ChoiceField(Role.values)
    factions = s.ListField(child=s.CharField())
    may_found = s.BooleanField()
    uses = s.IntegerField()
    used = s.IntegerField()
    expires = s.DateTimeField()


class Joined(serializers.Serializer):
    slug = s.CharField()
    role = s.ChoiceField(Role.values)
    factions = s.ListField(child=s.CharField())


def _state(request: Request, invite: Invite) -> Any:
    keys = [faction.key for faction in invite.factions.all()]
    return InviteState({**vars(invite), "url": absolute(request, invite.path), "factions": keys}).data


class InvitesView(CampaignView):
    @operation("list-invites", InviteState(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """GM: the invites that are still open, newest first."""
        require_gm(self.books, "see invites")
        shown = self.page_of(invites.open_invites(self.books.campaign).prefetch_related("factions"))
        return self.get_paginated_response([_state(request, invite) for invite in shown])

    @operation("make-invite", InviteState, 201, request=invites.InviteFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: a link that lets people in."""
        return Response(_state(request, invites.make_invite(self.books, request.data)), 201)


class InviteView(CampaignView):
    @operation("revoke-invite")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """GM: revoke an invite. Those who joined by it stay."""
        invites.revoke(invites.invite_numbered(self.books, number))
        return Response(status=204)


class JoinView(APIView):
    @operation("accept-invite", Joined, request=JoinFields)
    def post(self, request: Request) -> Response:
        """Accept an invite. `invite-closed` if it has expired, is used up, or was revoked."""
        check_rate(request, *invites.JOINING)
        member = invites.accept(read(JoinFields, request.data)["token"], user_of(request))
        keys = member.seats.filter(faction__void=False).order_by("pk").values_list("faction__key", flat=True)
        return Response({"slug": member.campaign.slug, "role": member.role, "factions": list(keys)})


urlpatterns = [
    path("invites/", InvitesView.as_view(), name="api-invites"),
    path("invites/<int:number>/", InviteView.as_view(), name="api-invite"),
]
