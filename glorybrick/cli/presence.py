"""Which commands are using a data folder. Call these only while holding its `migrate.lock`.

Each command holds a lock of its own, which the system releases however the command ends.
"""

from functools import cache
from pathlib import Path
from secrets import token_hex

from filelock import BaseFileLock, FileLock, Timeout


@cache  # which also keeps the lock alive
def mark_in_use(folder: Path) -> BaseFileLock:
    is_in_use(folder)
    lock = FileLock(folder / f"in-use-{token_hex(6)}.lock")
    lock.acquire()
    return lock


def is_in_use(folder: Path) -> bool:
    """Also clears away the locks of commands that have ended."""
    held = False
    for path in folder.glob("in-use-*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
            path.unlink(missing_ok=True)
        except (Timeout, PermissionError):
            held = True
    return held
