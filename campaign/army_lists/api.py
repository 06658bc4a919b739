"""What an army list holds. `recruit-list` buys it."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from factions.lists import read_list
from ledger.api.views import CampaignView, files_sent, operation, upload_of
from ledger.commands import require_player
from playbook.refusal import invalid


class PreviewedUnit(s.Serializer[Any]):
    name = s.CharField()
    count = s.IntegerField()
    size = s.IntegerField()
    value = s.FloatField(help_text="Of each.")
    hero = s.BooleanField(required=False)
    scout = s.BooleanField(required=False)
    command_die = s.IntegerField(required=False)
    card = s.DictField(required=False, help_text="Its stats, weapons and gear, as `recruit-list` takes them.")


class PreviewedLine(s.Serializer[Any]):
    place = s.CharField(source="line.place")
    text = s.CharField(source="line.text", allow_blank=True)
    kind = s.CharField(help_text="unit, detail, heading, total or unread.")


class RosterPreview(s.Serializer[Any]):
    units = PreviewedUnit(many=True)
    warnings = s.ListField(child=s.CharField(), help_text="Rows that were left out, and doubts about others.")
    lines = PreviewedLine(many=True)


class RosterPreviewView(CampaignView):
    parser_classes = (MultiPartParser,)

    @operation("preview-roster", RosterPreview, request=upload_of("file"))
    def post(self, request: Request, slug: str) -> Response:
        """Read an army list: CSV, TSV, xlsx, a forum post, or the Army Generator's JSON. Nothing is stored."""
        require_player(self.books)
        if len(sent := files_sent(request, "file")) != 1:
            raise invalid("Send one army list, as the multipart upload `file`.", "file")
        army = read_list(sent[0].read())
        if not army.units:
            raise invalid(f"No unit could be read. {' '.join(army.warnings[:3])}", "file")
        units = [unit.order for unit in army.units]
        return Response(
            RosterPreview({"units": units, "warnings": army.warnings, "lines": army.readings}).data
        )


urlpatterns = [
    path("rosters/preview/", RosterPreviewView.as_view(), name="api-roster-preview"),
]
