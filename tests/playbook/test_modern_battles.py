"""Modern's charges, Medics, air strikes and endings."""

from itertools import product

import pytest

from playbook.modern import GAME
from tests.support.modern import fallen, fight, next_round, one, shoot, troopers

SAPPERS = one("demolition", 4, explosives=["small-explosive", "timed-explosive"])


def test_n8_each_fuse_ends_on_time():
    battle = fight([SAPPERS], [troopers(shield=True), one("tank", armour="super-heavy")])
    assert battle.refused("red-1", "set-charge", round=3).code == "short-fuse"
    battle.do("red-1", "set-charge", place="the gate")
    battle.do("red-2", "set-charge", explosive="timed-explosive", round=4)
    battle.do("red", "end-turn")
    assert battle.do("blue", "end-turn").summary.endswith("Charge 1 (the gate) goes off!")
    assert battle.refused("red-1", "move", distance=1).code == "owed"
    assert battle.do("red", "blast", caught=["blue-1", "blue-4"]).dice == []
    assert fallen(battle) == ["blue-1", "blue-4"]
    next_round(battle)
    assert not battle.table.owed
    assert GAME.notes(battle.table) == ["Charge 2 goes off in round 4, at the turn of Red."]
    next_round(battle)
    assert battle.table.owed[0].marks["name"] == "Charge 2"


def test_n8_each_further_charge_adds_three_inches():
    battle = fight([SAPPERS])
    for number in range(1, 5):
        battle.do(f"red-{number}", "set-charge")
    next_round(battle)
    assert "grows to 11″" in battle.do("red", "blast", charges=["charge-2", "charge-4"]).summary
    assert "grows to 14″" in battle.do("red", "blast", charges=["charge-3"]).summary
    battle.do("red", "blast", caught=["blue-1"])
    assert (battle.table.owed, GAME.notes(battle.table)) == ([], [])


def test_n8_a_grenade_sets_off_a_charge_only_if_it_hits():
    battle = fight([SAPPERS], [troopers(launcher=True)])
    battle.do("red-1", "set-charge")
    battle.do("red", "end-turn")
    shoot(battle, "blue-1", "spot", 3, weapon="grenade", charges=["charge-1"])
    assert not battle.table.owed
    assert "grows to 6″" in shoot(battle, "blue-2", "spot", 4, weapon="grenade", charges=["charge-1"]).summary
    battle.do("blue", "blast", caught=["red-1"])
    assert battle["red-1"].by == "blue"


def test_n8_a_charge_outlasts_its_side():
    battle = fight([SAPPERS], [troopers()], [troopers()])
    battle.do("red-1", "set-charge")
    battle.do("red", "concede")
    assert (battle.table.turn, battle.table.owed) == ("blue", [])
    next_round(battle)
    battle.do("blue", "blast", caught=["green-1", "green-2", "green-3"])
    assert battle.table.winner == "blue"


def test_n9_a_medic_revives_on_four_and_has_a_short_gun():
    battle = fight([one("medic"), troopers()])
    battle.do("red", "correct", target="red-2", hp=0)
    aid = {"target": "red-2", "distance": 1}
    assert battle.odds("red-1", "revive", **aid)["revive"]["success"] * 10 == 7
    assert battle.refused("red-1", "revive", target="red-2", distance=1.1).code == "out-of-range"
    battle.do("red-1", "revive", dice={"die": 3}, **aid)
    assert battle.refused("red-1", "revive", **aid).code == "no-actions"
    next_round(battle)
    battle.do("red-1", "revive", dice={"die": 4}, **aid)
    assert battle.refused("red-1", "shoot", target="blue-1", distance=11).code == "out-of-range"
    shoot(battle, "red-1", "blue-1", 4, distance=10)
    assert fallen(battle) == ["blue-1"]


def test_n10_an_air_strike_for_every_fifteen_kills():
    def enemies(first, last):
        return [f"blue-{number}" for number in range(first, last + 1)]

    for repeats in (True, False):
        battle = fight([one("aircraft"), one("heavy", 2)], [troopers(40)], strikes_repeat=repeats)
        shoot(battle, "red-2", "blue-1", 9, others=enemies(2, 14))
        assert "needs 1 more kill" in battle.refused("red-1", "air-strike").message
        shoot(battle, "red-3", "blue-15", 9)
        battle.do("red-1", "air-strike", caught=enemies(16, 30))
        assert GAME.notes(battle.table) == [f"Red: 30 kills, air strike {'ready' if repeats else 'used'}."]
        battle.do("red-1", "air-strike", overrule=not repeats)
        assert battle.refused("red-1", "air-strike").code == "no-air-strike"


def test_n11_a_side_ticks_its_objective():
    assert fight([troopers()]).refused("red", "objective").code == "cannot"
    battle = fight([troopers()], objective="flag")
    battle.do("blue", "objective")
    assert battle.table.winner == "blue"


def test_n11_empty_vehicles_and_aircraft_do_not_hold_the_field():
    battle = fight([troopers()], [troopers(1), one("tank"), one("aircraft")], [troopers(1)])
    shoot(battle, "red-1", "blue-1", 9)
    battle.do("red", "end-turn")
    assert battle.table.turn == "green"
    battle.do("green", "concede")
    assert battle.table.winner == "red"


def test_t5_any_default_piece_can_beat_any_other():
    lines = [GAME.default_line("Unit", size, hero) for size, hero in product((0, 1, 2, 3, 9), (False, True))]
    for red, blue in product(lines, lines):
        battle = fight([red], [blue])
        if red.kind == "hero":
            battle.do("red-1", "feat", victims=["blue-1"], dice={"hero": 10, "against": 1})
        else:
            shoot(battle, "red-1", "blue-1", 10, weapon="grenade" if red.kind == "trooper" else "cannon")
        assert battle.table.winner == "red"


@pytest.mark.slow
def test_random_skirmishes_end_and_reach_every_action():
    army = [one(kind) for kind in ("medic", "demolition", "hero", "tank", "aircraft")]
    army.append(troopers(2, launcher=True))
    taken = set()
    for seed in range(9):
        battle = fight(*[army] * (2 + seed % 3), objective="last-standing" if seed else "demolition")
        battle.table.side("red").marks["kills"] = 14
        taken |= battle.play_out(seed)
    assert taken >= {action.key for action in GAME.actions}
