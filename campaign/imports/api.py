"""An export, as a new campaign."""

from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any, cast

from django.contrib.auth.models import User
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import serializers
from campaign.core.state import state
from campaign.imports.source import spooled
from campaign.imports.uploads import import_upload
from ledger.api.views import with_errors
from ledger.books import Books
from ledger.gateway import read_consistently


class Unparsed(BaseParser):
    """A parser that hands over the raw body.

    The import reads the bytes itself, so that a file is judged alike wherever it is sent.
    """

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        return stream


class UnparsedZip(Unparsed):
    media_type = "application/zip"


class ImportView(APIView):
    parser_classes = (Unparsed, UnparsedZip)

    @extend_schema(
        "import-campaign",
        request={"application/json": OpenApiTypes.OBJECT, "application/zip": OpenApiTypes.BINARY},
        responses=with_errors({201: serializers.CampaignState}),
    )
    def post(self, request: Request) -> Response:
        """A new campaign from the zip or JSON export in the body, with the caller as its GM."""
        with spooled(cast(IO[bytes], request.data or BytesIO())) as file:
            campaign = import_upload(cast(User, request.user), file)
        return Response(read_consistently(Books(campaign), state), 201)
