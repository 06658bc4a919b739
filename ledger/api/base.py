"""What every API route shares: how bodies are read, and how errors are answered."""

import json
from collections.abc import Mapping
from typing import IO, Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404
from rest_framework import exceptions, serializers
from rest_framework.parsers import JSONParser
from rest_framework.response import Response

from ledger.fields import refusal_for
from playbook.refusal import STATUSES, Refusal, invalid

DEEPEST = 20
CODES = {status: code for code, status in STATUSES.items()}


class StrictJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        return read_json(stream.read())


def read_json(body: bytes) -> Any:
    try:
        value = json.loads(body, parse_constant=_no_constant)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise invalid(f"This is not valid JSON: {error}.") from None
    _check_storable(value, DEEPEST)
    return value


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _too_deep() -> Refusal:
    return invalid(f"This JSON is nested more than {DEEPEST} levels deep.")


def _check_storable(value: Any, levels: int) -> None:
    """Refuse text that cannot be stored.

    JSON can spell text that no database holds and no answer can repeat.
    """
    if isinstance(value, str):
        if "\0" in value or (not value.isascii() and value.encode(errors="replace").decode() != value):
            raise invalid("Text may not hold a NUL character or half of a surrogate pair.")
    elif isinstance(value, dict | list):
        if not levels:
            raise _too_deep()
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_storable(each, levels - 1)


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField()
    field = serializers.CharField(required=False)
    rule = serializers.CharField(required=False, help_text="The number of the rule, as on the rules page.")


def error_body(refusal: Refusal) -> dict[str, str]:
    field = refusal.field if refusal.step is None else f"commands.{refusal.step}"
    body = {"code": refusal.code, "message": refusal.message, "field": field, "rule": refusal.rule}
    return {name: value for name, value in body.items() if value}


def answer_error(error: Exception, context: Mapping[str, Any]) -> Response | None:
    """Every error is `{code, message, field?, rule?}`."""
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    elif isinstance(error, RequestDataTooBig):
        error = Refusal("too-large", "This request is too large.")
    elif isinstance(error, exceptions.ValidationError):
        error = refusal_for(error.detail)
    elif isinstance(error, exceptions.UnsupportedMediaType):
        error = invalid(f"{error.detail} Send Content-Type: application/json.")
    if isinstance(error, Refusal):
        return Response(error_body(error), error.status)
    if isinstance(error, exceptions.APIException):
        body = {"code": CODES.get(error.status_code, "invalid"), "message": str(error.detail)}
        challenge = getattr(error, "auth_header", None)
        return Response(
            body, error.status_code, headers={"WWW-Authenticate": challenge} if challenge else None
        )
    return None
