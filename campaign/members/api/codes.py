"""Guests, their sign-in codes, and the spectator link."""

from typing import Any

from django.urls import path, reverse
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api.serializers import Serializer
from campaign.members.guests import GuestFields, renew_code, seat_guest
from ledger.access import codes, spectator_link
from ledger.api.views import CampaignView, operation
from ledger.commands import require_gm
from ledger.fields import read
from ledger.models import Member, SpectatorLink
from ledger.ui.addresses import absolute


class Guest(Serializer):
    id = s.IntegerField()
    username = s.CharField()
    code_made_at = s.DateTimeField(allow_null=True, help_text="Null while the guest has no code.")
    code_used_at = s.DateTimeField(allow_null=True)


class Guests(Serializer):
    results = Guest(many=True)


class NewCode(Serializer):
    id = s.IntegerField()
    username = s.CharField()
    code = s.CharField(help_text="It is shown only this once.")
    url = s.CharField(help_text="The sign-in page with the code filled in, for a QR code.")


class PublicLink(Serializer):
    url = s.CharField(allow_null=True, help_text="Null while the link is off.")


class AccessView(CampaignView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.headers["Cache-Control"] = "no-store"
        require_gm(self.books, "manage sign-in codes and the spectator link")


def _new_code(request: Request, member: Member, code: str) -> Response:
    url = f"{absolute(request, reverse('enter-code'))}#{code}"
    return Response({"id": member.pk, "username": member.user.username, "code": code, "url": url}, 201)


class GuestsView(AccessView):
    @operation("list-guests", Guests)
    def get(self, request: Request, slug: str) -> Response:
        """GM: every guest."""
        rows = [
            {
                "id": member.pk,
                "username": member.user.username,
                "code_made_at": member.code.made_at if hasattr(member, "code") else None,
                "code_used_at": member.code.used_at if hasattr(member, "code") else None,
            }
            for member in codes.guests(self.books.campaign)
        ]
        return Response(Guests({"results": rows}).data)

    @operation("seat-guest", NewCode, 201, request=GuestFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: seat a player who has no account, and make their sign-in code."""
        return _new_code(request, *seat_guest(self.books.campaign, **read(GuestFields, request.data)))


class CodeView(AccessView):
    @operation("renew-code", NewCode, 201)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """GM: a new code for a guest. The old one stops working, and its sessions end."""
        member = codes.guest_numbered(self.books.campaign, number)
        return _new_code(request, member, renew_code(self.books, member))

    @operation("revoke-code")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """GM: revoke a guest's code, and end its sessions. The guest keeps the seat."""
        codes.revoke(codes.guest_numbered(self.books.campaign, number))
        return Response(status=204)


def _link(request: Request, link: SpectatorLink | None, status: int = 200) -> Response:
    return Response({"url": absolute(request, link.get_absolute_url()) if link else None}, status)


class SpectatorLinkView(AccessView):
    @operation("get-spectator-link", PublicLink)
    def get(self, request: Request, slug: str) -> Response:
        """GM: the public link, if it is on."""
        return _link(request, spectator_link.link_of(self.books.campaign))

    @operation("renew-spectator-link", PublicLink, 201)
    def post(self, request: Request, slug: str) -> Response:
        """GM: a new public link, in place of any other."""
        return _link(request, spectator_link.renew(self.books.campaign), 201)

    @operation("end-spectator-link")
    def delete(self, request: Request, slug: str) -> Response:
        """GM: turn the public link off."""
        spectator_link.turn_off(self.books.campaign)
        return Response(status=204)


urlpatterns = [
    path("guests/", GuestsView.as_view(), name="api-guests"),
    path("guests/<int:number>/code/", CodeView.as_view(), name="api-guest-code"),
    path("spectator-link/", SpectatorLinkView.as_view(), name="api-spectator-link"),
]
