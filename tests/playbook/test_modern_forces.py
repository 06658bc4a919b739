"""Modern's costs, limits and movement."""

import pytest

from playbook.modern import GAME
from playbook.refusal import Refusal
from playbook.skirmish.armies import broken_limits, filled, house_rules
from tests.support.modern import broken, card, cost, fallen, fight, next_round, one, shoot, troopers


def test_n1_figures_cost_what_the_book_says():
    kinds = ("trooper", "heavy", "medic", "sniper", "demolition", "hero")
    assert [cost(one(kind)) for kind in kinds] == [5, 10, 10, 10, 10, 15]
    assert cost(one("hero"), hero_cost=40) == 40


def test_n1_one_specialist_for_seven_troopers_and_one_hero():
    assert broken(troopers(7), one("medic"), one("hero")) == []
    assert broken(troopers(13), one("medic"), one("sniper")) == ["too-many-specialists"]
    assert broken(troopers(14), one("medic"), one("sniper")) == []
    assert broken(one("hero", 2)) == ["too-many-heroes"]


def test_n1_a_move_over_mixed_ground_uses_a_share_of_each_speed():
    battle = fight([troopers()])
    battle.do("red-1", "move", distance=2, ground="rough")
    assert "2.5″ to move" in GAME.status(battle.table, battle["red-1"])
    assert battle.refused("red-1", "move", distance=1.3, ground="water").code == "too-far"
    battle.do("red-1", "move", distance=1.25, ground="water")
    assert not GAME.spent(battle.table, battle["red-1"])
    shoot(battle, "red-1", "blue-1", 1)
    assert GAME.spent(battle.table, battle["red-1"])
    assert battle.refused("red-1", "shoot", target="blue-1", distance=1).code == "no-actions"
    next_round(battle)
    assert GAME.status(battle.table, battle["red-1"]) == ["1 action left", "5″ to move"]


def test_n1_a_hero_has_one_feat_a_turn_and_wins_ties():
    battle = fight([one("hero")])
    assert battle.odds("red-1", "feat")["feat"]["success"] * 100 == 55
    assert fight([one("hero")], hero_wins_ties=False).odds("red-1", "feat")["feat"]["success"] * 100 == 45
    battle.do("red-1", "feat", victims=["blue-1"], dice={"hero": 4, "against": 4})
    assert battle.refused("red-1", "feat").code == "no-actions"
    battle.do("red-1", "feat", victims=["blue-2"], dice={"hero": 4, "against": 5}, overrule=True)
    assert fallen(battle) == ["blue-1"]


def test_n2_vests_and_shields_slow_and_add_up():
    assert card(troopers(vest=True))["Move"] == "4″ open, 3″ rough, 2″ water"
    assert card(troopers(vest=True, shield=True))["Move"] == "2″ open, 1″ rough, 1″ water"
    battle = fight([one("heavy", vest=True, shield=True)])
    assert battle.refused("red-1", "move", distance=1).code == "cannot-move"
    assert battle.do("red-1", "move", distance=1, overrule=True).overruled


def test_n2_who_carries_what():
    assert cost(troopers(vest=True, shield=True, blade="sword", launcher=True)) == 7
    assert cost(troopers(vest=True, blade="knife"), vest_cost=3, knife_cost=1) == 9
    sapper = one("demolition", vest=True, explosives=["grenade", "mortar", "timed-explosive"])
    assert broken(troopers(7), sapper) == ["no-armour", "too-many-explosives"]
    battle = fight([one("demolition", explosives=["small-explosive"]), troopers()])
    assert battle.refused("red-1", "shoot").code == battle.refused("red-2", "set-charge").code == "cannot"
    with pytest.raises(Refusal):
        one("sniper", launcher=True)


@pytest.mark.parametrize(
    ("line", "price", "move", "seats"),
    [
        (one("light-recon", machine_guns=1, heavy_machine_guns=1), 30, "15″ open, 10″ rough", "2"),
        (one("apc", armour="light", targeting=True), 22, "10.5″ open, 10.5″ rough", "6"),
        (one("apc", armour="heavy", railguns=1), 37, "8.5″ open, 8.5″ rough", "6"),
        (one("tank"), 25, "10″ open, 10″ rough", "3"),
        (one("tank", armour="super-heavy"), 40, "3″ open, 3″ rough", "3"),
        (one("small-boat"), 10, "10″ water", "2"),
        (one("large-boat", cannons=1), 27, "10″ water", "5"),
        (one("mecha", armour="heavy", machine_guns=3), 45, "6″ open, 6″ rough", "2"),
        (one("troop-carrier"), 10, "12.5″ open, 12.5″ rough", "10"),
        (one("artillery"), 20, "5″ open, 5″ rough", "2"),
        (one("vehicle", cost=8, speed=20, rough_speed=0, seats=1), 8, "20″ open", "1"),
    ],
)
def test_n6_vehicles(line, price, move, seats):
    assert (cost(line), card(line)["Move"], card(line)["Seats"]) == (price, move, seats)
    assert broken(line, troopers()) == []


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (one("apc", cannons=1), "cannot-carry"),
        (one("small-boat", machine_guns=2), "too-many-weapons"),
        (one("troop-carrier", machine_guns=1), "too-many-weapons"),
        (one("tank", armour="light"), "tank-armour"),
        (one("tank", cannons=0), "tank-weapons"),
        (one("tank", railguns=1), "tank-weapons"),
    ],
)
def test_n6_limits_on_a_vehicle(line, code):
    assert broken(line, troopers()) == [code]


def test_n6_seats_fill_and_only_the_first_round_allows_boarding_out_of_turn():
    battle = fight([troopers()], [one("light-recon"), troopers()])
    battle.do("blue-2", "board", target="blue-1")
    battle.do("blue-3", "board", target="blue-1")
    assert battle.refused("blue-4", "board", target="blue-1").code == "no-room"
    next_round(battle)
    assert battle.refused("blue-4", "board", target="blue-1").code == "not-your-turn"


def test_n6_the_driver_of_an_unarmoured_mecha_is_set_aside():
    battle = fight([one("mecha"), troopers()])
    battle.do("red-2", "board", target="red-1")
    battle.do("red-1", "move", distance=10)
    assert battle.refused("red-3", "board", target="red-1").code == "no-room"
    assert battle.refused("red-2", "shoot", target="blue-1", distance=1).code == "set-aside"
    battle.do("red", "end-turn")
    assert battle.refused("blue-1", "shoot", target="red-2", distance=1).field == "target"


def test_the_ready_made_armies_are_legal():
    for lines in GAME.armies.values():
        assert broken_limits(GAME, [filled(GAME, line) for line in lines], house_rules(GAME), 100) == []
    assert broken(*(filled(GAME, line) for line in GAME.starters), troopers(28)) == []
    assert broken(one("tank")) == ["no-driver"]
