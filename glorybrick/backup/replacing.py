"""The rule that a backup replaces only an earlier one of the same site.

A site is known by its accounts and its history, since rows are only ever added to either. That needs no
mark in the database, so it holds for the backups and databases of every release.
"""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.utils import timezone

from glorybrick.backup import BackupDamaged, BackupRefused, archive, snapshot
from glorybrick.folder import write_private

RESTORES = "restores.json"
Mark = tuple[int, datetime] | None  # a row's id, and when it was made


@dataclass(frozen=True)
class Marks:
    first_account: Mark
    last_account: Mark
    last_entry: Mark


def marks(alias: str) -> Marks:
    from django.contrib.auth.models import User

    from ledger.models import Entry

    accounts = User.objects.using(alias).order_by("pk").values_list("pk", "date_joined")
    entries = Entry.objects.using(alias).order_by("pk").values_list("pk", "at")
    return Marks(accounts.first(), accounts.last(), entries.last())


def check_replaceable(path: Path, database: Path) -> None:
    """Refuse unless the site follows from the backup at `path`, which is unpacked into `database`."""
    from django.contrib.auth.models import User

    from ledger.models import Entry

    try:
        manifest = archive.unpack(path, database)
        snapshot.check_sound(database)
        with snapshot.opened(database) as alias:
            saved = marks(alias)
    except (BackupDamaged, sqlite3.DatabaseError, DatabaseError):
        return  # it could never be restored

    def has_account(mark: Mark) -> bool:
        return mark is None or User.objects.filter(pk=mark[0], date_joined=mark[1]).exists()

    def has_entry(mark: Mark) -> bool:
        return mark is None or Entry.objects.filter(pk=mark[0], at=mark[1]).exists()

    advice = "Check --data and DATABASE_URL, or choose another name."
    if not has_account(saved.first_account):
        raise BackupRefused(f"{path} is a backup of another site, so it was kept. {advice}")
    restores = restores_of_this_database()
    if not (has_account(saved.last_account) and has_entry(saved.last_entry)) or was_given_up(
        manifest.made_at, restores
    ):
        raise BackupRefused(f"{path} holds later changes than this site does, so it was kept. {advice}")
    # A story or an army leaves no mark, so the database that a site has left can look as new as its backup.
    if manifest.vendor not in ("", connection.vendor) and saved == marks(DEFAULT_DB_ALIAS):
        moved_here = any(as_of >= manifest.made_at for _, as_of in restores)
        if not moved_here:
            raise BackupRefused(
                f"{path} was made from another database than this {connection.display_name} one, "
                f"and may hold later changes, so it was kept. {advice}"
            )


def was_given_up(moment: datetime, restores: list[tuple[datetime, datetime]]) -> bool:
    """Whether a restore took the site back to before `moment`, and no later one took that back."""
    reached = timezone.now()
    for at, as_of in reversed(restores):
        if at <= reached:
            if as_of < moment < at:
                return True
            reached = as_of
    return False


def restores_of_this_database() -> list[tuple[datetime, datetime]]:
    """When each was done, and when its backup was made. Oldest first."""
    return [
        (datetime.fromisoformat(note["at"]), datetime.fromisoformat(note["as_of"]))
        for note in restore_notes()
        if note["vendor"] == connection.vendor
    ]


def restore_notes() -> list[dict[str, str]]:
    path = settings.DATA_DIR / RESTORES
    return list(json.loads(path.read_text(encoding="utf-8"))) if path.exists() else []


def note_restore(as_of: datetime) -> None:
    note = {"vendor": connection.vendor, "at": timezone.now().isoformat(), "as_of": as_of.isoformat()}
    write_private(settings.DATA_DIR / RESTORES, json.dumps([*restore_notes(), note], indent=2))
