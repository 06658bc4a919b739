"""Hosting one battle, its sides' links, and going on from it."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.army_lists.api import PreviewedUnit
from campaign.core.api.serializers import Serializer
from campaign.members.invites import JOINING, GuestJoinFields, accept_as_guest
from campaign.one_battle import going_on
from campaign.one_battle.armies import PastedArmy
from campaign.one_battle.sides import new_link, sides_of
from campaign.one_battle.starting import FIRST_BATTLE, OneBattleFields, host_battle, read_armies
from ledger.access.caller import admit
from ledger.access.throttle import check_rate
from ledger.accounts import user_of
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import read
from ledger.ui.addresses import absolute


class ReadArmy(Serializer):
    units = PreviewedUnit(many=True)
    warnings = s.ListField(child=s.CharField())


class ReadArmies(Serializer):
    armies = ReadArmy(many=True)


class SideLink(Serializer):
    faction = s.CharField()
    name = s.CharField()
    players = s.ListField(child=s.CharField())
    url = s.CharField(allow_null=True, help_text="Null if its link has run out, or was revoked.")


class SideLinks(Serializer):
    sides = SideLink(many=True)


class HostedBattle(SideLinks, ReadArmies):
    slug = s.CharField()
    battle = s.CharField()


class NextBattle(ReadArmies):
    battle = s.CharField()


class JoinedAsGuest(Serializer):
    slug = s.CharField()
    factions = s.ListField(child=s.CharField())
    code = s.CharField(help_text="The guest's sign-in code. It is shown only this once.")


def _armies(armies: list[PastedArmy]) -> list[dict[str, Any]]:
    return [{"units": [unit.order for unit in each.units], "warnings": each.warnings} for each in armies]


def _sides(request: Request, books: Books) -> list[dict[str, Any]]:
    return [
        {
            "faction": each.faction.key,
            "name": each.faction.name,
            "players": each.players,
            "url": absolute(request, each.invite.path) if each.invite else None,
        }
        for each in sides_of(books)
    ]


class OneBattleView(APIView):
    @operation("host-a-battle", HostedBattle, 201, request=OneBattleFields)
    def post(self, request: Request) -> Response:
        """A campaign of one battle, with the caller as its GM and host, and turn 1 open."""
        user, wanted = user_of(request), read(OneBattleFields, request.data)
        armies = read_armies(wanted["sides"])
        books = Books(*admit(user, host_battle(user, wanted, armies).slug))
        made = {"slug": books.campaign.slug, "battle": FIRST_BATTLE, "sides": _sides(request, books)}
        return Response(HostedBattle(made | {"armies": _armies(armies)}).data, 201)


class OneBattlePreviewView(APIView):
    @operation("preview-a-battle", ReadArmies, request=OneBattleFields)
    def post(self, request: Request) -> Response:
        """How the armies would be read. Nothing is stored."""
        armies = read_armies(read(OneBattleFields, request.data)["sides"])
        return Response(ReadArmies({"armies": _armies(armies)}).data)


class SidesView(CampaignView):
    @operation("list-sides", SideLinks)
    def get(self, request: Request, slug: str) -> Response:
        """GM of one battle: each side's players and link."""
        return Response({"sides": _sides(request, self.books)}, headers={"Cache-Control": "no-store"})


class SideLinkView(CampaignView):
    @operation("renew-side-link", SideLinks, 201)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """GM of one battle: a new link for a side, in place of its old one."""
        new_link(self.books, key)
        return Response({"sides": _sides(request, self.books)}, 201)


class GuestJoinView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @operation("join-as-guest", JoinedAsGuest, 201, request=GuestJoinFields)
    def post(self, request: Request) -> Response:
        """Anybody: join by a side's link, with no account."""
        check_rate(request, *JOINING)
        member, code = accept_as_guest(request.data)
        keys = list(member.seats.values_list("faction__key", flat=True))
        joined = {"slug": member.campaign.slug, "factions": keys, "code": code}
        return Response(joined, 201, headers={"Cache-Control": "no-store"})


class NextBattleView(CampaignView):
    @operation("next-battle", NextBattle, 201, request=going_on.NextBattleFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM of one battle, once it is over: another between the same sides, with turn 1 open."""
        require_gm(self.books, "begin the next battle")
        wanted = read(going_on.NextBattleFields, request.data)
        more = going_on.read_reinforcements(self.books, wanted["reinforcements"])
        battle = going_on.next_battle(self.books, wanted, more)
        return Response(NextBattle({"battle": battle.key, "armies": _armies(list(more.values()))}).data, 201)


class WholeCampaignView(CampaignView):
    @operation("make-whole-campaign")
    def post(self, request: Request, slug: str) -> Response:
        """GM: turn one battle into a whole campaign. There is no way back."""
        going_on.make_whole(self.books)
        return Response(status=204)


urlpatterns = [
    path("one-battle/", OneBattleView.as_view(), name="api-one-battle"),
    path("one-battle/preview/", OneBattlePreviewView.as_view(), name="api-one-battle-preview"),
    path("join/guest/", GuestJoinView.as_view(), name="api-join-guest"),
    path("campaigns/<slug:slug>/sides/", SidesView.as_view(), name="api-sides"),
    path("campaigns/<slug:slug>/sides/<str:key>/link/", SideLinkView.as_view(), name="api-side-link"),
    path("campaigns/<slug:slug>/next-battle/", NextBattleView.as_view(), name="api-next-battle"),
    path("campaigns/<slug:slug>/whole-campaign/", WholeCampaignView.as_view(), name="api-whole-campaign"),
]
