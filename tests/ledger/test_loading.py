"""Reading rows does not pass a long campaign's past."""

import re

import pytest
from django.db import connection

from factions.models import Unit
from tests.support.panels import published_turn
from tests.support.walking import statements
from tests.support.war import War

SITE = "/c/border-war/"


@pytest.fixture
def fought(war):
    war.assault("lions", "ash-hold", ["leona"])
    return war


def test_an_id_from_another_campaign_finds_nothing(war):
    assert not War("Elsewhere").books.by_id(Unit, [war.unit("leona").pk])


def plans(read):
    """SQLite's plan for each query that `read` makes."""
    if connection.vendor != "sqlite":
        pytest.skip("These are SQLite's plans.")
    asked = []

    def note(execute, sql, params, *rest):
        asked.append((sql, params))
        return execute(sql, params, *rest)

    with connection.execute_wrapper(note):
        read()
    with connection.cursor() as cursor:
        rows = [cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params).fetchall() for sql, params in asked]
    return "\n".join(step[-1] for steps in rows for step in steps)


def test_rows_wanted_by_id_are_found_by_id(war):
    books = war.books
    assert "PRIMARY KEY" in plans(lambda: books.by_id(Unit, range(1, 60)))


@pytest.mark.parametrize(
    ("path", "index"),
    [
        ("history/", "heroes"),
        ("battles/", "battles_by_number"),
        ("battlefields/ash-hold/battles/", "battles_by_place"),
        ("gazette/1/", "battles_by_round"),
        ("inbox/", "notices_by_campaign"),
        ("inbox/unread/", "unread_notices"),
    ],
)
def test_a_page_follows_the_index_that_skips_the_past(fought, path, index):
    client = fought.client()
    plan = plans(lambda: client.get(SITE + path))
    assert f"INDEX {index} " in plan
    assert ("battles_by_number" in plan) == (index == "battles_by_number")


def stops_short_of_the_pixels(sql):
    read = set(re.findall(r'"battles_photo"\."(\w+)"', " ".join(sql)))
    return "width" in read and not [name for name in read if name.endswith("_id")]


def test_a_strip_reads_no_column_that_lies_past_a_photos_pixels(fought):
    published_turn(fought.books_for(fought.gm), fought.battle(), 1, 3)
    client = fought.client()
    with statements() as sql:
        assert client.get(f"{SITE}battles/battle-1/panels/").text.count("-small.jpg") == 3
    assert stops_short_of_the_pixels(sql)


def test_nor_do_a_turns_orders(forum):
    forum.begin()
    assert forum.order("lions", 1, photo=forum.upload("ann", "red")) == 200
    client = forum.client("ann")
    with statements() as sql:
        assert 'class="marked"' in client.get(f"{SITE}battles/battle-1/turns/1/").text
    assert stops_short_of_the_pixels(each for each in sql if 'FROM "campaign_orders"' in each)


@pytest.mark.parametrize("path", ["history/", "export/"])
def test_no_menu_lists_every_round(war, path):
    client = war.client()
    before = len(re.findall("<option", client.get(SITE + path).text))
    war.next_round()
    assert len(re.findall("<option", client.get(SITE + path).text)) == before


def test_a_line_of_the_log_keeps_names_as_text(new_war):
    war = new_war
    war.do("found-faction", by=war.member("<i>gm", "gm"), name="<b>Bold</b>", headquarters='"><u>')
    text = war.client().get(f"{SITE}history/", {"round": "", "hero": ""}).text
    assert "&lt;b&gt;Bold&lt;/b&gt;" in text
    assert not re.search("<b>Bold|<i>gm|<u>", text)
