"""Two players at the same instant, on PostgreSQL. Each race is also run without the lock, as a control."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.club import RemoteWar, open_club
from tests.support.processes import wait_until


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with open_club(tmp_path_factory.mktemp("races"), "postgresql") as club:
        club.start_site()
        yield club


def seat(war, name, faction):
    war.club.token(name)
    status, answer = war.api(
        f"{war.path}members/", {"username": name, "role": "player", "factions": [faction]}
    )
    assert status in (200, 201), answer


def closing_one_muster(club):
    war = RemoteWar(
        club,
        {"type": "declare-offensive", "faction": "lions", "kind": "assault", "battlefield": "dragons-keep"},
        {"type": "muster", "faction": "lions", "units": ["spear-1"]},
        {"type": "muster", "faction": "dragons", "garrison": ["axe-1"]},
        {"type": "choose-side", "faction": "ninjas", "side": "out"},
    )
    seat(war, "ada", "lions")
    seat(war, "bo", "lions")
    moves = [{"by": name, "faction": "lions"} for name in ("ada", "bo")]
    # Which refusal depends on whether the Bennies have been computed by then.
    return war, "close-muster", moves, {"busy", "wrong-phase"}


def attacking_one_target(club):
    war = RemoteWar(club, offensives_per_round=2)
    seat(war, "ada", "lions")
    seat(war, "bo", "dragons")
    raid = {"kind": "raid", "battlefield": "moor"}
    moves = [{"by": "ada", "faction": "lions", **raid}, {"by": "bo", "faction": "dragons", **raid}]
    return war, "declare-offensive", moves, {"engaged"}


both_races = pytest.mark.parametrize("scene", [closing_one_muster, attacking_one_target])


def race(club, war, type, moves):
    """Stop the first move between its checks and its writes, and let the second get as far as it can.

    Returns how many passed their checks on the same state, and the answers.
    """
    club.site.forget_visits()
    club.site.hold("checked")
    with ThreadPoolExecutor() as pool:
        try:
            first = pool.submit(war.give, type, **moves[0])
            club.site.reaches("checked")
            second = pool.submit(war.give, type, **moves[1])
            wait_until(
                lambda: club.site.visits("checked") == 2 or club.waiting_for_a_lock(), "the second move"
            )
            passed = club.site.visits("checked")
        finally:
            club.reset()
        return passed, first.result(), second.result()


@both_races
def test_the_second_player_waits_and_is_refused_by_the_rules(club, scene):
    war, type, moves, codes = scene(club)
    passed, first, second = race(club, war, type, moves)
    assert (passed, first[0], second[0]) == (1, 200, 409)
    assert json.loads(second[1])["code"] in codes
    assert len(war.entries(type)) == len(war.state["battles"]) == 1


@both_races
def test_without_the_lock_both_pass_the_rules_and_the_database_must_abort_one(club, scene):
    war, type, moves, _ = scene(club)
    seen = len(club.site_process.output)
    club.site.order("forgets-the-lock")
    passed, first, second = race(club, war, type, moves)
    assert (passed, sorted([first[0], second[0]])) == (2, [200, 500])
    assert re.search("violates unique constraint|deadlock detected", club.site_process.output[seen:])
    assert len(war.entries(type)) == 1
