from fractions import Fraction

import pytest

from playbook.bow import GAME
from playbook.bow.figures import STUD_COLOURS
from playbook.skirmish.armies import army_cost, broken_limits, filled, house_rules
from playbook.skirmish.asks import read_answers
from tests.support.bow import TROOPER, Bout, piece, rolled
from tests.support.skirmishing import counted_odds

P = Fraction(262, 1000)
Q = 1 - P
AT_BLUE = {"target": "blue-1", "distance": 5}


def asked(name, rules=None, **answers):
    question = GAME.questions[name]
    return question.check(read_answers(question.asks, answers), house_rules(GAME, rules)).odds()


def test_k1_an_opposed_roll_must_beat_the_resisting_one():
    assert asked("opposed", attack=1, resist=1) == {"0": 1 - P * Q, "1": P * Q}
    assert asked("opposed", attack=2, resist=0) == {"0": Q * Q, "1": 2 * P * Q, "2": P * P}
    assert asked("opposed", attack=0, resist=3) == {"0": 1}
    assert asked("opposed", attack=40, resist=40)["40"] == (P * Q) ** 40
    assert asked("opposed", {"chance": 50}, attack=1, resist=0)["1"] == Fraction(1, 2)


@pytest.mark.parametrize(
    ("rules", "margin", "damage"),
    [
        ({}, 0, 0),
        ({}, 2, 2),
        ({}, 9, 9),
        ({"damage": [0, 5]}, 1, 0),
        ({"damage": [0, 5]}, 3, 6),
        ({"damage": [1], "damage_beyond": 0}, 9, 1),
        ({"damage": [], "damage_beyond": 2}, 3, 6),
    ],
)
def test_k1_damage_comes_from_the_margin(rules, margin, damage):
    bout = Bout(piece(skill=9), piece(hp=20), **rules)
    bout.do("red-1", "shoot", dice=rolled(margin + 1, 1), **AT_BLUE)
    assert bout["blue-1"].damage == damage


def test_k1_a_roll_has_some_bricks_and_not_too_many():
    bout = Bout(piece(magic=1), [piece(magic_resistance=20)] * 11)
    assert bout.refused("red-1", "shoot", target="blue-1", distance=60).code == "no-bricks"
    everyone = [f"blue-{n}" for n in range(1, 12)]
    assert bout.refused("red-1", "morale", lowered=everyone, distance=1).code == "too-many-bricks"


def test_k2_a_trooper_shoots_three_bricks_against_two_and_cover_adds_one():
    bout = Bout(TROOPER, TROOPER)
    assert bout.offered("red-1")[0] == "shoot"
    assert bout.bricks("red-1", "shoot", cover=True, **AT_BLUE) == (3, 3)
    odds = bout.odds("red-1", "shoot", **AT_BLUE)["roll"]
    assert odds["2"] == 3 * P**2 * Q**3 + P**3 * (1 - P**2)
    assert odds == asked("shot", attack=3, resist=2, distance=5)
    summary = bout.do("red-1", "shoot", dice=rolled(3), **AT_BLUE).summary
    assert summary == "Red: Trooper shot at Trooper, 3 against 0. Trooper falls. Victory for Red!"


def test_k2_a_piece_costs_the_sum_of_its_figures():
    def cost(line, **rules):
        return GAME.cost(filled(GAME, line), house_rules(GAME, rules))

    assert (cost(TROOPER), cost(TROOPER, trooper_hp=5), cost(TROOPER, stud_cost=10)) == (14, 17, 140)
    armed = piece(saber=True, grenades=True, bombs=True, magic=1)
    assert (cost(armed), cost(armed, sabers=False, explosions=False)) == (28, 15)
    for lines in GAME.armies.values():
        assert army_cost(GAME, lines, house_rules(GAME)) == 92
        assert not broken_limits(GAME, lines, house_rules(GAME), GAME.budgets[0])


def test_k2_the_books_stud_colours_mean_what_the_book_says_and_nothing_else():
    lines = [piece(kind, **EVERYTHING.profile, magic_resistance=1) for kind in ("living", "machine")]
    stats = [stat for line in lines for stat in GAME.card(filled(GAME, line), house_rules(GAME))]
    assert [
        {stat.label for stat in stats if stat.colour == STUD_COLOURS[colour]}
        for colour in ("red", "yellow", "green", "blue")
    ] == [{"HP, living"}, {"HP, mechanical", "Repair"}, {"Move"}, {"Magic"}]


def test_k2_each_piece_is_played_once_a_round():
    bout = Bout([TROOPER] * 2, TROOPER)
    bout.do("red-1", "move")
    assert bout.status("red-1") == ["1 action left"]
    bout.do("red-2", "move")
    assert bout.refused("red-1", "move").code == "played"
    bout.do("red-2", "move")
    assert bout.refused("red-2", "move").code == "played"
    assert bout.do("red-2", "move", overrule=True).overruled[0]["rule"] == "K2"
    bout.next_round()
    assert bout.status("red-1") == bout.status("red-2") == ["2 actions left"]


def test_k2_sides_may_alternate_piece_by_piece():
    bout = Bout([TROOPER] * 3, [TROOPER] * 2, alternate=True)
    bout.do("red-1", "move")
    assert bout.refused("red-2", "move").code == "one-piece"
    assert bout.end_turn().summary.endswith("Blue to play.")
    bout.end_turn()  # with no piece played, Blue passes
    bout.do("red-2", "move")
    assert bout.end_turn().summary.endswith("Red to play.")
    bout.do("red-3", "move")
    assert bout.table.round == 1
    assert "Round 2 begins." in bout.end_turn().summary


def test_k2_the_turn_passes_when_the_side_to_move_is_gone():
    bout = Bout(TROOPER, TROOPER, TROOPER)
    bout.do("red", "concede")
    assert bout.table.turn == "blue"
    bout.next_round()
    assert bout.table.turn == "blue"


@pytest.mark.parametrize(
    ("distance", "band", "bricks"), [(12, 20, 3), (19.9, 20, 3), (20, 20, 2), (23, 10, 1)]
)
def test_k3_each_full_band_costs_a_brick(distance, band, bricks):
    assert Bout(TROOPER, TROOPER, band=band).bricks("red-1", "shoot", target="blue-1", distance=distance) == (
        bricks,
        2,
    )


def test_k3_healing_is_resisted_with_full_hp():
    bout = Bout([piece(repair=5), piece("machine", hp=4)], TROOPER)
    assert bout.refused("red-1", "repair", target="red-2").code == "unhurt"
    bout.set_hp("red-2", 1)
    assert bout.bricks("red-1", "repair", target="red-2") == (5, 4)
    bout.do("red-1", "repair", target="red-2", dice=rolled(3, 1))
    assert bout["red-2"].hp_left == 3
    bout.do("red-1", "repair", target="red-2", dice=rolled(5))
    assert bout["red-2"].hp_left == 4


@pytest.mark.parametrize("ground", ["rough", "water"])
def test_k4_move_5_on_slow_ground_is_2_a_move_and_4_a_turn(ground):
    bout = Bout(TROOPER, TROOPER)
    assert bout.refused("red-1", "move", distance=6).code == "too-far"
    assert bout.refused("red-1", "move", ground=ground, distance=2.5).rule == "K4"
    for _ in range(2):
        assert "up to 2 studs" in bout.do("red-1", "move", ground=ground).summary
    assert bout.refused("red-1", "move", ground=ground).code == "played"


def test_k4_lying_down_and_standing_take_an_action_each():
    bout = Bout(piece(actions=4), TROOPER)
    bout.do("red-1", "lie-down")
    assert bout.status("red-1") == ["3 actions left", "prone"]
    assert bout.do("red-1", "move").summary == "Piece crawled up to 2 studs."
    bout.do("red-1", "stand-up")
    assert bout.status("red-1") == ["1 action left"]


def test_k5_a_stunt_is_move_against_six_on_agreed_terms():
    bout, terms = Bout(TROOPER, TROOPER), {"stakes": "Leaps the gap", "damage": 1}
    assert bout.refused("red-1", "stunt").field == "stakes"
    assert bout.bricks("red-1", "stunt", **terms) == (5, 6)
    assert bout.bricks("red-1", "stunt", resist=2, **terms) == (5, 2)
    assert "Leaps the gap" in bout.do("red-1", "stunt", dice=rolled(2, 1), **terms).summary
    assert bout["red-1"].damage == 0
    bout.do("red-1", "stunt", dice=rolled(2, 2), **terms)
    assert bout["red-1"].damage == 1


def test_k8_a_lock_needs_repair_and_two_studs():
    bout = Bout([piece(repair=2), TROOPER], TROOPER)
    assert bout.refused("red-2", "pick-lock", distance=1, door=0).rule == "K8"
    assert bout.refused("red-1", "pick-lock", distance=3, door=0).code == "out-of-range"
    assert bout.odds("red-1", "pick-lock", distance=2, door=0)["roll"]["success"] == 1 - Q * Q
    assert bout.bricks("red-1", "pick-lock", distance=2, door=3) == (2, 3)


@pytest.mark.parametrize(("disturbed", "hp"), [(False, 4), (True, 2)])
def test_k9_a_sleeper_has_only_armour_and_heals_if_undisturbed(disturbed, hp):
    bout, shot = Bout(piece(hp=5, dodge=3), TROOPER), {"target": "red-1", "distance": 1}
    bout.set_hp("red-1", 3)
    bout.do("red-1", "sleep")
    bout.end_turn()
    assert bout.bricks("blue-1", "shoot", cover=True, **shot) == (3, 1)
    bout.do("blue-1", "shoot", dice=rolled(int(disturbed)), **shot)
    assert ("asleep" in bout.status("red-1")) != disturbed
    bout.end_turn()
    bout.do("red-1", "move")
    assert (bout["red-1"].hp_left, bout.status("red-1")) == (hp, ["1 action left"])


def test_k9_a_sleeper_that_is_passed_over_wakes_too():
    bout = Bout(TROOPER, TROOPER)
    bout.set_hp("red-1", 1)
    bout.do("red-1", "sleep")
    bout.next_round()
    assert bout["red-1"].hp_left == 1
    assert "Trooper woke, 1 HP better." in bout.end_turn().summary


def test_k9_who_may_sleep():
    bout = Bout([TROOPER, piece("machine")], TROOPER)
    assert "sleep" not in bout.offered("red-2")
    assert bout.refused("red-1", "sleep", driving=True).code == "driving"
    assert bout.refused("red-1", "sleep", cramped=True).code == "no-room"
    bout.do("red-1", "move")
    assert bout.refused("red-1", "sleep").code == "has-acted"


def test_k15_players_add_actions():
    bout = Bout(
        TROOPER, TROOPER, added=[{"name": "Taunt", "bricks": 4, "resist": 1, "note": "It turns round"}]
    )
    assert bout.bricks("red-1", "own-action") == (4, 1)
    assert "It turns round" in bout.do("red-1", "own-action", dice=rolled(1)).summary
    assert "failed" in bout.do("red-1", "improvise", name="Juggle", bricks=2, dice=rolled(0)).summary
    assert bout.status("red-1") == ["played"]


EVERYTHING = piece(saber=True, grenades=True, bombs=True, repair=3, magic=4, hp=3, actions=4)
ADDED = [{"name": "Taunt", "bricks": 2}]


@pytest.mark.parametrize(
    ("switch", "lost"),
    {
        "ground": "lie-down",
        "stunts": "stunt",
        "explosions": "grenade time-bomb remote-bomb",
        "sabers": "throw-saber",
        "locks": "pick-lock",
        "sleep": "sleep",
        "spells": "missile heal force-field morale telekinesis",
        "missiles": "missile",
        "distant_healing": "heal",
        "fields": "force-field",
        "morale": "morale",
        "telekinesis": "telekinesis",
        "own_actions": "own-action improvise",
    }.items(),
)
def test_each_switch_turns_off_its_own_rule_alone(switch, lost):
    on, off = (
        Bout(EVERYTHING, TROOPER, added=ADDED, **{switch: so}).offered("red-1") for so in (True, False)
    )
    assert set(on) - set(off) == set(lost.split())


@pytest.mark.slow
def test_random_skirmishes_end_and_reach_every_action():
    untaken = {action.key for action in GAME.actions}
    for seed in range(40):
        armies = [[EVERYTHING, piece("vehicle")]] * (2 + seed % 3)
        untaken -= Bout(*armies, added=ADDED, alternate=bool(seed % 2)).play_out(seed)
        if seed >= 5 and not untaken:
            break
    assert not untaken


@pytest.mark.parametrize(("size", "hero"), [(0, False), (1, False), (1, True), (4, False), (500, True)])
def test_t5_default_pieces_can_fell_each_other(size, hero):
    line = GAME.default_line("Unit", size, hero)
    bout = Bout(line, line)
    (check,) = bout.checks("red-1", "shoot", **AT_BLUE)
    assert check.odds() == counted_odds(check)
    assert check.odds()["0"] < 0.7
