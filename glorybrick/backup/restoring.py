"""Putting a backup in the place of the site, and keeping what was there."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from glorybrick.backup import BackupRefused, archive, snapshot
from glorybrick.backup.replacing import note_restore
from glorybrick.backup.rows import holds_data
from glorybrick.backup.saving import save
from glorybrick.backup.workspace import workspace


@dataclass(frozen=True)
class Restored:
    made_at: datetime
    replaced: Path | None


def restore(path: Path, *, overwrite: bool, migrate_site: Callable[[], None]) -> Restored:
    """Restore a backup.

    The site is not opened until the backup has proved sound, nor changed until nothing can be refused.
    """
    with workspace(settings.DATA_DIR) as scratch:
        database = scratch / archive.DATABASE
        made_at = archive.unpack(path, database).made_at
        try:
            snapshot.check_sound(database)
        except sqlite3.DatabaseError as error:
            raise BackupRefused(f"{path} is damaged: its database cannot be read: {error}.") from error
        snapshot.migrate_forward(database)
        refuse_other_clients()
        replaced = make_way(overwrite, scratch)
        if connection.vendor != "sqlite":
            migrate_site()  # it is given rows, where SQLite is given the whole file
        snapshot.put_in_place(database)
        note_restore(made_at)
    return Restored(made_at, replaced)


def refuse_other_clients() -> None:
    """Refuse if another program is connected.

    A server with another data folder, or on another machine, may share a PostgreSQL database.
    """
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL"
        )
        if cursor.fetchone():
            raise BackupRefused("Another program is connected to the database. Stop it, then restore.")


def make_way(overwrite: bool, scratch: Path) -> Path | None:
    """Returns where the site's present data is kept, if it has any."""
    stamp = f"replaced-{timezone.localtime():%Y-%m-%d-%H%M%S}-"
    if damage := site_damage():
        if not overwrite:
            raise BackupRefused(
                f"The site's database cannot be read: {damage}. Add --overwrite to set it aside and restore."
            )
        connection.close()
        folder = Path(mkdtemp(prefix=stamp, dir=settings.DATA_DIR))
        for ending in ("-wal", "-shm", ""):
            if (file := Path(f"{connection.settings_dict['NAME']}{ending}")).exists():
                file.rename(folder / file.name)
        return folder

    if snapshot.is_from_a_newer_release(MigrationLoader(connection)):
        raise BackupRefused(
            "The database was made by a newer Glorybrick. Restore into a new folder or database."
        )
    if not holds_data():
        return None
    if not overwrite:
        raise BackupRefused(
            "This site already has data. Add --overwrite to replace it (a backup of it is kept), "
            "or restore into a new folder with --data."
        )
    number = 1
    while (kept := Path(settings.DATA_DIR) / f"{stamp}{number}.glorybrick").exists():
        number += 1
    save(kept, scratch)
    return kept


def site_damage() -> str | None:
    """What is wrong with the site's SQLite file, which is often why a backup is being restored."""
    if connection.vendor != "sqlite":
        return None
    try:
        with connection.cursor() as cursor:
            [verdict] = cursor.execute("PRAGMA quick_check(1)").fetchone()
    except DatabaseError as error:
        code = getattr(error.__cause__, "sqlite_errorname", "")
        if not code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
        return str(error)
    return None if verdict == "ok" else "it is damaged"
