"""Throw-away sites on either database, each with a fresh copy of a campaign that is built only once."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from tests.support.processes import Installation, postgres_program, running_postgres

SQLITE, POSTGRESQL = "SQLite", "PostgreSQL"
DATABASE, DUMP = "glorybrick.sqlite3", "postgresql.dump"


def say(news: str) -> None:
    """Standard output is for the tables alone."""
    print(news, file=sys.stderr, flush=True)


def inside(site: Installation, job: str, *arguments: object) -> Any:
    """What a function of `benchmarks.jobs` returns, in a new process with the site's settings."""
    command = [sys.executable, "-m", "benchmarks.inside", job, json.dumps(arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE, env=site.environment, cwd=site.folder, check=True)
    return json.loads(done.stdout.splitlines()[-1])


class Sites(ExitStack):
    """`kept` has a folder for each number of battles. Only copies are migrated and measured."""

    def __init__(self, kept: Path) -> None:
        super().__init__()
        self.kept = kept

    @cached_property
    def postgres(self) -> str:
        return str(self.enter_context(running_postgres(as_installed=True)).url)

    @contextmanager
    def empty(self, database: str) -> Iterator[Installation]:
        with TemporaryDirectory(prefix="glorybrick-benchmark-") as folder, ExitStack() as ending:
            site = Installation(Path(folder))
            site.data.mkdir()
            if database == POSTGRESQL:
                name = Path(folder).name
                execute(self.postgres, f'CREATE DATABASE "{name}"')
                ending.callback(execute, self.postgres, f'DROP DATABASE "{name}" WITH (FORCE)')
                site.environment["DATABASE_URL"] = f"{self.postgres.rpartition('/')[0]}/{name}"
            try:
                yield site
            finally:
                for process in site.started:
                    process.kill()

    @contextmanager
    def after(self, battles: int, database: str = SQLITE) -> Iterator[Installation]:
        with self.empty(database) as site:
            if database == SQLITE:
                shutil.copy(self.built(battles), site.data)
            else:
                url = site.environment["DATABASE_URL"]
                restore = [postgres_program("pg_restore"), "--jobs=2", "--dbname", url, self.dumped(battles)]
                subprocess.run(restore, check=True)
                # What autovacuum would have done by now, on a real site.
                execute(url, "VACUUM ANALYZE")
            yield site

    def built(self, battles: int) -> Path:
        path = self.kept / str(battles) / DATABASE
        if not path.exists():
            say(f"Playing {battles:,} battles...")
            with self.empty(SQLITE) as site, whole(path) as draft:
                inside(site, "build", battles, str(draft))
        return path

    def dumped(self, battles: int) -> Path:
        built = self.built(battles)
        path = built.with_name(DUMP)
        if not path.exists():
            say(f"Moving {battles:,} battles to PostgreSQL...")
            with self.empty(POSTGRESQL) as site, whole(path) as draft:
                inside(site, "take_rows", str(shutil.copy(built, site.folder)))
                dump = [postgres_program("pg_dump"), "--format=custom", "--compress=1", "--file", draft]
                subprocess.run([*dump, site.environment["DATABASE_URL"]], check=True)
        return path


def execute(url: str, statement: str) -> None:
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(statement)


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A file that was left half written must not be taken for a kept one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    yield draft
    draft.replace(path)
