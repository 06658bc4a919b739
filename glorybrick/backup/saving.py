"""Making a backup of the site. It changes nothing in the site's database."""

from pathlib import Path

from django.db import connection

from glorybrick.backup import archive, snapshot
from glorybrick.backup.replacing import check_replaceable
from glorybrick.backup.workspace import draft_beside


def save(path: Path, scratch: Path, contents: str = "") -> None:
    """Write a backup. `scratch` is a `workspace`. `contents` is the site's `rows.digest`, if it is known."""
    database = scratch / f"{archive.DATABASE}-site"
    if path.exists():
        check_replaceable(path, database)
        database.unlink(missing_ok=True)
    snapshot.take(database)
    archive.pack(database, path, draft_beside(path, scratch), vendor=connection.vendor, contents=contents)
    database.unlink()
