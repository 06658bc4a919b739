"""Set-ups that many tests share are played once, and their rows copied for the tests that follow."""

import inspect
import re
import time
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection

from ledger import gateway

INSERT = re.compile(r'\s*INSERT(?: OR \w+)? INTO "(\w+)"')
# Rows hold the time at which they were made, so a copy is not used for long.
FRESH_SECONDS = 30
# With one of these, a test may have changed how a play goes.
MEDDLING = {"monkeypatch", "settings"}
# A fixture meddles alike for every test, but a test's own lines may do anything.
ANYTHING = object()


@dataclass
class Copy:
    made_at: float
    statements: list
    returned: object


copies = {}
meddlers = []  # the running test's fixtures that took one of those so far, and then the test itself if it did


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    meddlers.clear()


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    if MEDDLING & set(fixturedef.argnames):
        meddlers.append((fixturedef, repr(getattr(request, "param", None))))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    if MEDDLING & set(inspect.signature(item.function).parameters):
        meddlers.append(ANYTHING)


def copied(play):
    """Decorates a function or fixture that only fills an empty database, and returns rows or a `War`."""

    @wraps(play)
    def play_or_copy(*given, **named):
        if ANYTHING in meddlers or not connection.in_atomic_block or User.objects.exists():
            return play(*given, **named)
        key = play, repr((given, named)), tuple(meddlers)
        if (copy := copies.get(key)) and time.monotonic() - copy.made_at < FRESH_SECONDS:
            restore(copy)
        else:
            copy = copies[key] = copy_of(lambda: play(*given, **named))
        return deepcopy(copy.returned)

    return play_or_copy


def copy_of(play):
    tables = set()

    def note(execute, sql, params, many, context):
        tables.update(INSERT.findall(sql))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        returned = play()
    statements = []
    with connection.cursor() as cursor:
        for table in sorted(tables):
            cursor.execute(f'SELECT * FROM "{table}"')
            blanks = ", ".join(["%s"] * len(cursor.description))
            statements.append((f'INSERT INTO "{table}" VALUES ({blanks})', cursor.fetchall()))
    # On PostgreSQL, a row that brings its own id does not move its table's sequence.
    filled = [model for model in apps.get_models(include_auto_created=True) if model._meta.db_table in tables]
    statements += [(sql, [()]) for sql in connection.ops.sequence_reset_sql(no_style(), filled)]
    return Copy(time.monotonic(), statements, returned)


def restore(copy):
    token = gateway.writing.set(True)
    with connection.cursor() as cursor:
        for sql, rows in copy.statements:
            cursor.executemany(sql, rows)
    gateway.writing.reset(token)
