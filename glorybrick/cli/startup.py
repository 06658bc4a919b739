"""What every subcommand does first: open the data folder, set Django up, and migrate."""

import os
import sys
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from glorybrick.cli.presence import mark_in_use
from glorybrick.folder import data_folder, open_folder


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


def migrate() -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if set(executor.loader.applied_migrations) - set(graph.nodes):
        raise Problem("The database was made by a newer Glorybrick. Upgrade this one to open it.")
    if executor.migration_plan(graph.leaf_nodes()):
        print("Preparing the database...", file=sys.stderr)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
