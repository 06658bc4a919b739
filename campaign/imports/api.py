"""An export, as a new campaign."""

from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any, cast

from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import serializers
from campaign.core.state import state
from campaign.imports.source import spooled
from campaign.imports.uploads import import_upload
from ledger.accounts import user_of
from ledger.api.views import operation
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

    @operation(
        "import-campaign",
        serializers.CampaignState,
        201,
        request={"application/json": OpenApiTypes.OBJECT, "application/zip": OpenApiTypes.BINARY},
    )
    def post(self, request: Request) -> Response:
        """A new campaign from the zip or JSON export in the body, with the caller as its GM."""
        with spooled(cast(IO[bytes], request.data or BytesIO())) as file:
            campaign = import_upload(user_of(request), file)
        return Response(read_consistently(Books(campaign), state), 201)
