"""Empty, migrated databases that are kept between runs, since migrating takes seconds."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from tests.support import CHECKOUT


def copy_migrated(target, afresh=False):
    """Make a SQLite file."""
    with kept_file(sqlite3.sqlite_version, ".sqlite3") as kept:
        if afresh or not kept.exists():
            with migrated_folder(kept.parent) as folder:
                made = folder / "glorybrick.sqlite3"
                with closing(sqlite3.connect(made)) as database:
                    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                made.replace(kept)  # renamed into place, so that a run which is killed leaves no half file
        return shutil.copyfile(kept, target)


def load_migrated(url, programs, afresh=False):
    """Fill an empty PostgreSQL database. `programs` is the folder of the server's own."""
    with kept_file(str(programs), ".sql") as kept:
        if afresh or not kept.exists():
            with migrated_folder(kept.parent, DATABASE_URL=url) as folder:
                subprocess.run([programs / "pg_dump", "--file", made := folder / "dump.sql", url], check=True)
                made.replace(kept)
        else:
            options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file", kept]
            subprocess.run([programs / "psql", *options, url], stdout=subprocess.DEVNULL, check=True)


@contextmanager
def kept_file(version, suffix):
    """The place of the database that today's migrations make, locked against other runs."""
    digest = hashlib.sha256(version.encode())
    # The pinned packages bring migrations of their own.
    for path in [CHECKOUT / "constraints.txt", *sorted(CHECKOUT.glob("*/migrations/*.py"))]:
        digest.update(path.name.encode() + path.read_bytes())
    folder = Path(tempfile.gettempdir()) / f"glorybrick-migrated-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    kept = folder / f"{digest.hexdigest()[:20]}{suffix}"
    with FileLock(kept.with_suffix(".lock")):
        yield kept


@contextmanager
def migrated_folder(parent, **environment):
    """A data folder in which the real command has opened a new site."""
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        command = [sys.executable, "-c", "from glorybrick.cli.startup import open_site; open_site()"]
        environment = {**os.environ, **environment, "GLORYBRICK_DATA": folder}
        subprocess.run(command, env=environment, cwd=CHECKOUT, check=True)
        yield Path(folder)
