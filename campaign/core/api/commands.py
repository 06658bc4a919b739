"""One route for each declared command."""

from inspect import cleandoc
from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import serializers
from ledger.access.caller import admit
from ledger.accounts import user_of
from ledger.api.views import operation
from ledger.books import Books
from ledger.commands import Command
from ledger.gateway import run
from playbook.refusal import Refusal

IDEMPOTENCY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="A repeat does nothing, and gets the first answer.",
)


def command_view(command: Command) -> type[APIView]:
    name = command.type.title().replace("-", "")
    about = cleandoc(command.handler.__doc__ or "")
    who = "GM only. " if command.gm else ""

    class CommandView(APIView):
        def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
            super().initial(request, *args, **kwargs)
            # For a POST the gateway admits the caller, in the query that takes the lock.
            if request.method != "POST":
                admit(request.user, kwargs["slug"])

        @operation(
            command.type,
            serializers.CommandAnswer,
            description=f"{about}\n\n{who}Phases: {', '.join(command.phases)}.",
            request=type(name, (command.fields,), {}),
            parameters=[IDEMPOTENCY],
            tags=["commands"],
        )
        def post(self, request: Request, slug: str) -> Response:
            try:
                given = request.data if request.stream else {}
            except (APIException, Refusal):
                command.check_role(Books(*admit(request.user, slug)))  # who may ask is answered first
                raise
            key = request.headers.get("Idempotency-Key", "")
            entry = run(slug, user_of(request), command.type, given, key)
            return Response({"revision": entry.revision, "summary": entry.summary, "created": entry.created})

    return CommandView
