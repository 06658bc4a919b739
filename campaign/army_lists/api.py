"""What an army list holds. `recruit-list` buys it."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from factions.lists import read_list
from ledger.api.views import CampaignView, with_errors
from playbook.refusal import Refusal, invalid

UPLOAD: Any = {
    "multipart/form-data": {
        "type": "object",
        "required": ["file"],
        "properties": {"file": {"type": "string", "format": "binary"}},
    }
}


class PreviewedUnit(s.Serializer[Any]):
    name = s.CharField()
    count = s.IntegerField()
    size = s.IntegerField()
    value = s.FloatField(help_text="Of each.")


class RosterPreview(s.Serializer[Any]):
    units = PreviewedUnit(many=True)
    warnings = s.ListField(child=s.CharField(), help_text="Rows that were left out, and doubts about others.")


class RosterPreviewView(CampaignView):
    parser_classes = (MultiPartParser,)

    @extend_schema("preview-roster", request=UPLOAD, responses=with_errors({200: RosterPreview}))
    def post(self, request: Request, slug: str) -> Response:
        """Read an army list: CSV, TSV, xlsx, a forum post, or the Army Generator's JSON. Nothing is stored."""
        if not self.books.caller.plays:
            raise Refusal("forbidden", "Spectators watch; only players and the GM can act.")
        try:
            sent = request.FILES.getlist("file")
        except UnsupportedMediaType:
            sent = []
        if len(sent) != 1:
            raise invalid("Send one army list, as the multipart upload `file`.", "file")
        army = read_list(sent[0].read())
        if not army.units:
            raise invalid(f"No unit could be read. {' '.join(army.left_out[:3])}", "file")
        return Response(RosterPreview({"units": army.units, "warnings": army.left_out + army.remarks}).data)


urlpatterns = [
    path("rosters/preview/", RosterPreviewView.as_view(), name="api-roster-preview"),
]
