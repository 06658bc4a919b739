"""With TEST_POSTGRESQL set, each test process keeps its test database in a PostgreSQL of its own."""

import pytest
from django.db import connection

from tests.programs import running_postgres

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}


def pytest_configure(config):
    config.addinivalue_line("markers", "database: uses the test database (set by itself)")


def pytest_report_header():
    return f"test database: {connection.display_name}"


def pytest_itemcollected(item):
    """`-m database` leaves out the tests that would run just the same on either database."""
    if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
        item.add_marker("database")


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django asks for this just before it makes the test database."""
    if connection.vendor != "postgresql":
        yield
        return
    with running_postgres() as postgres:
        connection.settings_dict["PORT"] = postgres.port
        yield
