"""What the campaign routes share."""

from typing import Any

from drf_spectacular.utils import OpenApiResponse
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request

from ledger.access.caller import admit
from ledger.api.base import ErrorSerializer
from ledger.books import Books
from playbook.refusal import invalid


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


class CampaignView(PagedView):
    """A route inside one campaign, which only its members can tell from no route at all."""

    books: Books

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.books = Books(*admit(request.user, kwargs["slug"]))


def with_errors(answers: dict[Any, Any]) -> dict[Any, Any]:
    return {**answers, "4XX": OpenApiResponse(ErrorSerializer, "A refusal.")}
