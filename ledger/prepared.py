"""Queries that nearly every page makes. Django takes ten times as long to write one as SQLite to answer it."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet

Values = ParamSpec("Values")
Found = TypeVar("Found")


class Blank(Expression):
    """The place of one argument in a query's parameters."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[Values, QuerySet[Any, Found]]) -> Callable[Values, list[Found]]:
    """Keeps the SQL of a query, never its rows: each call asks the database afresh.

    `build` runs once, with blanks for its arguments, so it may only compare columns with them. They are given
    by position and reach the database as they are: text, or a number that fits its column. None matches nothing.
    """

    @cache
    def written(count: int) -> tuple[QuerySet[Any, Found], Any, str, Any]:
        queryset = build(*map(Blank, range(count)))  # type: ignore[arg-type, call-arg]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, blanks = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        return queryset, compiler, sql, blanks

    @wraps(build)
    def ask(*values: Any) -> list[Found]:
        queryset, shared, sql, blanks = written(len(values))
        filled = tuple(values[each.position] if isinstance(each, Blank) else each for each in blanks)
        # Copies, since each thread has its own connection and its own values.
        rows, compiler = queryset.all(), copy(shared)
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (sql, filled)
        rows.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(rows)

    return ask  # type: ignore[return-value]
