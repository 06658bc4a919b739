"""Publishing a battle, its report for a forum or a chat, and what its public address shows."""

from typing import Any
from urllib.parse import urlencode

from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.selectors import battle_keyed
from battles.stories.api.panels import PER_PAGE
from battles.stories.approving import Waiting, approve_all
from battles.stories.strips import run_of
from campaign.core.api.serializers import Serializer
from campaign.models import BattleLink
from campaign.sharing import links, public, texts
from campaign.sharing.downloads import FILES, download
from campaign.sharing.reports import Report, report_of
from ledger.api.views import CampaignView, FileView, operation
from ledger.commands import require_gm
from ledger.fields import Fields, Key, Whole, read
from ledger.ui.addresses import absolute, public_site

TURN = OpenApiParameter("turn", int, description="One published turn, in place of the whole battle.")


class TurnFields(Fields):
    turn = Whole(1, required=False, allow_null=True, help_text="Left out, it is the whole battle.")


class ApproveAllFields(TurnFields):
    seen = Key(required=False, help_text="From `GET share/`; `stale` if other photos are waiting now.")


class BattleAddress(Serializer):
    url = s.CharField(allow_null=True, help_text="Null while the battle is not published.")
    on_internet = s.BooleanField(help_text="Whether the site has an address that a forum can reach.")


class SharedReport(BattleAddress):
    bbcode = s.ListField(child=s.CharField(), help_text="Each is one forum post.")
    more = s.BooleanField(help_text="Whether it has further posts, which are in the zip.")
    chat = s.ListField(child=s.CharField())
    waiting = s.IntegerField(allow_null=True, help_text="Photos that await approval. Null for a spectator.")
    seen = s.CharField(allow_null=True)


class ApprovedPhotos(Serializer):
    approved = s.IntegerField()


class PostedReport(Serializer):
    summary = s.CharField()


class PublicPhoto(Serializer):
    url = s.CharField()
    thumbnail_url = s.CharField()
    width = s.IntegerField()
    height = s.IntegerField()


class PublicPanel(Serializer):
    heading = s.CharField(allow_blank=True, help_text="Only the first panel of a story or a turn has one.")
    text = s.CharField(allow_blank=True)
    html = s.CharField(allow_blank=True, help_text="For a panel with no photo.")
    photo = PublicPhoto(allow_null=True)


class PublicSide(Serializer):
    name = s.CharField(source="faction.name")
    side = s.CharField()
    force = s.CharField(allow_blank=True)


class PublicBattle(Serializer):
    title = s.CharField()
    sides = PublicSide(many=True)
    ending = s.CharField(allow_blank=True)
    losses = s.ListField(child=s.CharField())
    next = s.CharField(allow_null=True)
    results = PublicPanel(many=True)


def _address(request: Request, link: BattleLink | None) -> dict[str, Any]:
    return {"url": absolute(request, link.path) if link else None, "on_internet": bool(public_site(request))}


class ReportView(CampaignView):
    def report(self, turn: object) -> Report:
        return report_of(self.books, self.kwargs["key"], turn, public_site(self.request))


class BattleLinkView(CampaignView):
    @operation("get-battle-link", BattleAddress)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The battle's public address, if it has one."""
        return Response(_address(request, links.link_of(battle_keyed(self.books, key))))

    @operation("publish-battle", {200: BattleAddress, 201: BattleAddress})
    def post(self, request: Request, slug: str, key: str) -> Response:
        """GM: publish the battle. If it is published already, it keeps its address."""
        link, is_new = links.publish(self.books, battle_keyed(self.books, key))
        return Response(_address(request, link), 201 if is_new else 200)

    @operation("revoke-battle-link")
    def delete(self, request: Request, slug: str, key: str) -> Response:
        """GM: end the address for good, with those of its pictures."""
        links.revoke(self.books, battle_keyed(self.books, key))
        return Response(status=204)


class ShareView(ReportView):
    @operation("share-battle", SharedReport, parameters=[TURN])
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The report as posts, for a forum and for a chat."""
        report = self.report(request.query_params.get("turn"))
        (parts, more), waiting = texts.forum_parts(report), Waiting(report.battle, report.story_id)
        shown = {
            "bbcode": parts,
            "more": more,
            "chat": texts.chat_posts(report),
            "waiting": None,
            "seen": None,
        }
        if self.books.caller.plays:
            shown |= {"waiting": waiting.count, "seen": waiting.mark}
        return Response(_address(request, report.link) | shown)


class ShareFileView(ReportView, FileView):
    @operation(
        "download-report",
        {(200, each): OpenApiTypes.BINARY for each in ("application/zip", "text/markdown")},
        parameters=[OpenApiParameter("as", enum=list(FILES), default="zip"), TURN],
    )
    def get(self, request: Request, slug: str, key: str) -> StreamingHttpResponse:
        """The report as a zip of its numbered pictures with its text, or as Markdown."""
        return download(self.report(request.query_params.get("turn")), request.query_params.get("as", "zip"))


class ShareChatView(ReportView):
    @operation("post-report", PostedReport, 202, request=TurnFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """GM or host: post a published battle, or one turn, to the campaign's chat. It takes an `Idempotency-Key`."""
        report = self.report(read(TurnFields, request.data).get("turn"))
        once = request.headers.get("Idempotency-Key", "")
        return Response({"summary": texts.post_to_chat(request, self.books, report, once)}, 202)


class ApproveAllView(ReportView):
    @operation("approve-photos", ApprovedPhotos, request=ApproveAllFields)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """GM: approve every photo of the battle, or of one turn, that is waiting."""
        require_gm(self.books, "say which photos spectators see")
        given = read(ApproveAllFields, request.data)
        report = self.report(given.get("turn"))
        approved = approve_all(self.books, report.battle, report.story_id, given.get("seen"))
        return Response({"approved": approved})


class PublicBattleView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @operation(
        "read-public-battle",
        PublicBattle,
        parameters=[OpenApiParameter("from", description="As in `next`, or `latest`.")],
    )
    def get(self, request: Request, key: str) -> Response:
        """Anybody: a published battle, in reading order. `key` is the last part of its address."""
        link = links.opened_by(key)
        books, battle = links.as_stranger(link)
        report = Report(books, battle)
        run = run_of(books, battle, request.query_params.get("from", ""), PER_PAGE)
        onward = f"{request.path}?{urlencode({'from': run.onward})}"
        shown = {
            "title": battle.title,
            "sides": public.sides_of(report),
            "ending": report.ending,
            "losses": report.losses,
            "next": absolute(request, onward) if run.onward else None,
            "results": public.shown_panels(absolute(request, link.path), run),
        }
        return Response(PublicBattle(shown).data, headers=public.HEADERS)


urlpatterns = [
    path("battles/<str:key>/public-link/", BattleLinkView.as_view(), name="api-battle-link"),
    path("battles/<str:key>/share/", ShareView.as_view(), name="api-share"),
    path("battles/<str:key>/share/file/", ShareFileView.as_view(), name="api-share-file"),
    path("battles/<str:key>/share/chat/", ShareChatView.as_view(), name="api-share-chat"),
    path("battles/<str:key>/photos/approve/", ApproveAllView.as_view(), name="api-approve-photos"),
]
