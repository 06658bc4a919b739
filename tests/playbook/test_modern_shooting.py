"""Modern's shots and fights."""

import pytest

from playbook.modern import GAME
from playbook.refusal import Refusal
from playbook.skirmish.armies import house_rules
from playbook.skirmish.asks import read_answers
from tests.support.modern import fallen, fight, one, shoot, tenths, troopers
from tests.support.skirmishing import counted_odds


def asked(name, **given):
    question = GAME.questions[name]
    check = question.check(read_answers(question.asks, given), house_rules(GAME))
    assert check.odds() == counted_odds(check)
    return check.odds()


def faces(weapon, distance, **given):
    return tuple(10 * chance for chance in asked("shot", weapon=weapon, distance=distance, **given).values())


@pytest.mark.parametrize(
    ("weapons", "easiest", "reaches"),
    [
        (("rifle", "heavy", "rocket"), 4, (10, 20, 30)),
        (("sniper",), 4, (30, 40, 50)),
        (("machine-gun",), 4, (15, 25, 35)),
        (("heavy-machine-gun",), 4, (20, 30, 40)),
        (("cannon", "mortar"), 5, (20, 30, 40)),
        (("railgun",), 5, (30, 45, 60)),
        (("grenade",), 4, (10, 15, 20)),
    ],
)
def test_n3_each_band_of_each_weapon(weapons, easiest, reaches):
    for weapon in weapons:
        assert [faces(weapon, far)[0] + 1 - easiest for far in reaches] == [0, 2, 4]
        assert [faces(weapon, far + 0.1)[0] + 1 - easiest for far in reaches[:2]] == [2, 4]
        with pytest.raises(Refusal, match="cannot fire beyond"):
            faces(weapon, reaches[2] + 0.1)


def test_n3_a_railgun_cannot_fire_close_up():
    assert faces("railgun", 20) == (4, 0, 6)
    with pytest.raises(Refusal, match="under 20″"):
        faces("railgun", 19.9)


def test_n3_a_heavy_rolls_once_against_everyone_near():
    battle = fight([one("heavy"), troopers(1)], [troopers(2), troopers(1, vest=True)])
    played = shoot(battle, "red-1", "blue-1", 4, others=["blue-1", "blue-3", "red-2"])
    assert (fallen(battle), len(played.dice)) == (["red-2", "blue-1"], 1)
    assert battle.table.side("red").marks["kills"] == 1


def test_n3_only_a_blast_takes_a_spot_or_others():
    battle = fight([troopers(launcher=True)])
    assert battle.refused("red-1", "shoot", target="spot", distance=5).field == "target"
    assert battle.refused("red-1", "shoot", target="blue-1", distance=5, others=["blue-2"]).field == "others"
    shoot(battle, "red-1", "spot", 4, weapon="grenade", others=["blue-2", "blue-3"])
    assert fallen(battle) == ["blue-2", "blue-3"]


def test_n3_the_mortar_is_a_house_rule():
    army = [one("demolition", explosives=["mortar"])]
    bands = [{"needs": 9, "up_to": 80}, {"needs": 2, "up_to": 50}]
    assert tenths(fight(army, mortar_bands=bands), "red-1", "blue-1", 45) == (1, 0, 9)
    assert fight(army, mortar_bands=[]).refused("red-1", "shoot", target="blue-1", distance=1).rule == "N3"


def test_n4_accuracy_and_armour():
    assert faces("rifle", 14, vest=True) == (5, 1, 4)
    assert faces("rifle", 14, vest=True, from_vehicle=True) == (7, 0, 3)
    assert faces("rifle", 5, vest=True, shield=True, at_passenger=True) == (5, 1, 4)
    assert faces("machine-gun", 5, shield=True, targeting=True) == (1, 2, 7)
    assert faces("rifle", 30, at_passenger=True, from_vehicle=True) == (10, 0, 0)
    assert faces("railgun", 20, shield=True) == (4, 2, 4)
    assert faces("cannon", 20, shield=True) == (4, 0, 6)


def test_n4_the_tracker_knows_who_is_aboard():
    army = [one("apc", machine_guns=1, targeting=True), troopers()]
    battle = fight(army, army)
    battle.do("red-2", "board", target="red-1")
    battle.do("blue-2", "board", target="blue-1")
    pairs = [("red-3", "blue-3"), ("red-2", "blue-3"), ("red-2", "blue-2"), ("red-1", "blue-3")]
    assert [tenths(battle, *pair)[2] for pair in pairs] == [7, 5, 3, 9]


def test_n5_what_destroys_a_vehicle():
    armours = ("none", "light", "heavy", "super-heavy")
    assert [faces("cannon", 5, vehicle_armor=each, targeting=True)[2] for each in armours] == [8, 6, 4, 2]
    assert faces("rocket", 25, vehicle_armor="light") == (7, 0, 3)
    assert faces("grenade", 5, vehicle_armor="super-heavy") == (3, 0, 7)
    for gun in ("rifle", "sniper", "heavy", "machine-gun", "heavy-machine-gun"):
        with pytest.raises(Refusal) as caught:
            faces(gun, 5, vehicle_armor="none")
        assert caught.value.code == "cannot-harm"


def test_n5_a_vehicle_needs_a_driver_who_dies_with_it():
    army = [one("tank"), troopers()]
    battle = fight(army, army)
    assert battle.refused("red-1", "shoot", target="blue-1", distance=5).code == "no-driver"
    battle.do("red-2", "board", target="red-1")
    battle.do("blue-2", "board", target="blue-1")
    assert shoot(battle, "red-1", "blue-1", 7).summary.endswith("Tank is destroyed. Trooper 1 is killed.")
    battle.do("red", "correct", target="red-1", hp=0)
    assert fallen(battle) == ["red-1", "red-2", "blue-1", "blue-2"]


def test_n6_each_weapon_fires_once_and_artillery_twice():
    battle = fight([one("tank", machine_guns=1, crewed=True), one("artillery", crewed=True)])
    for who, weapons in (("red-1", ["cannon", "machine gun"]), ("red-2", ["missile rack"] * 2)):
        assert all(weapon in shoot(battle, who, "blue-1", 1).summary for weapon in weapons)
        assert battle.refused(who, "shoot", target="blue-1", distance=5).code == "no-shots"


def test_n7_odds_of_a_fight():
    assert [100 * each for each in asked("melee").values()] == [36, 9, 55]
    assert asked("melee", attacker_weapon="knife", from_behind=True)["attacker"] * 100 == 90
    assert asked("melee", defender_weapon="sword")["defender"] * 100 == 55


@pytest.mark.parametrize(("defender", "lost"), [(4, ["blue-1"]), (5, []), (6, ["red-1"])])
def test_n7_the_higher_total_kills(defender, lost):
    battle = fight([troopers(blade="sword")], [troopers(blade="knife")])
    assert battle.refused("red-1", "melee", target="blue-1", distance=1.6).code == "out-of-range"
    battle.do("red-1", "melee", target="blue-1", distance=1.5, dice={"attacker": 5, "defender": defender})
    assert fallen(battle) == lost
    battle.do("red", "end-turn")
    assert battle.refused("blue-2", "melee", target="red-2", distance=1.5).code == "out-of-range"


def tank_against_a_passenger():
    battle = fight([one("tank", crewed=True), one("heavy")], [one("apc"), troopers()])
    battle.do("blue-2", "board", target="blue-1")
    return battle


@pytest.mark.parametrize(("who", "lands_on"), [("red-1", 7), ("red-2", 6)])
@pytest.mark.parametrize("die", range(4, 9))
def test_n3_a_blast_lands_or_not_by_what_it_is_aimed_at(who, lands_on, die):
    battle = tank_against_a_passenger()
    said = shoot(battle, who, "blue-2", die, others=["blue-3"]).summary
    assert fallen(battle) == (["blue-2", "blue-3"] if die >= lands_on else [])
    assert ("a hit." if die >= lands_on else "a miss.") in said


def test_n3_a_blast_that_misses_sets_off_no_charge():
    battle = tank_against_a_passenger()
    battle.table.marks["charges"] = [{"key": "charge-1", "name": "Charge 1", "side": "red", "round": 9}]
    assert "a miss." in shoot(battle, "red-1", "blue-2", 6, charges=["charge-1"]).summary
    assert not battle.table.owed


def test_n3_a_blast_that_lands_may_not_get_through_to_a_passenger():
    battle = tank_against_a_passenger()
    said = shoot(battle, "red-1", "spot", 5, others=["blue-2"]).summary
    assert said.endswith("a hit. It does not get through to Trooper 1.")


def test_n6_tiles_say_who_is_in_which_vehicle():
    battle = tank_against_a_passenger()
    battle.do("blue-4", "board", target="blue-1")
    assert GAME.status(battle.table, battle["blue-1"])[-1] == "carries Trooper 1 and Trooper 3"
    assert GAME.status(battle.table, battle["blue-2"]) == ["aboard Apc", "1 action left"]
