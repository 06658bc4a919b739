"""The scratch folder in which a backup or a restore works. A data folder has one at a time."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import Timeout

from glorybrick.folder import lock

LOCK = "backup.lock"
DRAFT_NOTE = "draft-path"
DRAFTS = ".glorybrick-*.draft"


@contextmanager
def workspace(folder: Path, patience: float = -1) -> Iterator[Path]:
    """A scratch folder. Waits for any other to end, for `patience` seconds or else for ever."""
    with lock(folder / LOCK, patience):
        clear(folder)
        try:
            yield Path(mkdtemp(prefix="scratch-", dir=folder))
        finally:
            clear(folder)


def draft_beside(path: Path, scratch: Path) -> Path:
    """A name for a half-written file outside the workspace, which is cleared away with it."""
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(6)))
    (scratch / DRAFT_NOTE).write_bytes(os.fsencode(draft))
    return draft


def clear_abandoned(folder: Path) -> None:
    """Delete what a killed backup or restore left."""
    with suppress(Timeout), lock(folder / LOCK, 0):
        clear(folder)


def clear(folder: Path) -> None:
    # The data folder may be one that its owner uses for other things, so the name must be just like ours.
    for scratch in folder.glob("scratch-????????"):
        with suppress(OSError):
            draft = Path(os.fsdecode((scratch / DRAFT_NOTE).read_bytes()))
            if draft.match(DRAFTS):
                draft.unlink()
        with suppress(OSError):
            if all(file.name.startswith(("database.sqlite3", DRAFT_NOTE)) for file in scratch.iterdir()):
                shutil.rmtree(scratch)
    for draft in folder.glob(DRAFTS):
        draft.unlink(missing_ok=True)
