"""The data folder's lock: which commands are using it. Call these only while holding its `migrate.lock`.

Each command holds a lock of its own, which the system releases however the command ends.
"""

from functools import cache
from pathlib import Path
from secrets import token_hex

from django.conf import settings
from filelock import BaseFileLock, Timeout

from glorybrick.folder import lock


@cache  # which also keeps the lock alive
def mark_in_use(folder: Path) -> BaseFileLock:
    if not is_in_use(folder):
        # What a killed server was being sent.
        for path in Path(settings.FILE_UPLOAD_TEMP_DIR).glob("tmp*.upload*"):
            path.unlink()
    mark = lock(folder / f"in-use-{token_hex(6)}.lock")
    mark.acquire()
    return mark


def is_in_use(folder: Path) -> bool:
    """Also clears away the locks of commands that have ended."""
    held = False
    for path in folder.glob("in-use-*.lock"):
        try:
            with lock(path, 0):
                pass
            path.unlink(missing_ok=True)
        except (Timeout, PermissionError):
            held = True
    return held
