"""Fixtures that many tests share are played once, and their rows copied for the tests that follow."""

import re
import time
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import connection

from ledger import gateway

INSERT = re.compile(r'\s*INSERT(?: OR \w+)? INTO "(\w+)"')
# Rows hold the time at which they were made, so a copy is not used for long.
FRESH_SECONDS = 5


@dataclass
class Copy:
    made_at: float
    inserts: list


copies = {}


def play_or_copy(request, play):
    """Leave the database as `play()` would. Only an empty SQLite database in a transaction takes a copy."""
    # Another fixture may change how the play goes, so only tests with the same fixtures share a copy.
    parameters = request.node.callspec.params if hasattr(request.node, "callspec") else ()
    key = play, frozenset(request.fixturenames).difference(parameters)
    if connection.vendor != "sqlite" or not connection.in_atomic_block or User.objects.exists():
        play()
    elif (copy := copies.get(key)) and time.monotonic() - copy.made_at < FRESH_SECONDS:
        restore(copy)
    else:
        copies[key] = copy_of(play)


def copy_of(play):
    tables = set()

    def note(execute, sql, params, many, context):
        tables.update(INSERT.findall(sql))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        play()
    inserts = []
    with connection.cursor() as cursor:
        for table in tables:
            rows = cursor.execute(f'SELECT * FROM "{table}"').fetchall()
            blanks = ", ".join(["%s"] * len(cursor.description))
            inserts.append((f'INSERT INTO "{table}" VALUES ({blanks})', rows))
    return Copy(time.monotonic(), inserts)


def restore(copy):
    token = gateway.writing.set(True)
    with connection.cursor() as cursor:
        for sql, rows in copy.inserts:
            cursor.executemany(sql, rows)
    gateway.writing.reset(token)
