"""Each test process's database: a migrated SQLite file, or with TEST_POSTGRESQL a server of its own."""

import pytest
from django.db import connection

from tests.support.migrated import copy_migrated
from tests.support.processes import running_postgres

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}


def pytest_configure(config):
    config.addinivalue_line("markers", "database: uses the test database (set by itself)")
    config.addinivalue_line("markers", "walk: checks pages' wiring, which is the same on either database")


def pytest_report_header():
    return f"test database: {connection.display_name}"


def pytest_itemcollected(item):
    """`-m database` leaves out the tests that would run just the same on either database."""
    if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
        item.add_marker("database")


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_createdb):
    """Replaces pytest-django's fixture, which would migrate afresh in every run. `--create-db` still does."""
    if connection.vendor == "postgresql":
        with running_postgres() as postgres:
            postgres.migrate(django_db_createdb)
            connection.settings_dict["PORT"] = postgres.port
            yield
        return
    connection.close()
    connection.settings_dict["NAME"] = copy_migrated(
        connection.settings_dict["TEST"]["NAME"], django_db_createdb
    )
    yield
