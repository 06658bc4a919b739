"""Copying every row of every model from one database to another, of either kind."""

from itertools import islice
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BinaryField, Field, JSONField, Model, QuerySet

# Migrating fills these, or a stranger's visit does, so they are nobody's work.
INCIDENTAL = ("contenttypes.", "auth.permission", "sessions.", "axes.", "ledger.tally")


def stored_models() -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def every_row(model: type[Model], alias: str) -> QuerySet[Any]:
    """Not through a manager, which may hide void rows."""
    return QuerySet(model, using=alias).order_by()


def holds_data(alias: str) -> bool:
    models = [model for model in stored_models() if not model._meta.label_lower.startswith(INCIDENTAL)]
    return any(every_row(model, alias).exists() for model in models)


def replace_rows(source: str, target: str) -> None:
    """In one transaction, make the target's rows those of the source, ids and all."""
    models, database = stored_models(), connections[target]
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
    """Plain INSERTs, because saving a model would stamp new dates on it."""
    fields = [
        field
        for field in model._meta.local_fields
        if field.concrete and not getattr(field, "generated", False)
    ]
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    at_once = 10 if any(isinstance(field, BinaryField) for field in fields) else 500
    rows = every_row(model, source).values_list(*(field.attname for field in fields)).iterator(at_once)
    with database.cursor() as cursor:
        while batch := list(islice(rows, at_once)):
            cursor.executemany(
                insert,
                [[as_stored(*cell, database) for cell in zip(fields, row, strict=True)] for row in batch],
            )


def as_stored(field: "Field[Any, Any]", value: Any, database: BaseDatabaseWrapper) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return field.get_db_prep_value(None, database)  # JSON's null, not SQL's
    return field.get_db_prep_save(value, database)
