"""The backup file: a zip of a manifest and a SQLite database."""

import hashlib
import json
import os
import shutil
import tempfile
import zlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from glorybrick import __version__
from glorybrick.backup import BackupRefused

VERSION = 1
MANIFEST = "glorybrick-backup.json"
DATABASE = "database.sqlite3"
MANIFEST_LIMIT = 64 * 1024
ZIP_HEADER_LENGTH = 30


def is_backup(path: Path) -> bool:
    """Judged by the name of the first member, so that a truncated backup is still known for one."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(ZIP_HEADER_LENGTH + len(MANIFEST))
    return start.startswith(b"PK\x03\x04") and start[ZIP_HEADER_LENGTH:] == MANIFEST.encode()


def check_destination(path: Path) -> None:
    if path.is_dir():
        raise BackupRefused(f"{path} is a folder. Name a file, such as {path / 'club.glorybrick'}.")
    if not path.parent.is_dir():
        raise BackupRefused(f"There is no folder {path.parent}.")
    if path.exists() and not is_backup(path):
        raise BackupRefused(f"{path} exists and is not a Glorybrick backup. Choose another name.")


def check_source(path: Path) -> None:
    if path.is_dir():
        raise BackupRefused(f"{path} is a folder, not a backup file.")
    if not path.exists():
        raise BackupRefused(f"There is no file {path}.")
    if not is_backup(path):
        raise BackupRefused(f"{path} is not a Glorybrick backup. One is made by `glorybrick backup`.")


def fingerprint(path: Path) -> dict[str, int | str]:
    with path.open("rb") as file:
        return {"bytes": path.stat().st_size, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def pack(database: Path, path: Path) -> None:
    """Write the backup whole or not at all, for its owner's eyes only."""
    manifest = {
        "version": VERSION,
        "release": __version__,
        "made_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "files": {DATABASE: fingerprint(database)},
    }
    descriptor, name = tempfile.mkstemp(prefix=".glorybrick-", suffix=".draft", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
                archive.write(database, DATABASE)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def unpack(path: Path, database: Path) -> datetime:
    """Write the backup's database out and check it. Returns when the backup was made."""
    try:
        with ZipFile(path) as archive:
            manifest = read_manifest(archive)
            if manifest["version"] > VERSION:
                raise BackupRefused(f"{path} was made by a newer Glorybrick. Upgrade this one to restore it.")
            made_at = datetime.fromisoformat(manifest["made_at"])
            expected = manifest["files"][DATABASE]
            with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except (BadZipFile, EOFError, zlib.error, RuntimeError) as error:
        raise BackupRefused(f"{path} is damaged or was cut short. Try another copy of it.") from error
    except (KeyError, TypeError, ValueError) as error:
        raise BackupRefused(f"{path} is damaged: its manifest or its database is not readable.") from error
    if fingerprint(database) != expected:
        raise BackupRefused(f"{path} is damaged: its database does not match its checksum.")
    return made_at


def read_manifest(archive: ZipFile) -> Any:
    # Bytes lost from the middle of a zip put its first member before the start of the file.
    if archive.getinfo(MANIFEST).header_offset != 0:
        raise BadZipFile
    with archive.open(MANIFEST) as file:
        return json.loads(file.read(MANIFEST_LIMIT))
