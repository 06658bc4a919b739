"""The OpenAPI description of what `read_answers` accepts."""

from collections.abc import Iterable
from typing import Any

from playbook.skirmish.asks import LONGEST_LIST, Ask

Schema = dict[str, Any]


def schema_of(asks: Iterable[Ask]) -> Schema:
    asks = list(asks)
    schema = {"type": "object", "properties": {ask.name: _field(ask) for ask in asks}}
    required = [ask.name for ask in asks if ask.required]
    return schema | {"additionalProperties": False} | ({"required": required} if required else {})


def _field(ask: Ask) -> Schema:
    notes = [ask.hint, ask.rule and f"Rule {ask.rule}.", "A house default." * (ask.source == "house")]
    schema: Schema = _type_schema(ask) | {"title": ask.label}
    if any(notes):
        schema["description"] = " ".join(filter(None, notes))
    if ask.default is not None:
        schema["default"] = ask.read(ask.default, ask.name)
    if not ask.required:
        schema["nullable"] = True
        if "enum" in schema:
            schema["enum"].append(None)
    return schema


def _type_schema(ask: Ask) -> Schema:
    bounds = {"minimum": ask.least, "maximum": ask.most}
    option = {"type": "string", "enum": list(ask.options)}
    many = {"type": "array", "minItems": int(ask.required), "maxItems": LONGEST_LIST}
    shapes: dict[str, Schema] = {
        "flag": {"type": "boolean"},
        "whole": {"type": "integer", **bounds},
        "number": {"type": "number", **bounds},
        "text": {"type": "string", "minLength": int(ask.required), "maxLength": int(ask.most)},
        "choice": option,
        "choices": {**many, "items": option, "uniqueItems": True},
        "wholes": {**many, "items": {"type": "integer", **bounds}},
        "rows": {**many, "items": schema_of(ask.columns), "maxItems": int(min(ask.most, LONGEST_LIST))},
    }
    return shapes[ask.kind]
