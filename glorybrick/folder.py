"""The data folder, which holds the database and the secret key."""

import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path

# The folder may hold its owner's other files too, and those are not ours to change.
OUR_FILES = (
    "glorybrick.sqlite3*",
    "secret-key*",
    "demo.json",
    "demo.lock",
    "migrate.lock",
    "in-use-*.lock",
    "replaced-????-??-??-*",
    "replaced-????-??-??-*/*",
)


def data_folder() -> Path:
    chosen = os.environ.get("GLORYBRICK_DATA")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("glorybrick", appauthor=False)


def open_folder(folder: Path) -> Path:
    """Make the folder if it is new, for its owner's eyes only."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def make_private(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # it has just gone, or it is another user's
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def our_files(folder: Path) -> list[Path]:
    return [path for pattern in OUR_FILES for path in folder.glob(pattern)]


def lock(path: Path, patience: float = -1) -> BaseFileLock:
    """A lock between processes. Taking it waits `patience` seconds, or else for ever."""
    return FileLock(path, timeout=patience, mode=0o600)


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can read, whole or not at all."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Two processes that start together get the same one."""
    path = folder / "secret-key"
    with lock(folder / "secret-key.lock"):
        if not path.exists() or not path.read_text(encoding="utf-8").strip():
            write_private(path, secrets.token_urlsafe(50) + "\n")
        return path.read_text(encoding="utf-8").strip()
