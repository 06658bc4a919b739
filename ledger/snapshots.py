"""A row's columns as JSON, for entries and undo."""

import json
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, TypedDict

from django.apps import apps
from django.db import models

from ledger.models import Campaign
from ledger.rows import GameRow

TrackedRow = GameRow | Campaign
_PLAIN = frozenset({str, int, bool, float, type(None)})


class Change(TypedDict):
    """What one entry did to one row: just the columns that differ, or all of a new row's."""

    kind: str
    id: int
    key: str
    before: dict[str, Any]
    after: dict[str, Any]


def plain(value: Any) -> Any:
    """As JSON holds it. Ü figures go in quarters, which a JSON number carries exactly."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, Mapping):
        return {key: each if type(each) in _PLAIN else plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return value.isoformat() if isinstance(value, date) else value


@cache
def game_models() -> dict[str, type[GameRow]]:
    rows = (model for model in apps.get_models() if issubclass(model, GameRow))
    return {kind_of(model): model for model in rows if not model._meta.proxy}


def kind_of(model: type[models.Model]) -> str:
    return model.__name__.lower()


@cache
def columns(model: type[models.Model]) -> "dict[str, models.Field[Any, Any]]":
    fields = {field.attname: field for field in model._meta.concrete_fields}
    if model is Campaign:
        return {name: fields[name] for name in Campaign.PLAYED}
    untracked = ("id", "campaign_id", *getattr(model, "TOTALS", ()))
    return {name: field for name, field in fields.items() if name not in untracked}


@cache
def _json_columns(model: type[models.Model]) -> tuple[str, ...]:
    return tuple(name for name, field in columns(model).items() if isinstance(field, models.JSONField))


def snapshot(row: TrackedRow) -> dict[str, Any]:
    """A row's column values. JSON columns are frozen as text, so that a change made inside one is seen."""
    held = row.__dict__
    values = {name: held[name] for name in columns(type(row))}
    for name in _json_columns(type(row)):
        # Most are empty, and the encoder is slow to start.
        values[name] = str(value) if (value := values[name]) in ([], {}) else json.dumps(value)
    return values


def change_since(row: TrackedRow, was: Mapping[str, Any] | None) -> Change | None:
    """What differs from a snapshot; `was` is None for a new row."""
    now = snapshot(row)
    if now == was:
        return None
    frozen = _json_columns(type(row))
    names = [name for name in now if was is None or was[name] != now[name]]

    def changed_columns(values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: json.loads(values[name]) if name in frozen else plain(values[name]) for name in names}

    before = {"void": True} if was is None else changed_columns(was)
    key = row.key if isinstance(row, GameRow) else ""
    return Change(kind=kind_of(type(row)), id=row.pk, key=key, before=before, after=changed_columns(now))


def is_creation(change: Change) -> bool:
    return change["before"] == {"void": True} and "key" in change["after"]


def put_back(row: TrackedRow, values: Mapping[str, Any]) -> None:
    fields = columns(type(row))
    for name, value in values.items():
        exact = str(value) if isinstance(value, float) else value
        setattr(row, name, None if value is None else fields[name].to_python(exact))
