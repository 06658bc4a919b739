"""Moving in, the ready-made campaigns, and saved house rules."""

from typing import Any, cast

from django.http import HttpResponse, QueryDict
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api.serializers import CampaignState, Serializer
from campaign.core.saved_rules import (
    NewCampaignFields,
    SaveRulesFields,
    forget_rules,
    save_rules,
    saved_rules,
)
from campaign.core.state import state
from campaign.starting.forms import read_opening
from campaign.starting.grid.reading import read_grid
from campaign.starting.grid.review import Review
from campaign.starting.grid.template import XLSX, template_file
from campaign.starting.ready_made import ReadyMadeFields, ready_made, start_ready_made
from campaign.starting.storing import StoryFields, books_to_be, open_with_club
from ledger.accounts import user_of
from ledger.api.views import AnyAccept, PagedView, files_sent, operation, upload_of
from ledger.books import Books
from ledger.fields import Flag, Name, read
from ledger.snapshots import plain
from playbook.refusal import Refusal, invalid

UPLOAD = upload_of(
    "file",
    name={"type": "string", "description": "Left out, the sheet must give it."},
    house_rules={"type": "integer", "description": "The id of rules that you saved."},
    owned={"type": "boolean", "description": "If false, the Budgets pay for the Armies."},
    story={"type": "string", "description": "The story so far, which goes in as a post."},
)


class SentWithSheet(NewCampaignFields, StoryFields):
    name = Name(required=False)
    owned = Flag(default=True)


class CellNote(Serializer):
    cell = s.CharField(
        allow_blank=True, help_text="Such as `C4`, or `Loot!C4`; blank if it is about no one cell."
    )
    message = s.CharField(source="__str__")


class MoveInPreview(Serializer):
    faults = CellNote(many=True)
    warnings = CellNote(many=True)
    summary = s.CharField(allow_null=True, help_text="What its entry would say; null while there are faults.")
    club = s.DictField(allow_null=True, help_text="The fields of `move-in`; null while there are faults.")


class MovedIn(CampaignState):
    warnings = CellNote(many=True)


class ReadyMadeCampaign(Serializer):
    key = s.CharField()
    name = s.CharField()
    players = s.CharField()
    about = s.CharField()
    club = s.DictField(help_text="The fields of `move-in`.")


class ReadyMadeCampaigns(Serializer):
    results = ReadyMadeCampaign(many=True)


class MyHouseRules(Serializer):
    id = s.IntegerField()
    name = s.CharField()
    settings = s.DictField()


def _reviewed(request: Request) -> tuple[dict[str, Any], Books, Review]:
    if len(sent := files_sent(request, "file")) != 1:
        raise invalid("Send one workbook or CSV, as the multipart upload `file`.", "file")
    opening = read_opening(SentWithSheet, cast(QueryDict, request.data))
    books, grid = books_to_be(user_of(request), opening), read_grid(sent[0].read())
    grid.owned = opening["owned"]
    return {"name": grid.facts.name, **opening}, books, Review(grid, books.settings)


class MoveInPreviewView(APIView):
    parser_classes = (MultiPartParser,)

    @operation("preview-move-in", MoveInPreview, request=UPLOAD)
    def post(self, request: Request) -> Response:
        """Read a club's sheet, and name each fault by its cell. Nothing is stored."""
        _, books, review = _reviewed(request)
        rehearsal = review.rehearse(books)
        shown = {"summary": rehearsal and rehearsal.summary, "club": rehearsal and plain(review.fields)}
        return Response(MoveInPreview({**shown, "faults": review.faults, "warnings": review.doubts}).data)


class MoveInView(APIView):
    parser_classes = (MultiPartParser,)

    @operation("move-in-from-sheet", MovedIn, 201, request=UPLOAD)
    def post(self, request: Request) -> Response:
        """A new campaign from a club's sheet, as one entry, with the caller as its GM."""
        opening, _, review = _reviewed(request)
        if not review.faults:
            opening |= read(NewCampaignFields, {"name": opening["name"]})
            try:
                campaign = open_with_club(user_of(request), opening, review.fields, opening["story"])
                warnings = CellNote(review.doubts, many=True).data
                return Response({**state(Books(campaign)), "warnings": warnings}, 201)
            except Refusal as refusal:
                review.blame(refusal)
        first, *more = review.faults
        raise invalid(f"{first}{f' The preview names {len(more):,} more.' if more else ''}", "file")


class TemplateView(AnyAccept):
    @operation("get-move-in-template", {(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponse:
        """The workbook to fill in. Its example moves in as it stands."""
        return template_file()


class ReadyMadeView(APIView):
    @operation("list-ready-made", ReadyMadeCampaigns)
    def get(self, request: Request) -> Response:
        """The ready-made campaigns."""
        return Response(ReadyMadeCampaigns({"results": ready_made().values()}).data)

    @operation("start-ready-made", CampaignState, 201, request=ReadyMadeFields)
    def post(self, request: Request) -> Response:
        """A ready-made campaign in its first round, with the caller as its GM."""
        campaign = start_ready_made(user_of(request), read(ReadyMadeFields, request.data))
        return Response(state(Books(campaign)), 201)


class HouseRulesView(PagedView):
    @operation("list-house-rules", MyHouseRules(many=True))
    def get(self, request: Request) -> Response:
        """The house rules that the caller has saved, newest first."""
        return self.paged(saved_rules(user_of(request)), MyHouseRules)

    @operation("save-house-rules", MyHouseRules, 201, request=SaveRulesFields)
    def post(self, request: Request) -> Response:
        """Save house rules for the caller's next campaign. A setting that is left out has its default."""
        saved = save_rules(user_of(request), **read(SaveRulesFields, request.data))
        return Response(MyHouseRules(saved).data, 201)


class OneHouseRulesView(APIView):
    @operation("forget-house-rules")
    def delete(self, request: Request, id: int) -> Response:
        """Forget saved house rules. Campaigns that began with them keep their own copies."""
        forget_rules(user_of(request), id)
        return Response(status=204)


urlpatterns = [
    path("move-in/", MoveInView.as_view(), name="api-move-in-sheet"),
    path("move-in/preview/", MoveInPreviewView.as_view(), name="api-move-in-preview"),
    path("move-in/template/", TemplateView.as_view(), name="api-move-in-template"),
    path("ready-made/", ReadyMadeView.as_view(), name="api-ready-made"),
    path("house-rules/", HouseRulesView.as_view(), name="api-house-rules"),
    path("house-rules/<int:id>/", OneHouseRulesView.as_view(), name="api-one-house-rules"),
]
