"""What every subcommand does first: open the data folder, set Django up, and migrate."""

import atexit
import gc
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, Error, connection, connections
from django.db.migrations.loader import MigrationLoader

from glorybrick.backup import BackupRefused
from glorybrick.backup.snapshot import is_behind, is_from_a_newer_release
from glorybrick.backup.upgrading import begin_upgrade, finish_upgrade
from glorybrick.backup.workspace import clear_abandoned
from glorybrick.cli.folder_lock import mark_in_use
from glorybrick.folder import data_folder, lock, make_private, open_folder, our_files

# The number of PostgreSQL's advisory lock on migrating. Any would do, so long as it never changes.
MIGRATING = int.from_bytes(b"glory")


class Problem(Exception):
    """Something that the person at the terminal can put right. It is shown without a traceback."""


def load_settings() -> Path:
    """Set Django up without opening the database. Returns the data folder."""
    folder = data_folder()
    os.environ["GLORYBRICK_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "glorybrick.settings"
    os.umask(0o077)  # every file that we make is for its owner's eyes only
    try:
        with tempfile.TemporaryFile(dir=open_folder(folder)), kept_for_good():
            django.setup()
        clear_abandoned(folder)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise Problem(f"Cannot use the data folder {folder}: {cause}. Choose another with --data.") from error
    except ImproperlyConfigured as error:
        raise Problem(str(error)) from error
    # A frozen connection is never collected, and only closing it folds SQLite's log into the database's file.
    atexit.register(connections.close_all)
    make_private(our_files(folder))
    if connection.vendor == "sqlite":
        make_private(Path(f"{connection.settings_dict['NAME']}{ending}") for ending in ("", "-wal", "-shm"))
    return folder


@contextmanager
def kept_for_good() -> Iterator[None]:
    """Keep what is loaded here from the cycle collector, which would go through all of Django again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(10_000)  # by default it runs several times in each request
        gc.enable()


def open_site(*, upgrade: bool = True) -> None:
    folder = load_settings()
    try:
        # Of two commands that start together, the second waits here and then finds nothing to do.
        with lock(folder / "migrate.lock"):
            mark_in_use(folder)
            with migrating_alone():
                if needs_migrating() and upgrade:
                    back_up_and_migrate()
    except DatabaseError as error:
        raise Problem(f"Cannot open the database {settings.DATABASES['default']['NAME']}: {error}") from error


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Hold PostgreSQL's lock for migrating.

    Commands on other machines share a PostgreSQL database, but not the data folder and its lock.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
    try:
        yield
    finally:
        connection.close()  # which frees the lock, whatever state a failure left the session in


def needs_migrating() -> bool:
    loader = MigrationLoader(connection)
    if is_from_a_newer_release(loader):
        raise Problem("The database was made by a newer Glorybrick. Upgrade this one to open it.")
    return is_behind(loader)


def migrate() -> None:
    print("Preparing the database...", file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def back_up_and_migrate() -> None:
    with explained("Cannot back up before upgrading, so nothing was changed"):
        backup = begin_upgrade()
    if backup is None:
        return migrate()
    print(f"The site as it was before this upgrade is kept in {backup}", file=sys.stderr)
    try:
        migrate()
    except DatabaseError as error:
        again = f'glorybrick restore "{backup}" --overwrite --data "{backup.parent}"'
        raise Problem(f"The upgrade failed: {error}. To start it afresh, run: {again}") from error
    finish_upgrade(backup)


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except BackupRefused as refusal:
        raise Problem(str(refusal)) from refusal
    except OSError as error:
        raise Problem(f"{failure}: {error.strerror or error}.") from error
    except (Error, sqlite3.Error) as error:
        raise Problem(f"{failure}: the database failed: {' '.join(str(error).split())}") from error
