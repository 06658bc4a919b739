"""What every subcommand does first: open the data folder, set Django up, and migrate."""

import atexit
import gc
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from glorybrick.cli.presence import mark_in_use
from glorybrick.folder import data_folder, open_folder

# The number of PostgreSQL's advisory lock on migrating. Any would do, so long as it never changes.
MIGRATING = int.from_bytes(b"glory")


class Problem(Exception):
    """Something that the person at the terminal can put right. It is shown without a traceback."""


def load_settings() -> Path:
    """Set Django up without opening the database. Returns the data folder."""
    folder = data_folder()
    os.environ["GLORYBRICK_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "glorybrick.settings"
    try:
        with tempfile.TemporaryFile(dir=open_folder(folder)):
            django.setup()
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise Problem(f"Cannot use the data folder {folder}: {cause}. Choose another with --data.") from error
    except ImproperlyConfigured as error:
        raise Problem(str(error)) from error
    return folder


def open_site() -> None:
    folder = load_settings()
    try:
        # Of two commands that start together, the second waits here and then finds nothing to do.
        with FileLock(folder / "migrate.lock"):
            mark_in_use(folder)
            migrate()
    except DatabaseError as error:
        raise Problem(f"Cannot open the database {settings.DATABASES['default']['NAME']}: {error}") from error
    # By default the cycle collector runs several times in each request, and now and then through all of Django.
    gc.freeze()
    gc.set_threshold(10_000)
    # A frozen connection is never collected, and only closing it folds SQLite's log into the database's file.
    atexit.register(connections.close_all)


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Commands on other machines share a PostgreSQL database, but not the data folder and its lock."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
    try:
        yield
    finally:
        connection.close()  # which frees the lock, whatever state a failure left the session in


@migrating_alone()
def migrate() -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if set(executor.loader.applied_migrations) - set(graph.nodes):
        raise Problem("The database was made by a newer Glorybrick. Upgrade this one to open it.")
    if executor.migration_plan(graph.leaf_nodes()):
        print("Preparing the database...", file=sys.stderr)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
