"""Reading game rows for the books. Compiling a query and calling `__init__` cost more than the database does."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BigIntegerField
from django.db.models.base import ModelState

from ledger.rows import GameRow, Row


class _Table(NamedTuple):
    select: str
    names: tuple[str, ...]
    # Django's own, from the database's values to Python's: a column's name, its converter, and the column.
    converters: list[tuple[str, Callable[..., Any], Any]]


def load(model: type[Row], where: Mapping[str, Any]) -> list[Row]:
    """What `model.with_void.filter` gives, for one or more of the lookups that `Books.find` takes."""
    connection = connections[DEFAULT_DB_ALIAS]
    table = _table(model, connection.vendor)
    conditions = [_condition(model, lookup, wanted, connection) for lookup, wanted in where.items()]
    if not all(sql for sql, _ in conditions):
        return []
    sql = f"{table.select} WHERE {' AND '.join(sql for sql, _ in conditions)}"
    params = [value for _, values in conditions for value in values]
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        records = cursor.fetchall()
    rows = []
    for record in records:
        row, state = object.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        held = row.__dict__ = dict(zip(table.names, record, strict=True), _state=state)
        for name, convert, column in table.converters:
            held[name] = convert(held[name], column, connection)
        rows.append(row)
    return rows


@cache
def _table(model: type[GameRow], vendor: str) -> _Table:
    connection = connections[DEFAULT_DB_ALIAS]
    compiler = model.with_void.all().query.get_compiler(DEFAULT_DB_ALIAS)
    select, _ = compiler.as_sql()
    columns: list[Any] = [column for column, *_ in compiler.select]
    converters = [
        (column.target.attname, convert, column)
        for column in columns
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]
    return _Table(select, tuple(column.target.attname for column in columns), converters)


def _condition(
    model: type[GameRow], lookup: str, wanted: Any, connection: BaseDatabaseWrapper
) -> tuple[str, list[Any]]:
    """SQL and its parameters. The SQL is blank if nothing can match."""
    name, _, how = lookup.partition("__")
    field: Any = model._meta.get_field(name)
    column = connection.ops.quote_name(field.column)
    if how == "isnull" or wanted is None:
        return f"{column} IS {'NOT NULL' if wanted is False else 'NULL'}", []
    if isinstance(wanted, bool):
        return column if wanted else f"NOT {column}", []  # as the partial indexes are written
    values = [
        field.get_db_prep_value(each, connection)
        for each in (wanted if how == "in" else [wanted])
        if not isinstance(each, int) or abs(each) <= BigIntegerField.MAX_BIGINT
    ]
    return f"{column} IN ({', '.join(['%s'] * len(values))})" if values else "", values
