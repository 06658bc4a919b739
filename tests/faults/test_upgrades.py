"""Upgrading a site that the first release made, with that release at hand to go back to."""

import io
import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import psycopg
import pytest

from tests.glorybrick.test_backup import done, refused, rows
from tests.glorybrick.test_frozen_backup import VERSION_1, WAR
from tests.support import CHECKOUT
from tests.support.patching import patch
from tests.support.processes import Installation, free_port, program

FIRST_RELEASE = "4bcfef3"
DEMO = "1 campaign, 5 accounts and 1 photo"
KILL_AT_THE_SECOND_MIGRATION = """
from django.db.migrations.executor import MigrationExecutor
original, applied = MigrationExecutor.apply_migration, []
def apply_migration(executor, *given, **named):
    if "scratch-" not in str(executor.connection.settings_dict["NAME"]):
        if applied:
            os.kill(os.getpid(), signal.SIGKILL)
        applied.append(True)
    return original(executor, *given, **named)
MigrationExecutor.apply_migration = apply_migration
"""


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    """Its source, from the project's own history."""
    command = [program("git"), "archive", "--format=zip", FIRST_RELEASE]
    packed = subprocess.run(command, cwd=CHECKOUT, capture_output=True)
    if packed.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"commit {FIRST_RELEASE} is not in this checkout"
        )
    folder = tmp_path_factory.mktemp("first-release")
    with zipfile.ZipFile(io.BytesIO(packed.stdout)) as source:
        source.extractall(folder)
    # It lists the network's addresses with a package that we no longer install. No test here asks it to.
    (folder / "ifaddr.py").touch()
    return folder


@pytest.fixture
def old(first_release, installation):
    """The first release's command, on the data folder of `installation`."""
    release = Installation(installation.folder)
    release.environment["PYTHONPATH"] = str(first_release)
    return release


def migrations(site):
    if url := site.environment.get("DATABASE_URL"):
        database = psycopg.connect(url)
    else:
        database = sqlite3.connect(site.data / "glorybrick.sqlite3")
    with closing(database):
        return set(database.execute("SELECT app, name FROM django_migrations").fetchall())


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_an_upgrade_that_is_killed_half_way_can_be_finished_or_taken_back(
    installation, old, database, request
):
    site = installation
    if database == "postgresql":
        url = request.getfixturevalue("postgres_server").url
        site.environment["DATABASE_URL"] = old.environment["DATABASE_URL"] = url
    done(old, "restore", VERSION_1)
    token, released = old.token("gm"), migrations(site)
    done(old, "backup", nightly := site.folder / "nightly.glorybrick")
    saved = rows(nightly)

    # Neither a backup nor a refused restore upgrades the site.
    assert DEMO in done(site, "backup", nightly)
    assert "--overwrite" in refused(site, "restore", nightly)
    assert migrations(site) == released and rows(nightly) == saved

    patch(site, KILL_AT_THE_SECOND_MIGRATION)
    assert site.run("serve", "--port", str(free_port())).returncode == -signal.SIGKILL
    half_way = migrations(site)
    assert len(half_way - released) == 1
    [backup] = site.data.glob("*.glorybrick")
    assert rows(backup) == saved
    old.environment.pop("DATABASE_URL", None)
    assert DEMO in done(old, "restore", backup, "--data", site.folder / "back")

    patch(site)
    server = site.serve()
    assert str(backup) in server.output and migrations(site) > half_way
    assert list(site.data.glob("*.glorybrick")) == [backup] and rows(backup) == saved
    assert server.api(token, f"{WAR}commands/undo/", {"to": 1})[0] == 200


def test_an_upgrade_needs_its_backup_explains_a_failure_and_makes_old_files_private(installation, old):
    site = installation
    site.data.mkdir()
    done(old, "restore", VERSION_1)
    shutil.copy(VERSION_1, site.data / "replaced-2026-01-01-120000-1.glorybrick")
    (site.data / "my notes").touch()
    for path in site.data.iterdir():
        path.chmod(0o644)
    released = migrations(site)

    patch(site, "def full(_): raise OSError(28, 'No space left on device')\nos.fsync = full")
    assert "nothing was changed: No space" in refused(site, "adduser", "ada", "--token")
    assert migrations(site) == released and not [*site.data.glob("scratch-*"), *site.data.glob(".*")]

    fail = "def fail(*_, **__): raise django.db.OperationalError('it broke')"
    patch(site, f"import django.db, glorybrick.cli.startup as startup\n{fail}\nstartup.call_command = fail")
    advice = refused(site, "adduser", "ada", "--token").split("run: glorybrick ")[1]
    patch(site)
    assert DEMO in done(site, *shlex.split(advice))

    assert site.serve().fetch("/healthz")[0] == 200
    assert (site.data / "glorybrick.sqlite3-wal").exists()
    assert [path.name for path in site.data.rglob("*") if path.stat().st_mode & 0o077] == ["my notes"]
