"""From what a person types in a form to a command's fields. The command's own fields then judge them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from ledger.fields import Choice, Fields, Flag, Name, Names, Text, fields_of, read
from playbook.numbers import Unreadable, read_number
from playbook.refusal import invalid


def parse_number(text: str, field: str, label: str = "") -> Decimal:
    """A number with or without its Ü or inch mark, or a refusal that names the field."""
    label = label or field.rpartition(".")[2].replace("_", " ").capitalize()
    try:
        return read_number(text, f"{label}:", '[üu"]')
    except Unreadable as error:
        raise invalid(str(error), field) from None


def read_form(fields: type[Fields], posted: QueryDict) -> dict[str, Any]:
    """The posted values, parsed and then judged, for a form that gives no command."""
    return read(fields, parse_form(fields, posted))


def parse_form(fields: type[Fields], posted: QueryDict, prefix: str = "") -> dict[str, Any]:
    """The posted values that these fields name. A blank is left out, or is null or "" where allowed."""
    given: dict[str, Any] = {}
    declared: Mapping[str, Any] = fields_of(fields)
    for name, field in declared.items():
        path = prefix + name
        if isinstance(field, Fields):
            if inner := parse_form(type(field), posted, f"{path}."):
                given[name] = inner
        elif isinstance(field, serializers.DictField):
            named = {key.removeprefix(f"{path}."): key for key in posted if key.startswith(f"{path}.")}
            values = {key: _value(field.child, posted, full) for key, full in named.items()}
            if values := {key: value for key, value in values.items() if value not in (..., [])}:
                given[name] = values
        elif path in posted and (value := _value(field, posted, path)) is not ...:
            given[name] = value
    return given


def _value(field: Any, posted: QueryDict, path: str) -> Any:
    texts = posted.getlist(path)
    if isinstance(field, serializers.ListField):
        if isinstance(field, Names):
            texts = "\n".join(texts).splitlines()
        if isinstance(field.child, serializers.IntegerField):  # “5,2” is two, and “1,000” is not guessed at
            texts = re.split(r"[;\s]+|,(?![0-9]{3}\b)", " ".join(texts))
        elif _is_number(field.child):
            texts = re.split(r"[;\s]+|,\s+", " ".join(texts))
        return [_one(field.child, text, path) for text in texts if text.strip()]
    text = texts[-1]
    if text.strip() or (isinstance(field, Text) and (field.required or not isinstance(field, Name))):
        return _one(field, text, path)
    return None if field.allow_null else ...


def _is_number(field: Any) -> bool:
    numbered = isinstance(field, Choice) and all(isinstance(choice, int) for choice in field.choices)
    return numbered or isinstance(field, serializers.IntegerField | serializers.FloatField)


def _one(field: Any, text: str, path: str) -> Any:
    if isinstance(field, Flag):
        return {"on": True, "true": True, "false": False}.get(text.lower(), text)
    return parse_number(text, path) if _is_number(field) else text
