"""Taking a campaign away."""

from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from campaign.exports.download import download
from campaign.exports.formats import FORMATS
from ledger.api.views import FileView, operation

FILES = {(200, each.content_type.partition(";")[0]): OpenApiTypes.BINARY for each in FORMATS.values()}


class ExportView(FileView):
    @operation(
        "export-campaign",
        {**FILES, (200, "application/json"): OpenApiTypes.OBJECT},
        parameters=[
            OpenApiParameter("as", enum=list(FORMATS), default="json", description="The format."),
            OpenApiParameter("battle", description="For md, html and bbcode: the key of one battle."),
            OpenApiParameter(
                "round", int, description="For md, html and bbcode: one round; 0 is the founding."
            ),
        ],
    )
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """The whole campaign (zip, json), its log (csv), a workbook (xlsx), or the chronicle (md, html, bbcode)."""
        return download(request, self.books)


urlpatterns = [
    path("export/", ExportView.as_view(), name="api-export"),
]
