"""The backup that is made before an upgrade migrates the database, for the old release to restore."""

import json
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from glorybrick.backup.rows import holds_data
from glorybrick.backup.saving import save
from glorybrick.backup.workspace import workspace
from glorybrick.folder import write_private

UNDER_WAY = "upgrade-under-way.json"
BACKUPS = "before-upgrade-*.glorybrick"
KEPT = 3


def begin_upgrade() -> Path | None:
    """Back up before an upgrade. Returns the backup, or None if the site has no data to lose."""
    if not holds_data():
        return None
    folder: Path = settings.DATA_DIR
    loader = MigrationLoader(connection)
    start, goal = (sorted(map(".".join, keys)) for keys in (loader.applied_migrations, loader.graph.nodes))
    note = folder / UNDER_WAY
    if note.exists():
        earlier = json.loads(note.read_text(encoding="utf-8"))
        path: Path = folder / earlier["backup"]
        # That upgrade was cut short, and the old release could not restore a backup of what it left.
        if earlier["goal"] == goal and earlier["start"] != start and path.exists():
            return path
    path = folder / BACKUPS.replace("*", f"{timezone.localtime():%Y-%m-%d-%H%M%S}")
    with workspace(folder) as scratch:
        save(path, scratch)
    write_private(note, json.dumps({"backup": path.name, "start": start, "goal": goal}))
    return path


def finish_upgrade(backup: Path) -> None:
    backup.with_name(UNDER_WAY).unlink(missing_ok=True)
    for path in sorted(set(backup.parent.glob(BACKUPS)) - {backup}, reverse=True)[KEPT - 1 :]:
        path.unlink()
