"""Each test process's database: a copy of a migrated SQLite file, or with TEST_POSTGRESQL a server of its own."""

import hashlib
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

import django
import pytest
from django.apps import apps
from django.db import connection
from filelock import FileLock

from tests.support.processes import running_postgres

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}


def pytest_configure(config):
    config.addinivalue_line("markers", "database: uses the test database (set by itself)")


def pytest_report_header():
    return f"test database: {connection.display_name}"


def pytest_itemcollected(item):
    """`-m database` leaves out the tests that would run just the same on either database."""
    if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
        item.add_marker("database")


def migrated_file():
    """Where the database that today's migrations make is kept, for every checkout of this user."""
    digest = hashlib.sha256(f"{django.__version__} {sqlite3.sqlite_version}".encode())
    for app in apps.get_app_configs():
        for migration in sorted(Path(app.path).glob("migrations/*.py")):
            digest.update(f"{app.label}/{migration.name}".encode() + migration.read_bytes())
    folder = Path(tempfile.gettempdir()) / f"glorybrick-migrated-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{digest.hexdigest()[:20]}.sqlite3"


def migrate():
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker, django_db_createdb):
    """Replaces pytest-django's fixture, which would migrate afresh in every run. `--create-db` still does."""
    if connection.vendor == "postgresql":
        with running_postgres() as postgres:
            connection.settings_dict["PORT"] = postgres.port
            with django_db_blocker.unblock():
                migrate()
            yield
        return
    kept, own = migrated_file(), connection.settings_dict["TEST"]["NAME"]
    with FileLock(kept.with_suffix(".lock")), django_db_blocker.unblock():
        if kept.exists() and not django_db_createdb:
            connection.close()
            connection.settings_dict["NAME"] = shutil.copyfile(kept, own)
        else:
            migrate()
            connection.close()  # which empties the write-ahead log into the file
            # Renamed into place, so that a run which is killed leaves no half file.
            shutil.copyfile(own, kept.with_suffix(".part")).replace(kept)
    yield
