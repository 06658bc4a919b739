"""One army, open on two screens."""

import pytest

from tablegames.armies.saving import save_army
from tablegames.games import games
from tablegames.models import Army
from tests.support.open_forms import OpenForm, choices


@pytest.fixture
def army(admin_user):
    game = games()["modern"]
    lines = [vars(game.starters[n]) | {"name": name, "count": 1} for n, name in enumerate("ABC")]
    return save_army(Army(owner=admin_user, game=game.key), {"name": "Mine", "lines": lines})


@pytest.fixture
def screens(army, admin_client):
    return [OpenForm.having(admin_client, army.get_absolute_url(), "name") for _ in range(2)]


def lines(army):
    army.refresh_from_db()
    return [(line["name"], line["count"]) for line in army.lines]


def test_two_fields_of_one_line_are_both_kept(army, screens):
    screens[0].send({"lines.1.name": "Bee"}, do="twin:0")
    screens[1].send({"lines.1.count": "4"})
    assert lines(army) == [("A", 1), ("Bee", 4), ("C", 1), ("A", 1)]


def test_a_change_and_a_button_find_their_lines_after_one_is_removed(army, screens):
    screens[0].send(do="remove:0")
    screens[1].send({"lines.2.count": "4"}, do="remove:1")
    assert lines(army) == [("C", 4)]


def test_a_line_that_both_remove_takes_no_other_with_it(army, screens):
    for screen in screens:
        assert screen.send(do="remove:1").status_code == 302
    assert lines(army) == [("A", 1), ("C", 1)]


@pytest.mark.parametrize(("side", "kept"), [("yours", [("A", 4)]), ("theirs", [])])
def test_a_change_to_a_removed_line_is_asked_about(army, screens, side, kept):
    screens[0].send(do="remove:0")
    asked = screens[1].send({"lines.0.count": "4"})
    [(_, yours, theirs)] = choices(asked)
    assert (set(yours.split("; ")), theirs) == ({"Name: A", "Count: 4"}, "Nothing")
    screens[1].choose(asked, side)
    assert lines(army) == [("B", 1), ("C", 1), *kept]
