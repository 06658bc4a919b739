"""What the API's views share: pagination, the campaign, uploads, and the OpenAPI description."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from ledger.access.caller import admit
from ledger.api.base import ErrorSerializer
from ledger.books import Books
from playbook.refusal import invalid

Method = TypeVar("Method", bound=Callable[..., Any])

FILE = {"type": "string", "format": "binary"}


class NewestFirst(CursorPagination):
    """Cursor pagination.

    Cursors cost the same on every page, and skip or repeat nothing while play goes on.
    """

    page_size = 50
    ordering = "-id"

    def get_ordering(self, request: Request, queryset: Any, view: Any) -> tuple[str, ...]:
        return (f"-{view.newest_by}",)

    def decode_cursor(self, request: Request) -> Any:
        cursor: Any = super().decode_cursor(request)
        position = cursor and cursor.position
        if position is not None and not (position.isascii() and position.isdigit() and len(position) < 10):
            raise invalid("This cursor is not one of ours: follow the `next` link as it is.", "cursor")
        return cursor


class PagedView(GenericAPIView[Any]):
    pagination_class = NewestFirst
    newest_by = "id"

    def page_of(self, rows: QuerySet[Any]) -> list[Any]:
        return list(self.paginate_queryset(rows) or ())

    def paged(self, rows: QuerySet[Any], serializer: type[Serializer[Any]]) -> Response:
        """One page of the rows. The serializer's context is the route's arguments."""
        return self.get_paginated_response(
            serializer(self.page_of(rows), many=True, context=self.kwargs).data
        )


class CampaignView(PagedView):
    """A route inside one campaign, which only its members can tell from no route at all."""

    books: Books

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.books = Books(*admit(request.user, kwargs["slug"]))


class AnyAccept(APIView):
    """A route that answers with a file whatever the client accepts, or else with an error in JSON."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)


class FileView(AnyAccept, CampaignView):
    """The same, inside a campaign."""


def operation(
    name: str, answer: Any = None, status: int = 200, request: Any = None, **more: Any
) -> Callable[[Method], Method]:
    """Describes a view's method in the OpenAPI document. Any operation may also answer with a refusal.

    `answer` is a serializer; or a dict, as `extend_schema` takes its `responses`. With none, the status is 204.
    """
    answers = answer if isinstance(answer, dict) else {204 if answer is None else status: answer}
    refusal = {"4XX": OpenApiResponse(ErrorSerializer, "A refusal.")}
    return extend_schema(name, request=request, responses=answers | refusal, **more)


def upload_of(field: str, schema: Mapping[str, Any] = FILE, **optional: Any) -> dict[str, Any]:
    """An operation's `request`, for a multipart form that must have this field."""
    form = {"type": "object", "required": [field], "properties": {field: schema, **optional}}
    return {"multipart/form-data": form}


def files_sent(request: Request, field: str) -> list[UploadedFile]:
    """A field's uploads. A body that is not multipart has none."""
    try:
        return list(request.FILES.getlist(field))
    except UnsupportedMediaType:
        return []
