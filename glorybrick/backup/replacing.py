"""The rule that a backup replaces only an earlier one of the same site.

A site is known by its accounts, campaigns and history, since none of those is ever deleted. That needs no
mark in the database, so it holds for the backups and databases of every release.
"""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.utils import timezone

from glorybrick.backup import BackupDamaged, BackupRefused, archive, snapshot
from glorybrick.backup.rows import INCIDENTAL
from glorybrick.folder import write_private

RESTORES = "restores.json"
Mark = tuple[int, datetime] | None  # a row's id, and when it was made


@dataclass(frozen=True)
class Marks:
    first_account: Mark
    last_account: Mark
    last_campaign: Mark
    last_entry: Mark


def marks(alias: str) -> Marks:
    from django.contrib.auth.models import User

    from ledger.models import Campaign, Entry, Member

    accounts = User.objects.using(alias).order_by("pk").values_list("pk", "date_joined")
    # A campaign with no member is still being imported, and is deleted if that fails.
    whole = Member.objects.using(alias).values("campaign")
    campaigns = (
        Campaign.objects.using(alias).filter(pk__in=whole).order_by("pk").values_list("pk", "created_at")
    )
    entries = Entry.objects.using(alias).filter(campaign__in=whole).order_by("pk").values_list("pk", "at")
    return Marks(accounts.first(), accounts.last(), campaigns.last(), entries.last())


def ids_used(alias: str) -> dict[str, int]:
    """The highest id that each table has ever given out."""
    with connections[alias].cursor() as cursor:
        cursor.execute(
            "SELECT name, seq FROM sqlite_sequence"
            if connections[alias].vendor == "sqlite"
            else "SELECT regexp_replace(sequencename, '_id_seq$', ''), coalesce(last_value, 0)"
            " FROM pg_sequences WHERE schemaname = current_schema()"
        )
        return dict(cursor.fetchall())


def ids_held(alias: str) -> dict[str, int]:
    """The highest id that each table still holds. Moving to another database forgets those of deleted rows."""
    database, highest = connections[alias], dict[str, int]()
    with database.cursor() as cursor:
        for table in ids_used(alias):
            cursor.execute(f"SELECT coalesce(max(id), 0) FROM {database.ops.quote_name(table)}")
            [highest[table]] = cursor.fetchone()
    return highest


def check_replaceable(path: Path, database: Path) -> None:
    """Refuse unless the site follows from the backup at `path`, which is unpacked into `database`."""
    try:
        manifest = archive.unpack(path, database)
        snapshot.check_sound(database)
        with snapshot.opened(database) as alias:
            saved, saved_ids = marks(alias), ids_held(alias)
    except (BackupDamaged, sqlite3.DatabaseError, DatabaseError):
        return  # it could never be restored

    def refusal(cause: str) -> BackupRefused:
        advice = "Check --data and DATABASE_URL, or choose another name."
        return BackupRefused(f"{path} {cause}, so it was kept. {advice}")

    if not has_row("auth.User", "date_joined", saved.first_account):
        raise refusal("is a backup of another site")
    restores = restores_of_this_database()
    if not has_last_rows(saved) or was_given_up(manifest.made_at, restores):
        raise refusal("holds later changes than this site does")
    if any(as_of >= manifest.made_at for _, as_of in restores):
        return  # the site was restored from it, or from a later one
    if has_used_fewer_ids(saved_ids):
        raise refusal("holds later changes than this site does")
    # Rewriting a story leaves no mark, so the database that a site has left can look as new as its backup.
    if manifest.vendor not in ("", connection.vendor) and saved == marks(DEFAULT_DB_ALIAS):
        raise refusal(f"was made from another database than this {connection.display_name} one")


def has_row(model: str, dated_by: str, mark: Mark) -> bool:
    return mark is None or apps.get_model(model).objects.filter(pk=mark[0], **{dated_by: mark[1]}).exists()


def has_last_rows(saved: Marks) -> bool:
    return (
        has_row("auth.User", "date_joined", saved.last_account)
        and has_row("ledger.Campaign", "created_at", saved.last_campaign)
        and has_row("ledger.Entry", "at", saved.last_entry)
    )


def has_used_fewer_ids(saved: dict[str, int]) -> bool:
    """Whether the site has never given out an id that the backup holds.

    This finds out an old copy of a database, though it lacks only a photo or a skirmish.
    """
    used = ids_used(DEFAULT_DB_ALIAS)
    if connection.vendor == "sqlite" and used["django_migrations"] > saved["django_migrations"]:
        return False  # a migration may have rebuilt a table, which forgets its deleted rows' ids
    return any(used.get(table, 0) < most for table, most in saved.items() if not table.startswith(INCIDENTAL))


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
