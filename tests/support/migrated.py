"""An empty, migrated SQLite database that is kept between runs, since migrating takes seconds."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from filelock import FileLock

CHECKOUT = Path(__file__).resolve().parents[2]


def copy_migrated(target, afresh=False):
    digest = hashlib.sha256(sqlite3.sqlite_version.encode())
    # The pinned packages bring migrations of their own.
    for path in [CHECKOUT / "constraints.txt", *sorted(CHECKOUT.glob("*/migrations/*.py"))]:
        digest.update(path.name.encode() + path.read_bytes())
    folder = Path(tempfile.gettempdir()) / f"glorybrick-migrated-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    kept = folder / f"{digest.hexdigest()[:20]}.sqlite3"
    with FileLock(kept.with_suffix(".lock")):
        if afresh or not kept.exists():
            migrate(kept)
        return shutil.copyfile(kept, target)


def migrate(kept):
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        command = [sys.executable, "-c", "from glorybrick.cli.startup import open_site; open_site()"]
        subprocess.run(command, env={**os.environ, "GLORYBRICK_DATA": scratch}, cwd=CHECKOUT, check=True)
        made = Path(scratch, "glorybrick.sqlite3")
        with closing(sqlite3.connect(made)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        made.replace(kept)  # renamed into place, so that a run which is killed leaves no half file
