from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from playbook.refusal import Refusal
from playbook.skirmish import play
from playbook.skirmish.armies import army_cost, broken_limits, filled, read_line
from playbook.skirmish.asks import read_answers
from playbook.skirmish.table import Side
from playbook.starwars import GAME
from playbook.starwars.starters import (
    BIKE,
    BOMBER,
    CARRIER,
    COMMANDER,
    DROPSHIP,
    FIELD_GUN,
    ROCKETEER,
    TANK,
    TROOPER,
    WALKER,
)
from tests.support.skirmishing import Fight, counted_odds


def several(count, line=TROOPER):
    return replace(line, count=count)


def fight(*armies):
    """With the sides in the order given."""
    found = Fight(GAME, *armies)
    found.do("red", "opening", dice={side.key: 6 - n for n, side in enumerate(found.table.sides)})
    return found


def next_round(war):
    for _ in war.table.sides_left():
        war.do(war.table.turn, "end-turn")


def shot(die, target="blue-1", distance=10, **more):
    return {"target": target, "distance": distance, "dice": {"die": die}, **more}


def twelfths(miss, half, full):
    return {"miss": Fraction(miss, 12), "half": Fraction(half, 12), "full": Fraction(full, 12)}


def asked(**answers):
    question = GAME.questions["shot"]
    check = question.check(read_answers(question.asks, answers), {})
    assert check.odds() == counted_odds(check)
    return check.odds()


def offered(war, piece):
    return [action.key for action, _ in play.offers(GAME, war.table, war[piece].side, piece)]


def test_w1_an_army_is_held_to_its_credits():
    assert GAME.budgets == (2500, 4000, 7000)
    for army in GAME.armies.values():
        assert broken_limits(GAME, [filled(GAME, line) for line in army], {}, 2500) == []
    army = [filled(GAME, several(3)), filled(GAME, TANK)]
    assert army_cost(GAME, army, {}) == 1200
    assert [each.code for each in broken_limits(GAME, army, {}, 1199)] == ["over-budget"]


def test_w1_a_team_acts_at_once_with_each_player_s_own_units():
    war = fight([several(2)], [TROOPER])
    war["red-1"].controller, war["red-2"].controller = "ann", "bo"
    for piece, player in [("red-2", "bo"), ("red-1", "ann"), ("red-2", "bo")]:
        war.play(replace(war.order(piece, "move", distance=1), player=player))
    with pytest.raises(Refusal, match="moved by ann"):
        war.play(replace(war.order("red-1", "move", distance=1), player="bo"))


def test_w2_play_runs_from_the_highest_roll_and_ties_roll_for_their_own_places():
    war = Fight(GAME, *[[TROOPER]] * 4)
    assert war.refused("red-1", "move", distance=1).code == "owed"
    war.do("red", "opening", dice={"red": 2, "blue": 5, "green": 2, "gold": 5})
    assert war.odds("blue", "opening")["highest"] == {
        "tie": Fraction(1, 6),
        "first-blue": Fraction(5, 12),
        "first-gold": Fraction(5, 12),
    }
    war.do("blue", "opening", dice={"blue": 1, "gold": 1})
    war.do("red", "opening", dice={"red": 5, "green": 6})
    said = war.do("blue", "opening", dice={"blue": 1, "gold": 2}).summary
    assert said.endswith("The order of play is Gold, then Blue, then Green, then Red.")
    assert war.table.turn == "gold"
    assert war.refused("red-1", "move", distance=1).code == "not-your-turn"
    next_round(war)
    assert (war.table.turn, war.table.round) == ("gold", 2)


def test_w2_the_most_sides_find_an_order():
    sides = [Side(f"s{n}", f"Side {n}") for n in range(play.MOST_SIDES)]
    pieces = [piece for side in sides for piece in play.pieces_of(GAME, side.key, [TROOPER], {})]
    (table, _), random = play.lay_table(GAME, {}, sides, pieces), Random(1)
    _, deed = play.prepare(GAME, table, play.Order("opening", "s0"))
    assert set(deed.checks[0].odds().values()) == {Fraction(1, 6)}
    while table.owed:
        play.play(GAME, table, play.Order("opening", table.owed[0].side), random)
    assert sorted(side.key for side in table.sides) == sorted(side.key for side in sides)


def test_w2_the_last_side_with_units_wins_and_a_side_that_is_gone_has_no_turn():
    war = fight([TROOPER], [TROOPER], [TROOPER], [TROOPER])
    war.do("red-1", "fire", **shot(6))
    assert war.do("red", "concede").summary == "Red conceded. It is the turn of Green."
    assert war.do("green-1", "fire", **shot(6, "gold-1")).summary.endswith("Victory for Green!")


def test_w3_a_unit_moves_and_fires_in_parts_up_to_its_card():
    war = fight([TANK], [TANK])
    war.do("red-1", "move", distance=24.7)
    war.do("red-1", "fire", **shot(1))
    war.do("red-1", "move", distance=0.1)
    assert war.refused("red-1", "fire", **shot(1, weapon="1")).code == "no-rounds-left"
    assert "Missile rack" in war.do("red-1", "fire", **shot(1)).summary
    assert GAME.status(war.table, war["red-1"]) == [
        "0.2 cm left",
        "Heavy laser fired",
        "Missile rack: 1 round left",
    ]
    assert war.refused("red-1", "move", distance=0.3).code == "too-far"
    war.do("red-1", "move", distance=0.2)
    assert not GAME.spent(war.table, war["red-1"])
    war.do("red-1", "fire", **shot(1))
    assert GAME.spent(war.table, war["red-1"])
    assert war.refused("red-1", "fire", **shot(1, weapon="2")).code == "no-rounds-left"
    assert war.do("red-1", "fire", **shot(6), overrule=True).overruled[0]["rule"] == "W3"
    next_round(war)
    assert GAME.status(war.table, war["red-1"]) == []
    war.do("red-1", "move", distance=25)


def test_w3_range_sight_and_climbing():
    war = fight([TROOPER, TANK], [TANK])
    assert war.refused("red-1", "fire", **shot(6, distance=40.5)).code == "out-of-range"
    assert war.refused("red-1", "fire", **shot(6, unseen=True)).code == "no-line-of-sight"
    assert war.refused("red-1", "fire", target="blue-1").field == "distance"
    war.do("red-1", "fire", **shot(6, distance=40))
    for piece, blocks in [("red-1", 2), ("red-2", 3)]:
        assert war.refused(piece, "move", distance=1, climb=blocks + 1).code == "too-high"
        war.do(piece, "move", distance=1, climb=blocks)


@pytest.mark.parametrize(
    ("kind", "codes"),
    [
        ("laser", ["too-many-rounds", "no-blast"]),
        ("blaster", ["too-many-rounds", "no-blast"]),
        ("artillery", ["too-many-rounds"]),
        ("missile", []),
        ("bomb", []),
    ],
)
def test_w3_only_missiles_and_bombs_fire_as_often_as_their_card_says(kind, codes):
    weapon = {"name": "Gun", "kind": kind, "damage": 1, "range": 10, "blast": 2, "rounds": 2}
    line = read_line(GAME, {"name": "Droid", "kind": "infantry", "profile": {"weapons": [weapon]}})
    assert [each.code for each in GAME.piece_problems(line, {})] == codes
    war = fight([line], [TANK])
    war.do("red-1", "fire", **shot(1))
    assert bool(war.do("red-1", "fire", **shot(1), overrule=True).overruled) == bool(codes)


@pytest.mark.parametrize(
    ("line", "damages"),
    [
        (BIKE, [0, 2, 2, 3, 3, 3]),
        (ROCKETEER, [0, 0, 3, 3, 5, 5]),
        (FIELD_GUN, [0, 0, 3, 3, 6, 6]),
        (BOMBER, [0, 0, 4, 4, 7, 7]),
        (TROOPER, [0, 0, 2, 2, 2, 2]),
    ],
)
def test_w4_each_face_does_its_damage_with_halves_rounded_up(line, damages):
    for face, damage in enumerate(damages, 1):
        war = fight([line], [TANK])
        war.do("red-1", "fire", **shot(face))
        assert war["blue-1"].damage == damage


def test_w4_a_unit_is_destroyed_at_0_hp_and_its_wreck_stays():
    war = fight([TANK], [BIKE, TROOPER])
    assert war.do("red-1", "fire", **shot(4)).summary.endswith("Scout bike took 6 damage, and is destroyed.")
    assert (war["blue-1"].by, GAME.status(war.table, war["blue-1"])) == ("red", ["its wreck stays"])
    assert war.refused("red-1", "fire", **shot(6)).field == "target"


@pytest.mark.parametrize(
    ("weapon", "in_the_open", "in_cover"),
    [
        ("laser", (2, 4, 6), (7, 2, 3)),
        ("blaster", (4, 0, 8), (8, 0, 4)),
        ("missile", (4, 4, 4), (8, 2, 2)),
        ("artillery", (4, 4, 4), None),
        ("bomb", (4, 4, 4), None),
    ],
)
def test_w5_the_odds_behind_each_height_of_cover(weapon, in_the_open, in_cover):
    for cover in range(7):
        assert asked(weapon=weapon, target="vehicle", cover=cover) == twelfths(*in_the_open)
        if in_cover and cover >= 5:
            with pytest.raises(Refusal) as caught:
                asked(weapon=weapon, target="infantry", cover=cover)
            assert (caught.value.code, caught.value.status) == ("no-line-of-sight", 409)
        else:
            expected = in_cover if in_cover and cover >= 3 else in_the_open
            assert asked(weapon=weapon, target="infantry", cover=cover) == twelfths(*expected)


def test_w5_the_damage_die_is_thrown_only_once_the_cover_is_passed():
    war, aim = fight([several(2)], [several(2)]), {"target": "blue-1", "distance": 5}
    assert war.odds("red-1", "fire", **aim, cover=3) == {"shot": twelfths(8, 0, 4)}
    assert war.refused("red-1", "fire", **aim, cover=5).code == "no-line-of-sight"
    assert war.odds("red-1", "fire", **aim, cover=5, overrule=True) == {"shot": twelfths(8, 0, 4)}
    stopped = war.do("red-1", "fire", **aim, cover=4, dice={"cover": 3, "die": 6})
    assert (len(stopped.dice), war["blue-1"].damage) == (1, 0)
    war.do("red-2", "fire", **aim, cover=4, dice={"cover": 4, "die": 3})
    assert war["blue-1"].fallen


def test_w6_everyone_in_a_blast_rolls_for_itself_with_its_own_cover():
    war = fight([ROCKETEER, COMMANDER], [TANK, several(2)])
    aim = {"target": "blue-1", "distance": 30, "caught": ["blue-1", "red-2", "blue-2"], "covered": ["blue-3"]}
    odds = war.odds("red-1", "fire", **aim)
    assert odds == dict.fromkeys(aim["caught"], twelfths(4, 4, 4)) | {"blue-3": twelfths(8, 2, 2)}
    assert war.refused("red-1", "fire", **aim, weapon="2", overrule=True).field == "caught"
    war.do("red-1", "fire", **aim, dice={"blue-1-die": 6, "red-2-die": 3, "blue-2-die": 2, "blue-3-cover": 3})
    assert [war[key].damage for key in odds] == [5, 3, 0, 0]


def test_w6_artillery_and_bombs_need_range_but_no_sight():
    war = fight([FIELD_GUN, BOMBER, ROCKETEER], [several(2)])
    assert war.refused("red-3", "fire-at-spot", distance=5, unseen=True).code == "no-line-of-sight"
    assert war.refused("red-1", "fire-at-spot", distance=121).code == "out-of-range"
    assert "Nobody was in the blast" in war.do("red-2", "fire-at-spot", distance=5, unseen=True).summary
    war.do("red-1", "fire", **shot(5, unseen=True, cover=9))
    assert war["blue-1"].fallen


def test_w6_a_blast_that_leaves_nobody_is_a_draw():
    war = fight([ROCKETEER], [TROOPER])
    war.do(
        "red-1",
        "fire-at-spot",
        distance=1,
        caught=["red-1", "blue-1"],
        dice={"red-1-die": 6, "blue-1-die": 6},
    )
    assert (war.table.over, war.table.winner) == (True, None)


def test_w7_a_transport_carries_what_its_card_says():
    war = fight([DROPSHIP, several(2, WALKER), BIKE, several(5)], [TROOPER])
    troopers = [f"red-{n}" for n in range(5, 10)]
    assert war.refused("red-1", "load", passengers=troopers, distance=5).code == "no-room"
    assert war.refused("red-1", "load", passengers=["red-4"], distance=5).code == "cannot-carry"
    assert "board" not in offered(war, "red-4")
    assert war.refused("red-2", "board", transport="red-1", distance=5.1).code == "too-far"
    war.do("red-1", "load", passengers=["red-2", *troopers[:4]], distance=5)
    for piece in ("red-3", "red-9"):
        assert war.refused(piece, "board", transport="red-1", distance=1).code == "no-room"
    assert GAME.status(war.table, war["red-1"])[:2] == ["carries 4 of 4 infantry", "carries Light walker 1"]
    assert offered(war, "red-2") == ["get-off"]
    war.do("red", "end-turn")
    assert war.refused("blue-1", "fire", **shot(6, "red-5")).field == "target"


def test_w7_loading_and_unloading_use_up_the_turn():
    war = fight([CARRIER, several(3)], [TANK])
    war.do("red-2", "move", distance=1)
    war.do("red-3", "fire", **shot(1))
    for piece in ("red-2", "red-3"):
        assert war.refused(piece, "board", transport="red-1", distance=1).code == "already-acted"
    war.do("red-1", "move", distance=10)
    war.do("red-4", "board", transport="red-1", distance=1)
    assert war.refused("red-1", "move", distance=1).code == "ferried"
    assert war.refused("red-1", "fire", **shot(6)).code == "ferried"
    next_round(war)
    war.do("red-1", "fire", **shot(1))
    assert war.refused("red-4", "get-off", distance=1).code == "already-acted"
    assert war.refused("red-1", "load", passengers=["red-2"], distance=1).code == "already-acted"
    next_round(war)
    assert war.refused("red-1", "unload", passengers=["red-4"], distance=6).code == "too-far"
    war.do("red-1", "unload", passengers=["red-4"], distance=5)
    assert war.refused("red-1", "fire", **shot(6)).code == "ferried"
    assert war.refused("red-4", "fire", **shot(6)).code == "just-unloaded"
    war.do("red-4", "move", distance=15)
    next_round(war)
    war.do("red-4", "fire", **shot(6))
    assert war["blue-1"].damage == 2


def shot_down(troopers=3):
    war = fight([DROPSHIP, WALKER, several(troopers)], [TANK])
    war.do("red-1", "load", passengers=[f"red-{n}" for n in range(2, 3 + troopers)], distance=1)
    war.do("red", "end-turn")
    war.do("blue", "correct", target="red-1", hp=1)
    war.do("blue-1", "fire", **shot(6, "red-1"))
    return war


@pytest.mark.parametrize(
    ("die", "infantry", "walker"), [(1, 0, 0), (2, 0, 0), (3, 2, 0), (4, 2, 1), (5, 3, 1), (6, 3, 1)]
)
def test_w8_one_die_decides_for_all_aboard(die, infantry, walker):
    war = shot_down()
    assert war.refused("blue", "end-turn").code == "owed"
    assert war.odds("red", "crash") == {
        "infantry": dict.fromkeys(("none", "half", "all"), Fraction(1, 3)),
        "vehicle": dict.fromkeys(("lost", "lives"), Fraction(1, 2)),
    }
    war.do("red", "crash", dice={"die": die})
    if infantry == 2:
        assert war.refused("red", "survivors", survivors=["red-3"]).code == "wrong-count"
        war.do("red", "survivors", survivors=["red-3", "red-5"])
        assert (war["red-4"].fallen, war["red-4"].by) == (True, "blue")
    assert [piece.kind for piece in war.table.standing("red")] == ["walker"] * walker + [
        "infantry"
    ] * infantry
    assert not war.table.owed and not any(piece.aboard for piece in war.table.pieces)
    assert war.table.winner == (None if infantry else "blue")


def test_w8_half_of_one_passenger_needs_no_choice():
    war = shot_down(troopers=1)
    war.do("red", "crash", dice={"die": 3})
    assert ([piece.key for piece in war.table.standing("red")], war.table.owed) == (["red-3"], [])


def test_w8_a_lost_vehicle_s_own_passengers_roll_next():
    war = fight([DROPSHIP, replace(CARRIER, kind="walker"), TROOPER], [TROOPER])
    war.do("red-3", "board", transport="red-2", distance=1)
    war.do("red-2", "board", transport="red-1", distance=1)
    assert war.refused("red-3", "get-off", distance=1).code == "stowed"
    war.do("red", "correct", target="red-1", hp=0)
    assert war.do("red", "crash", dice={"die": 1}).summary.endswith(
        "must roll for those aboard Troop carrier."
    )
    war.do("red", "crash", dice={"die": 6})
    assert offered(war, "red-3") == ["fire", "move"]


def test_the_starter_set_says_that_it_is_ours():
    for line in GAME.starters:
        assert GAME.card(filled(GAME, line), {})[-1].value == "Our starter set, not official"
    own = filled(GAME, replace(ROCKETEER, profile=ROCKETEER.profile | {"hp": 9}))
    assert [stat.value for stat in GAME.card(own, {})][3:] == [
        "Missile: 5 damage to 60 cm, 3.5 cm blast",
        "Blaster: 1 damage to 20 cm",
    ]


@pytest.mark.parametrize("size", [0, 1, 2, 12, 10**6])
def test_a_campaign_s_default_pieces_fight_to_an_end(size):
    lines = [filled(GAME, GAME.default_line("Unit", size, hero)) for hero in (False, True)]
    assert not any(GAME.piece_problems(line, {}) for line in lines)
    war = fight(lines[:1], lines[1:])
    for _ in range(5):
        if not war.table.over:
            war.do("red-1", "fire", **shot(6))
        if not war.table.over:
            next_round(war)
    assert war.table.winner == "red"


@pytest.mark.slow
def test_random_skirmishes_end_and_take_every_action():
    frail = [replace(line, profile=line.profile | {"hp": 3}) for line in (DROPSHIP, WALKER)]
    taken = set()
    for seed in range(12):
        war = fight(*[[*frail, several(2), ROCKETEER]] * (2 + seed % 3))
        war.do("red-1", "load", passengers=["red-2", "red-3", "red-4"], distance=1)
        taken |= war.play_out(seed) | Fight(GAME, [TROOPER], [BOMBER]).play_out(seed)
    assert taken >= {action.key for action in GAME.actions}


@pytest.mark.parametrize("side", ["red", "blue"])
def test_w2_either_side_rolls_for_the_order_or_concedes_first(side):
    war = Fight(GAME, [TROOPER], [TROOPER])
    assert war.refused(side, "correct", target="red-1", hp=0).code == "owed"
    war.do(side, "opening", dice={"red": 1, "blue": 2})
    assert (war.table.turn, war.table.owed) == ("blue", [])
    war = Fight(GAME, [TROOPER], [TROOPER])
    war.do(side, "concede")
    assert war.table.over and war.table.winner not in (side, None)


@pytest.mark.parametrize(("gone", "left"), [("red", ("blue", "green")), ("blue", ("red", "green"))])
def test_w2_the_rest_still_roll_when_one_side_concedes(gone, left):
    war = Fight(GAME, *[[TROOPER]] * 3)
    war.do(gone, "concede")
    assert war.refused(gone, "opening").code == "owed"
    war.do("green", "opening", dice=dict(zip(left, (1, 6), strict=True)))
    assert [side.key for side in war.table.sides_left()] == ["green", left[0]]
    assert (war.table.turn, war.table.round, len(war.table.sides)) == ("green", 1, 3)


def test_w2_a_tie_needs_no_new_roll_once_one_of_its_two_concedes():
    war = Fight(GAME, *[[TROOPER]] * 3)
    war.do("green", "opening", dice={"red": 5, "blue": 5, "green": 1})
    war.do("red", "concede")
    assert (war.table.turn, war.table.round, war.table.owed) == ("blue", 1, [])


def test_no_two_pieces_of_a_side_have_one_name():
    lines = [
        replace(TROOPER, name=name, count=count)
        for name, count in [("Clone", 2), ("Clone 1", 1), ("Clone Boss", 1), ("Clone", 1)]
    ]
    names = [piece.name for piece in play.pieces_of(GAME, "red", lines, {})]
    assert names == ["Clone 2", "Clone 3", "Clone 1", "Clone Boss", "Clone 4"]
