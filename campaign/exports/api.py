"""Taking a campaign away."""

from collections.abc import Iterable

from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from campaign.exports.download import download
from campaign.exports.formats import FORMATS
from ledger.api.views import CampaignView, with_errors


class ErrorsInJSON(DefaultContentNegotiation):
    """Content negotiation that ignores `Accept`.

    `as` chooses the file, so `Accept` has no say, and all that is left to render is an error.
    """

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


FILES = {(200, each.content_type.partition(";")[0]): OpenApiTypes.BINARY for each in FORMATS.values()}


class ExportView(CampaignView):
    content_negotiation_class = ErrorsInJSON

    @extend_schema(
        "export-campaign",
        parameters=[
            OpenApiParameter("as", enum=list(FORMATS), default="json", description="The format."),
            OpenApiParameter("battle", description="For md, html and bbcode: the key of one battle."),
            OpenApiParameter(
                "round", int, description="For md, html and bbcode: one round; 0 is the founding."
            ),
        ],
        responses=with_errors({**FILES, (200, "application/json"): OpenApiTypes.OBJECT}),
    )
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """The whole campaign (zip, json), its log (csv), a workbook (xlsx), or the chronicle (md, html, bbcode)."""
        return download(request, self.books)


urlpatterns = [
    path("export/", ExportView.as_view(), name="api-export"),
]
