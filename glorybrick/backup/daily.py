"""The daily backups that `serve` and `worker` make, and the choice of which to keep."""

import hashlib
import logging
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from threading import Thread

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from filelock import Timeout

from glorybrick.backup import BackupDamaged, BackupRefused, archive, rows, snapshot
from glorybrick.backup.replacing import marks
from glorybrick.backup.saving import save
from glorybrick.backup.workspace import workspace
from glorybrick.folder import write_private

logger = logging.getLogger(__name__)

RECENT, WEEKS, MONTHS = 5, 3, 3
STAMP = "%Y-%m-%d-%H%M%S"
FAILURE = "backup-failure.txt"
# Seconds. A laptop may be on for one evening a week, so the first look comes soon after the start.
FIRST_LOOK, BETWEEN_LOOKS = 5, 30 * 60


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    path: Path
    bytes: int


def start_daily_backups() -> None:
    Thread(target=keep_backing_up, name="backups", daemon=True).start()


def keep_backing_up() -> None:
    time.sleep(FIRST_LOOK)
    while True:
        back_up_if_due()
        connection.close()
        time.sleep(BETWEEN_LOOKS)


def back_up_if_due() -> None:
    """Back up once a day, if anything has changed. A failure is logged, and kept for `last_failure`."""
    note = settings.DATA_DIR / FAILURE
    try:
        with workspace(settings.DATA_DIR, patience=0) as scratch:
            kept = kept_backups()
            if rows.holds_data() and not (kept and timezone.now() - kept[0].made_at < timedelta(days=1)):
                back_up_changes(kept, scratch)
        note.unlink(missing_ok=True)
    except Timeout:
        pass  # another process is at it
    except Exception as error:
        cause = " ".join(str(error).split()).rstrip(".")
        logger.error("The daily backup failed: %s.", cause)
        with suppress(OSError):
            write_private(note, cause)


def last_failure() -> str:
    try:
        return str((settings.DATA_DIR / FAILURE).read_text(encoding="utf-8"))
    except FileNotFoundError:
        return ""


def back_up_changes(kept: list[Backup], scratch: Path) -> None:
    contents = rows.digest()
    with suppress(BackupDamaged):
        if kept and archive.manifest_of(kept[0].path).contents == contents:
            return
    # Not its parents: they may be where a disk is plugged in.
    settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
    make_room(kept[1:])
    save(settings.BACKUP_DIR / f"{timezone.localtime():{STAMP}}-{site_tag()}.glorybrick", scratch, contents)
    kept = kept_backups()
    for backup in set(kept) - worth_keeping(kept):
        backup.path.unlink()


def site_tag() -> str:
    """Sites may share a folder, and a site may leave a database behind. Neither deletes the other's backups."""
    account = marks(DEFAULT_DB_ALIAS).first_account
    site = f"{connection.vendor} {account and account[1].timestamp()}"
    return hashlib.sha256(site.encode()).hexdigest()[:6]


def kept_backups() -> list[Backup]:
    """This site's, newest first, but for any that a wrong clock dated in the future."""
    ending, found = f"-{site_tag()}.glorybrick", []
    for path in settings.BACKUP_DIR.glob(f"*{ending}"):
        with suppress(ValueError, FileNotFoundError):
            made_at = timezone.make_aware(datetime.strptime(path.name.removesuffix(ending), STAMP))
            found.append(Backup(made_at, path, path.stat().st_size))
    return sorted((backup for backup in found if backup.made_at <= timezone.now()), reverse=True)


def worth_keeping(backups: list[Backup]) -> set[Backup]:
    """The latest few; and of the rest, the last of each of the latest few weeks, and then months."""
    chosen = backups[:RECENT]
    for period, most in (("%G-%V", WEEKS), ("%Y-%m", MONTHS)):
        lasts: dict[str, Backup] = {}
        for backup in backups:
            lasts.setdefault(backup.made_at.strftime(period), backup)
        chosen += [backup for backup in lasts.values() if backup.made_at < chosen[-1].made_at][:most]
    return set(chosen)


def make_room(older: list[Backup]) -> None:
    """Delete the oldest backups until a new one leaves room for play. If it never would, delete none."""
    size, data, backups = snapshot.size(), settings.DATA_DIR, settings.BACKUP_DIR
    # The scratch copy is in the data folder, and its packed form is no larger.
    copies = 2 if data.stat().st_dev == backups.stat().st_dev else 1

    def lacking(folder: Path) -> int:
        return int(size * copies + 2 * settings.DISK_RESERVE - shutil.disk_usage(folder).free)

    spare = sum(backup.bytes for backup in older)
    for folder, freed in ((backups, spare), (data, spare if copies == 2 else 0)):
        if (short := lacking(folder) - freed) > 0:
            raise BackupRefused(f"The disk that holds {folder} needs {filesizeformat(short)} more room.")
    while older and lacking(backups) > 0:
        older.pop().path.unlink()
