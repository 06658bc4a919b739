"""Copying every row of every model from one database to another, of either kind."""

import hashlib
from itertools import islice
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BinaryField, Field, JSONField, Model, QuerySet

from ledger.queries import blanks

# Migrating fills these, or a stranger's visit does, so they are nobody's work.
INCIDENTAL = ("django_", "auth_permission", "axes_", "ledger_tally")


def stored_models(registry: Apps = apps) -> list[type[Model]]:
    models = registry.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def every_row(model: type[Model], alias: str) -> QuerySet[Any]:
    """All of a model's rows. Not through a manager, which may hide void rows."""
    return QuerySet(model, using=alias).order_by()


def count_rows(table: str, most: int = 2**62) -> int:
    """Count a table's rows, up to `most`. Plain SQL, since the site's tables may be an older release's."""
    if table not in connection.introspection.table_names():
        return 0
    with connection.cursor() as cursor:
        some = f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT %s"
        cursor.execute(f"SELECT count(*) FROM ({some}) AS found", [most])
        return int(cursor.fetchone()[0])


def own_models() -> list[type[Model]]:
    return [model for model in stored_models() if not model._meta.db_table.startswith(INCIDENTAL)]


def holds_data() -> bool:
    return any(count_rows(model._meta.db_table, most=1) for model in own_models())


def digest() -> str:
    """A hash of the site's data, which differs once anything has changed."""
    found = hashlib.sha256()
    for model in own_models():
        found.update(model._meta.db_table.encode())
        for row in every_row(model, DEFAULT_DB_ALIAS).order_by("pk").values_list().iterator(at_once(model)):
            for value in row:
                found.update(value if isinstance(value, bytes | memoryview) else f"{value!a},".encode())
    return found.hexdigest()


def at_once(model: type[Model]) -> int:
    """How many rows to hold in memory."""
    return 10 if any(isinstance(field, BinaryField) for field in model._meta.local_fields) else 500


def replace_rows(source: str, target: str, registry: Apps = apps) -> None:
    """In one transaction, make the target's rows those of the source, ids and all."""
    models, database = stored_models(registry), connections[target]
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the end of a transaction, so the order of tables does not matter.
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables, reset_sequences=True):
            cursor.execute(statement)
        for model in models:
            copy_table(model, source, database)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def copy_table(model: type[Model], source: str, database: BaseDatabaseWrapper) -> None:
    """Copy one table. Plain INSERTs, because saving a model would stamp new dates on it."""
    fields = [
        field
        for field in model._meta.local_fields
        if field.concrete and not getattr(field, "generated", False)
    ]
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks(fields)})"
    most = at_once(model)
    rows = every_row(model, source).values_list(*(field.attname for field in fields)).iterator(most)
    with database.cursor() as cursor:
        while batch := list(islice(rows, most)):
            cursor.executemany(
                insert,
                [[as_stored(*cell, database) for cell in zip(fields, row, strict=True)] for row in batch],
            )


def as_stored(field: "Field[Any, Any]", value: Any, database: BaseDatabaseWrapper) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return field.get_db_prep_value(None, database)  # JSON's null, not SQL's
    return field.get_db_prep_save(value, database)
