"""What every table game shares: T1 to T4."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from random import Random

import pytest
from django.contrib.auth.models import User
from django.db import connection

from playbook.refusal import Refusal
from playbook.skirmish.play import Order
from tablegames.games import games
from tablegames.models import Skirmish
from tablegames.skirmishes import gateway
from tests.support.skirmishing import Fight, lineup, random_order
from tests.support.snowballs import GAME

THROW = Order("throw", "red", "red-1", {"target": "blue-1", "distance": 4}, {"die": 6})


def begun(game):
    host = User.objects.get_or_create(username="host")[0]
    skirmish = Skirmish.objects.create(game=game.key, name="A skirmish", host=host)
    gateway.begin(skirmish, host, *lineup(game, ()))
    return skirmish


def code_of(deed, *arguments):
    try:
        deed(*arguments)
    except Refusal as refusal:
        return refusal.code
    return "done"


def test_t1_sides_take_turns_and_the_last_one_standing_wins():
    fight = Fight(GAME)
    assert [piece.name for piece in fight.table.pieces] == ["Child 1", "Child 2", "Teen"]
    assert fight.refused("blue-1", "throw", target="red-1", distance=1).code == "not-your-turn"
    fight.do("red-1", "throw", target="blue-1", distance=1, dice={"die": 3})
    fight.do("red", "end-turn")
    fight.do("blue", "end-turn")
    assert (fight.table.round, fight.table.turn) == (2, "red")
    assert (
        "Victory for Red" in fight.do("red-1", "throw", target="blue-1", distance=1, dice={"die": 3}).summary
    )
    assert fight.refused("red", "end-turn").code == "wrong-phase"


def test_the_log_names_the_side_when_two_sides_have_a_piece_of_one_name():
    fight = Fight(GAME, GAME.armies["Uphill"], GAME.armies["Uphill"])
    assert fight.do("red-1", "throw", target="blue-1", distance=1).summary.startswith("Red: Child 1 threw")


def test_t3_the_odds_come_first_and_typed_dice_are_checked():
    fight, aim = Fight(GAME), {"target": "blue-1", "distance": 10.5}
    assert fight.odds("red-1", "throw", **aim) == {"throw": {"miss": Fraction(2, 3), "hit": Fraction(1, 3)}}
    for face in (0, 7, 2.5, "3", True, None, float("nan")):
        assert fight.refused("red-1", "throw", dice={"die": face}, **aim).field == "dice.die"
    assert fight.do("red-1", "throw", dice={"die": 4}, **aim).dice[0]["face"] == 4


def test_t4_players_overrule_a_refusal_and_the_log_says_so(db, fourth_game):
    skirmish = begun(GAME)
    gateway.act(skirmish.pk, skirmish.host, THROW)
    assert code_of(gateway.act, skirmish.pk, skirmish.host, THROW) == "spent"
    line = gateway.act(skirmish.pk, skirmish.host, Order(**vars(THROW) | {"overrule": True}))
    assert [each["message"] for each in line.overruled] == ["Child 1 has thrown this turn."]


def test_only_its_players_act_and_only_for_their_own_side(db, fourth_game):
    skirmish = begun(GAME)
    red, blue, outsider = (User.objects.create(username=name) for name in ("red", "blue", "outsider"))
    for user in (red, blue):
        skirmish.players.create(user=user, side=user.username)
    tries = [code_of(gateway.act, skirmish.pk, user, THROW) for user in (outsider, skirmish.host, blue, red)]
    assert tries == ["not-found", "forbidden", "forbidden", "done"]
    assert code_of(gateway.undo, skirmish.pk, outsider) == "not-found"


def test_two_phones_tapping_at_once_act_once(transactional_db, fourth_game):
    skirmish = begun(GAME)

    def tap(_):
        try:
            order = Order("correct", "red", None, {"target": "blue-1", "hp": 1})
            return code_of(gateway.act, skirmish.pk, skirmish.host, order, skirmish.revision)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as phones:
        assert sorted(phones.map(tap, range(6))) == ["done"] + ["stale"] * 5
    again = [gateway.act(skirmish.pk, skirmish.host, THROW, None, "one key").pk for _ in range(2)]
    assert again[0] == again[1]


@pytest.mark.parametrize("key", [*games(), "snowballs"])
@pytest.mark.slow
def test_a_random_skirmish_runs_to_the_end_and_undoes_to_the_start(db, fourth_game, key):
    game, random = games()[key], Random(3)
    skirmish = begun(game)
    states = [skirmish.state]
    while not (table := skirmish.table()).over:
        order = random_order(game, table, random)
        if code_of(gateway.act, skirmish.pk, skirmish.host, order, None, "", random) == "done":
            skirmish.refresh_from_db()
            states.append(skirmish.state)
        assert len(states) < 3000
    for state in reversed(states[:-1]):
        gateway.undo(skirmish.pk, skirmish.host)
        skirmish.refresh_from_db()
        assert skirmish.state == state
    assert code_of(gateway.undo, skirmish.pk, skirmish.host) == "nothing-to-do"
