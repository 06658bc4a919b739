"""Which tests run again on PostgreSQL: those about the database, and enough others to send it every query.

With `--queries FOLDER`, a run on SQLite notes what each test asks of the database. A run on PostgreSQL
with the same folder then leaves out the tests that ask nothing more than the rest do.
"""

import inspect
import json
import os
import re
from collections import defaultdict
from decimal import Decimal
from functools import cache, lru_cache
from itertools import cycle
from pathlib import Path

import pytest
from django.apps import apps
from django.db import DatabaseError, connection
from django.db.models import QuerySet

# PostgreSQL orders rows and JSON keys, compares text and refuses values in ways of its own.
ALWAYS = (
    "tests/ledger/",
    "tests/faults/",
    "tests/campaign/history/",
    "tests/campaign/imports/test_import.py",
    "tests/campaign/test_games.py::test_a_game_plays_as_written[worked",
    "tests/campaign/test_random_campaigns.py",
    "tests/campaign/test_text_stays_text.py",
    "tests/factions/test_faction_names.py",
    "tests/glorybrick/test_usernames.py",
    "tests/test_copies.py",
)
LARGE = 2**15  # too much for PostgreSQL's smallest integer
INSERT = re.compile(r'INSERT(?: OR \w+)? INTO "(\w+)" \(([^)]*)\)')
UPDATE = re.compile(r'UPDATE "(\w+)" SET ')
# What differs between two runs of one query: the columns that are simply set, and the lengths of lists.
INCIDENTAL = [
    (re.compile(r'(?:(?<=SET )|(?<=, ))"\w+" = (?:%s|NULL)(?:, |(?= WHERE)|$)'), ""),
    (re.compile(r"%s(?:, %s)+"), "%s"),
    (re.compile(r"\(%s\)(?:, \(%s\))+"), "(%s)"),
    (re.compile(r"(WHEN \([^()]*\) THEN (?:%s|NULL) )\1+"), r"\1"),
    (re.compile(r'(SAVEPOINT|LIMIT|OFFSET) ["\w]+'), r"\1"),
]


@lru_cache(4096)
def parts_of(sql):
    """A statement's shape, and the place of each parameter: the column that stores it, or else that shape."""
    shape = sql
    for pattern, instead in INCIDENTAL:
        shape = pattern.sub(instead, shape)
    if insert := INSERT.match(sql):
        return shape, [f"{insert[1]}.{name}" for name in re.findall(r"\w+", insert[2])]
    places = []
    if update := UPDATE.match(sql):
        assigned = sql[update.end() :].partition(" WHERE ")[0]
        for name, value in re.findall(r'"(\w+)" = (.*?)(?=, "\w+" = |$)', assigned):
            places += [f"{update[1]}.{name}"] * value.count("%s")
    return shape, places + [shape] * (sql.count("%s") - len(places))


@cache
def narrow_columns():
    """Those that have a width, which PostgreSQL enforces and SQLite does not."""
    fields = (field for model in apps.get_models() for field in model._meta.concrete_fields)
    return {f"{field.model._meta.db_table}.{field.column}" for field in fields if field.max_length}


class Notes:
    """What one test asks of the database. Each demand has a size, and the greatest must meet PostgreSQL."""

    def __init__(self):
        self.demands, self.statements = {}, 0

    def note(self, demand, size=0):
        if self.demands.get(demand, -1) < size:
            self.demands[demand] = size

    def note_value(self, place, value, is_stored):
        if isinstance(value, str):
            if is_stored:
                self.note(f"text in {place}", len(value) if place in narrow_columns() else 0)
            if "\0" in value or "\\u0000" in value:
                self.note(f"NUL in {place}")
            if not value.isascii():
                self.note(f"more than ASCII in {place}")
            if place == "ledger_entry.type":
                self.note(f"the command {value}")
        elif isinstance(value, int | float | Decimal) and not 0 <= value < LARGE:
            self.note(f"{'negative' if value < 0 else 'large'} in {place}", float(abs(value)))
        elif is_stored:
            self.note(f"{type(value).__name__} in {place}")

    def __call__(self, execute, sql, params, many, context):
        shape, places = parts_of(sql)
        self.statements += 1
        self.note(shape)
        if params and not many:
            for place, value in zip(cycle(places), params):
                self.note_value(place, value, place is not shape)
        try:
            return execute(sql, params, many, context)
        except DatabaseError:  # which on PostgreSQL spoils the whole transaction
            self.note(f"a failure of {shape}")
            raise


def needed(noted, always):
    """Those tests that always run, and for each demand that they leave unmet, the cheapest that makes it."""
    most, makers = {}, defaultdict(list)
    for notes in noted.values():
        for demand, size in notes["demands"].items():
            most[demand] = max(size, most.get(demand, 0))
    for test, notes in sorted(noted.items()):
        for demand, size in notes["demands"].items():
            if size == most[demand]:
                makers[demand].append(test)
    chosen = set(always)
    # The rarest first, since the tests that it calls for meet many others.
    for demand in sorted(makers, key=lambda demand: (len(makers[demand]), demand)):
        if chosen.isdisjoint(makers[demand]):
            chosen.add(min(makers[demand], key=lambda test: noted[test]["statements"]))
    return chosen


def always_runs(item):
    mark = item.get_closest_marker("django_db")
    commits = {"transactional_db", "live_server"} & set(item.fixturenames) or (mark and mark.kwargs)
    return bool(commits) or "parts" in item.fixturenames or item.nodeid.startswith(ALWAYS)


def is_alike_on_both(item):
    """Else what it asks of SQLite says nothing of what it would ask of PostgreSQL."""
    return "connection.vendor" not in inspect.getsource(item.function)


class OnlyPass:
    left_out = False  # whether any of the running test's parts were

    def each(self, named):
        """Given a long test's independent parts, as pairs of a name and a part, yields those to run."""
        return (part for _, part in named)


class FirstPass(OnlyPass):
    def __init__(self, folder):
        self.file, self.notes, self.parts = folder / f"{os.getpid()}.jsonl", Notes(), {}
        folder.mkdir(exist_ok=True)

    def each(self, named):
        for name, part in named:
            whole = vars(self.notes).copy()
            self.notes.demands, self.notes.statements = {}, 0
            yield part
            self.parts[str(name)] = vars(self.notes).copy()
            vars(self.notes).update(whole)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self.notes, self.parts, lock = Notes(), {}, QuerySet.select_for_update

        def noted_lock(*given, **named):
            # SQLite's statements do not show their locks.
            caller = inspect.currentframe().f_back
            while caller.f_globals["__name__"].startswith("django."):
                caller = caller.f_back
            self.notes.note(f"the lock at {caller.f_code.co_filename}:{caller.f_lineno}")
            return lock(*given, **named)

        with pytest.MonkeyPatch.context() as patch, connection.execute_wrapper(self.notes):
            patch.setattr(QuerySet, "select_for_update", noted_lock)
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        """A test that fails or skips leaves no notes, and so is not left out."""
        outcome = yield
        if item.get_closest_marker("database") and is_alike_on_both(item):
            with self.file.open("a") as file:
                print(json.dumps({"test": item.nodeid, "parts": self.parts, **vars(self.notes)}), file=file)
        return outcome


class SecondPass(OnlyPass):
    def __init__(self, folder):
        lines = (line for file in folder.glob("*.jsonl") for line in file.read_text().splitlines())
        self.noted = {notes["test"]: notes for notes in map(json.loads, lines)}

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config, items):
        noted = {item.nodeid: self.noted[item.nodeid] for item in items if item.nodeid in self.noted}
        noted |= {f"{test} {name}": part for test in noted for name, part in noted[test]["parts"].items()}
        self.repeats = noted.keys() - needed(noted, [item.nodeid for item in items if always_runs(item)])
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid in self.repeats])
        items[:] = [item for item in items if item.nodeid not in self.repeats]

    def pytest_runtest_setup(self, item):
        self.test, self.left_out = item.nodeid, False

    def each(self, named):
        for name, part in named:
            if f"{self.test} {name}" in self.repeats:
                self.left_out = True
            else:
                yield part


@pytest.fixture
def parts(pytestconfig):
    """With this a test always runs on PostgreSQL, but what it passes through `each` is picked part by part."""
    return pytestconfig.pluginmanager.get_plugin("pass") or OnlyPass()


def pytest_addoption(parser):
    parser.addoption("--queries", type=Path, metavar="FOLDER", help=__doc__.partition("\n\n")[2])


def pytest_configure(config):
    if folder := config.option.queries:
        kind = FirstPass if connection.vendor == "sqlite" else SecondPass
        config.pluginmanager.register(kind(folder), "pass")
