"""The data folder, which holds the database and the secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("GLORYBRICK_DATA")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("glorybrick", appauthor=False)


def open_folder(folder: Path) -> Path:
    """Make the folder if it is new, for its owner's eyes only."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can read, whole or not at all."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Two processes that start together get the same one."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.read_text(encoding="utf-8").strip():
            write_private(path, secrets.token_urlsafe(50) + "\n")
        return path.read_text(encoding="utf-8").strip()
