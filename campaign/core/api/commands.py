"""One route for each declared command."""

from inspect import cleandoc

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import serializers
from ledger.api.views import CampaignView, operation
from ledger.commands import Command
from ledger.gateway import run_as

IDEMPOTENCY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="A repeat does nothing, and gets the first answer.",
)


def command_view(command: Command) -> type[CampaignView]:
    name = command.type.title().replace("-", "")
    about = cleandoc(command.handler.__doc__ or "")
    who = "GM only. " if command.gm else ""

    class CommandView(CampaignView):
        in_brief = True

        @operation(
            command.type,
            serializers.CommandAnswer,
            description=f"{about}\n\n{who}Phases: {', '.join(command.phases)}.",
            request=type(name, (command.fields,), {}),
            parameters=[IDEMPOTENCY],
            tags=["commands"],
        )
        def post(self, request: Request, slug: str) -> Response:
            books, key = self.books, request.headers.get("Idempotency-Key", "")
            command.check_role(books)
            given = request.data if request.stream else {}
            entry = run_as(books.campaign, books.caller, command.type, given, key)
            return Response({"revision": entry.revision, "summary": entry.summary, "created": entry.created})

    return CommandView
