import pytest

from playbook.bow import GAME
from tests.support.bow import TROOPER, Bout, piece, rolled

KNIGHT = piece(saber=True, weapon="none")
AT_BLUE = {"target": "blue-1", "distance": 5}


def test_k6_one_roll_is_resisted_by_everyone_in_the_blast_the_thrower_too():
    bout = Bout(piece(grenades=True, move=6), [TROOPER] * 2)
    blast = {"caught": ["blue-1", "blue-2"], "covered": ["blue-2"]}
    assert bout.refused("red-1", "grenade", distance=13, **blast).code == "out-of-range"
    assert bout.refused("red-1", "grenade", distance=11, covered=["blue-1"]).field == "covered"
    assert bout.bricks("red-1", "grenade", distance=11, **blast) == (4, 2, 3)
    dice = {"attack": 2, "resist-blue-1": 0, "resist-blue-2": 2, "resist-red-1": 1}
    bout.do("red-1", "grenade", distance=10, dice=dice, **blast)
    assert [each.hp_left for each in bout.table.pieces] == [1, 0, 2]
    assert bout["blue-1"].by == "red"


@pytest.mark.parametrize("ending", ["done", "actions", "end-turn", "fallen"])
def test_k6_a_time_bomb_goes_off_as_its_placers_next_turn_ends(ending):
    bout = Bout([piece(bombs=True), TROOPER], [TROOPER] * 2)
    bout.do("red-1", "time-bomb", where="by the gate")
    bout.next_round()
    assert "by the gate" in GAME.notes(bout.table)[0]
    bout.do("red-1", "move")
    assert bout.refused("red-2", "move").code == "bomb-due"
    if ending == "fallen":
        bout.set_hp("red-1", 0)
    assert not bout.table.owed
    if ending in ("done", "actions"):
        bout.do("red-1", "done" if ending == "done" else "move")
    else:
        bout.end_turn()
    assert bout.refused("red-2", "move").code == "owed"
    assert bout.bricks("red", "time-bomb-blast", caught=["blue-1"]) == (5, 2)
    bout.do("red", "time-bomb-blast", caught=["blue-1"], dice={"attack": 2, "resist-blue-1": 0})
    assert bout["blue-1"].fallen and not GAME.notes(bout.table)
    assert bout.table.turn == ("red" if ending in ("done", "actions") else "blue")


def test_k6_a_time_bomb_outlives_its_side():
    bout = Bout(piece(bombs=True), TROOPER, TROOPER)
    bout.do("red-1", "time-bomb")
    bout.do("red-1", "time-bomb")
    bout.do("red", "concede")
    bout.next_round()
    bout.end_turn()
    bout.end_turn()
    assert "caught nobody" in bout.do("blue", "time-bomb-blast").summary
    assert "Round 3 begins" in bout.do("blue", "time-bomb-blast").summary


def test_k6_a_remote_bomb_takes_an_action_to_place_and_one_to_set_off():
    bout = Bout([piece(bombs=True)] * 2, TROOPER)
    bout.do("red-1", "remote-bomb")
    assert "set-off" not in bout.offered("red-2")
    bout.do("red-1", "set-off", caught=["blue-1"], dice={"attack": 1, "resist-blue-1": 0})
    assert (bout["blue-1"].damage, bout.status("red-1"), GAME.notes(bout.table)) == (1, ["played"], [])


def test_k7_a_saber_is_class_4_and_armour_while_it_is_held():
    bout = Bout(KNIGHT, piece(saber=True, hp=9))
    assert bout.offered("red-1")[0] == "strike"
    assert bout.bricks("red-1", "strike", target="blue-1") == (5, 4)
    assert bout.refused("red-1", "throw-saber", target="blue-1", distance=11).code == "out-of-range"
    bout.do("red-1", "throw-saber", dice=rolled(5, 1), **AT_BLUE)
    assert bout["blue-1"].damage == 4
    assert bout.bricks("red-1", "strike", target="blue-1") == (1, 4)
    assert bout.bricks("blue-1", "strike", target="red-1", overrule=True) == (5, 2)
    bout.do("red-1", "pick-up")
    assert (bout.status("red-1"), GAME.notes(bout.table)) == (["played", "light saber"], [])


@pytest.mark.parametrize(
    ("weapon", "defence", "rules", "back"),
    [
        ("blaster", 1, {}, 0),
        ("blaster", 2, {}, 1),
        ("blaster", 4, {}, 1),
        ("blaster", 1, {"returned": [3]}, 3),
        ("blaster", 4, {"returned": []}, 0),
        ("blaster", 2, {"sabers": False}, 0),
        ("arrows", 4, {}, 0),
    ],
)
def test_k7_a_saber_returns_blaster_fire_and_never_arrows(weapon, defence, rules, back):
    bout = Bout(piece(weapon=weapon, hp=5), KNIGHT, **rules)
    bout.do("red-1", "shoot", dice=rolled(0, defence), **AT_BLUE)
    assert (bout["red-1"].damage, bout["blue-1"].damage) == (back, 0)
