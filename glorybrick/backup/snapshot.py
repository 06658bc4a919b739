"""A snapshot is a SQLite file that holds a whole site, with the history of its migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps.registry import Apps
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from glorybrick.backup import BackupRefused
from glorybrick.backup.rows import replace_rows, stored_models

SNAPSHOT = "snapshot"


@contextmanager
def opened(path: Path, alias: str = SNAPSHOT) -> Iterator[str]:
    """Lend a database alias to a SQLite file."""
    chosen = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}
    # The file is a scratch copy, so it need not reach the disk.
    options = {"OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    settings = connections.configure_settings({DEFAULT_DB_ALIAS: {**chosen, **options}})[DEFAULT_DB_ALIAS]
    site = connections[DEFAULT_DB_ALIAS]
    connections[alias] = DatabaseWrapper(settings, alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = site


def is_from_a_newer_release(loader: MigrationLoader) -> bool:
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    return bool(set(loader.applied_migrations) - set(loader.disk_migrations) - squashed)


def is_behind(loader: MigrationLoader) -> bool:
    return bool(set(loader.graph.nodes) - set(loader.applied_migrations))


def migrate_forward(path: Path) -> None:
    # As the default database, so that a data migration cannot reach the site's by mistake.
    with opened(path, DEFAULT_DB_ALIAS):
        loader = MigrationLoader(connections[DEFAULT_DB_ALIAS])
        if is_from_a_newer_release(loader):
            raise BackupRefused("The backup was made by a newer Glorybrick. Upgrade this one to restore it.")
        if is_behind(loader):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def make_tables_like_the_sites(path: Path) -> Apps:
    """Give a new file the tables that the site's migrations have left, and their history. Returns the models."""
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    # Running the migrations would make the same tables, in ten times as long.
    registry = loader.project_state(applied).apps
    with opened(path, DEFAULT_DB_ALIAS):
        with connection.schema_editor() as editor:
            for model in stored_models(registry):
                if not model._meta.auto_created:  # those come with their owners
                    editor.create_model(model)
        history = MigrationRecorder(connections[DEFAULT_DB_ALIAS])
        for app, name in applied:
            history.record_applied(app, name)
    return registry


def size() -> int:
    """About how many bytes a snapshot of the site takes."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


def check_sound(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")
        if not database.execute("SELECT 1 FROM django_migrations WHERE app = 'ledger'").fetchone():
            raise sqlite3.DatabaseError("it is not Glorybrick's")


def take(path: Path) -> None:
    """The site as it is at one moment, unmigrated. Nobody who is writing to it has to wait."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
    else:
        models = make_tables_like_the_sites(path)
        with opened(path) as alias, transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            replace_rows(DEFAULT_DB_ALIAS, alias, models)
    check_sound(path)


def put_in_place(path: Path) -> None:
    """Make the site the snapshot, in one transaction."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            copy.backup(connection.connection)
    else:
        with opened(path) as alias:
            replace_rows(alias, DEFAULT_DB_ALIAS)
