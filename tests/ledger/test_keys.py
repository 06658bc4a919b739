"""New keys are the lowest that are free, and finding them never passes the dead."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from factions.models import Loot, Unit
from ledger.keys import new_key, new_keys, stem_of
from tests.support.war import War


@pytest.fixture
def founding(db):
    war = War(start_budget=5000)
    war.found("Lions", "Lion Keep", count=1)
    return war


def recruit(war, name, count):
    return war.do("recruit", faction="lions", name=name, count=count).created


def lowest_free(stem, taken, count):
    keys = [stem if count == 1 else f"{stem}-1", *(f"{stem}-{number}" for number in range(2, 999))]
    return [key for key in keys if key not in taken][:count]


def test_keys_are_the_lowest_free_whatever_came_before(founding):
    dice = Random(8)
    for _ in range(40):
        name = dice.choice(["Knight", "Knight", "knight!", "Knight 4", "Prize", "騎士"])
        count = dice.choice([1, 1, 2, 5])
        taken = {*Unit.objects.values_list("key", flat=True), "prize"}
        assert recruit(founding, name, count) == lowest_free(stem_of(name, "unit"), taken, count)
        if dice.random() < 0.2:
            founding.do("undo")


def test_a_renamed_unit_keeps_its_key_from_the_next(founding):
    for key in recruit(founding, "Pikeman", 6):
        founding.do("edit", unit=key, name="Veteran")
    assert recruit(founding, "Pikeman", 2) == ["pikeman-7", "pikeman-8"]


def test_a_key_takes_two_small_queries_however_many_had_the_name(founding):
    recruit(founding, "Pikeman", 300)
    recruit(founding, "Pikeman", 1)
    books = founding.books
    with CaptureQueriesContext(connection) as queries:
        assert new_keys(books, Unit, "Pikeman", 2) == ["pikeman-301", "pikeman-302"]
    assert len(queries) == 2
    assert all(len(query["sql"]) < 1000 and "LIKE" not in query["sql"] for query in queries)


@pytest.mark.parametrize(("model", "index"), [(Unit, "units_by_name"), (Loot, "loot_by_name")])
def test_the_newest_of_a_name_come_straight_from_an_index(founding, model, index):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL rightly scans tables as small as a test's.")
    books = founding.books
    with CaptureQueriesContext(connection) as queries:
        new_key(books, model, "Pikeman")
    with connection.cursor() as cursor:
        [(*_, plan)] = cursor.execute(f"EXPLAIN QUERY PLAN {queries[0]['sql']}").fetchall()
    assert f"{index} (campaign_id=? AND name=?)" in plan


def test_a_long_batch_stops_asking_for_keys(founding):
    recruit(founding, "Pikeman 502", 1)
    steps = [{"type": "recruit", "faction": "lions", "name": "Pikeman", "count": n} for n in (500, *[2] * 20)]
    with CaptureQueriesContext(connection) as queries:
        created = founding.do("batch", commands=steps).created
    assert created == [f"pikeman-{number}" for number in range(1, 542) if number != 502]
    assert sum(each["sql"].startswith('SELECT "factions_unit"') for each in queries) < 10
