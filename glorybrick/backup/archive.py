"""The backup file: a zip of a manifest and a SQLite database."""

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import filetype

from glorybrick import __version__
from glorybrick.backup import BackupDamaged, BackupRefused

VERSION = 1
MANIFEST = "glorybrick-backup.json"
DATABASE = "database.sqlite3"
MANIFEST_LIMIT = 64 * 1024
ZIP_HEADER_LENGTH = 30


@dataclass(frozen=True)
class Manifest:
    made_at: datetime
    fingerprint: Any  # of the database
    vendor: str  # the kind of database that the site ran on; the first release left it out
    contents: str  # a daily backup's `rows.digest`


def is_backup(path: Path) -> bool:
    """Whether a file is a backup.

    Judged by the name of the first member, so that a truncated backup is still known for one.
    """
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(ZIP_HEADER_LENGTH + len(MANIFEST))
    return filetype.guess_extension(start) == "zip" and start[ZIP_HEADER_LENGTH:] == MANIFEST.encode()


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


def pack(database: Path, path: Path, draft: Path | None = None, vendor: str = "", contents: str = "") -> None:
    """Write the backup whole or not at all, for its owner's eyes only. Until it is whole it is `draft`."""
    manifest = {
        "version": VERSION,
        "release": __version__,
        "made_at": datetime.now(UTC).isoformat(),
        "vendor": vendor,
        "contents": contents,
        "files": {DATABASE: fingerprint(database)},
    }
    draft = draft or path.with_name(f".{path.name}.draft")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        with draft.open("r+b") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
                archive.write(database, DATABASE)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def unpack(path: Path, database: Path) -> Manifest:
    """Write the backup's database out and check it."""
    with opened(path) as archive:
        manifest = read_manifest(archive)
        with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    if fingerprint(database) != manifest.fingerprint:
        raise BackupDamaged(f"{path} is damaged: its database does not match its checksum.")
    return manifest


def manifest_of(path: Path) -> Manifest:
    with opened(path) as archive:
        return read_manifest(archive)


@contextmanager
def opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except (BadZipFile, EOFError, zlib.error, RuntimeError) as error:
        raise BackupDamaged(f"{path} is damaged or was cut short. Try another copy of it.") from error
    except (KeyError, TypeError, ValueError) as error:
        raise BackupDamaged(f"{path} is damaged: its manifest or its database is not readable.") from error


def read_manifest(archive: ZipFile) -> Manifest:
    # Bytes lost from the middle of a zip put its first member before the start of the file.
    if archive.getinfo(MANIFEST).header_offset != 0:
        raise BadZipFile
    with archive.open(MANIFEST) as file:
        fields = json.loads(file.read(MANIFEST_LIMIT))
    if fields["version"] > VERSION:
        raise BackupRefused(f"{archive.filename} was made by a newer Glorybrick. Upgrade this one to use it.")
    made_at = datetime.fromisoformat(fields["made_at"]).astimezone(UTC)
    return Manifest(made_at, fields["files"][DATABASE], fields.get("vendor", ""), fields.get("contents", ""))
