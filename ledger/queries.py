"""Cheap ways to make the queries that nearly every request makes.

The ORM takes longer to word a join or a wide table than the database takes to answer. So the books, and the
few statements that docs/reference/design.md lists, are plain SQL. Everything else uses querysets.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar, cast

from django.db import connection
from django.db.models import Model, QuerySet

Build = TypeVar("Build", bound=Callable[..., QuerySet[Any, Any]])
Stored = TypeVar("Stored", bound=Model)
MOST_KEPT = 512  # for each function


def built_once(build: Build) -> Build:
    """Decorates a function whose queryset follows from its hashable arguments alone.

    Building a queryset takes longer than running it. So it is kept unevaluated, as a generic view keeps its
    `queryset`, and each caller gets a copy. No row is kept: every copy asks the database.
    """
    kept = lru_cache(MOST_KEPT)(build)

    @wraps(build)
    def fresh(*args: Any, **kwargs: Any) -> QuerySet[Any, Any]:
        return kept(*args, **kwargs).all()

    return cast(Build, fresh)


def rows_where(model: type[Stored], where: Mapping[str, Any], **marks: str) -> Iterable[Stored]:
    """As `filter`, for `column=value`, `column__in=values` and `column__isnull=flag`.

    `marks` are as in `annotate`, and are made of `any_matching`.
    """
    columns = _columns(model)
    conditions, values = [], []
    for lookup, wanted in where.items():
        name, _, kind = lookup.partition("__")
        column = columns[name]
        if kind == "in":
            if not wanted:
                return []
            conditions.append(f"{column} IN ({blanks(wanted)})")
            values += wanted
        elif kind == "isnull" or wanted is None:
            conditions.append(f"{column} IS NOT NULL" if wanted is False else f"{column} IS NULL")
        elif isinstance(wanted, bool):  # worded as the partial indexes are, or SQLite would not use them
            conditions.append(column if wanted else f"NOT {column}")
        else:
            conditions.append(f"{column} = %s")
            values.append(wanted)
    shown = ", ".join([*columns.values(), *(f"({mark}) AS {name}" for name, mark in marks.items())])
    select = f'SELECT {shown} FROM "{model._meta.db_table}" WHERE {" AND ".join(conditions)}'
    return model._base_manager.raw(select, values)


def any_matching(other: type[Model], link: str, model: type[Model], column: str = "id") -> str:
    """SQL for whether any row of `other` has as its `link` this `column` of a row of `model`."""
    matches = f"{_columns(other)[link]} = {_columns(model)[column]}"
    return f'EXISTS (SELECT 1 FROM "{other._meta.db_table}" WHERE {matches})'


def update_rows(model: type[Model], ids: Sequence[int], values: Mapping[str, Any]) -> None:
    """As `filter(pk__in=ids).update(**values)`, for plain values."""
    fields: list[Any] = [model._meta.get_field(name) for name in values]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    stored = [field.get_db_prep_save(values[field.attname], connection) for field in fields]
    update = f'UPDATE "{model._meta.db_table}" SET {columns} WHERE id IN ({blanks(ids)})'
    with connection.cursor() as cursor:
        cursor.execute(update, [*stored, *ids])


def blanks(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


@cache
def _columns(model: type[Model]) -> dict[str, str]:
    table = model._meta.db_table
    return {field.attname: f'"{table}"."{field.column}"' for field in model._meta.concrete_fields}
