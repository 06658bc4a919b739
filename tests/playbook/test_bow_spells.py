import pytest

from playbook.bow import GAME
from tests.support.bow import TROOPER, Bout, piece, rolled

WIZARD = piece(magic=5, actions=4)
AT_BLUE = {"target": "blue-1", "distance": 5}


def test_k10_a_spell_needs_magic_and_sight_and_friends_resist_it():
    bout = Bout([WIZARD, piece(magic_resistance=3)], TROOPER)
    assert "missile" not in bout.offered("red-2")
    assert bout.refused("red-1", "missile", unseen=True, **AT_BLUE).code == "no-line-of-sight"
    assert bout.bricks("red-1", "morale", raised=["red-2"], distance=1) == (5, 3)


@pytest.mark.parametrize(
    ("resistance", "cover", "bricks"), [(1, False, 2), (1, True, 3), (4, False, 4), (4, True, 5)]
)
def test_k11_a_missile_meets_the_better_defence(resistance, cover, bricks):
    bout = Bout(WIZARD, piece(magic_resistance=resistance))
    assert bout.bricks("red-1", "missile", target="blue-1", distance=20, cover=cover) == (4, bricks)


def test_k11_a_distant_heal_works_on_the_living():
    bout = Bout([WIZARD, piece(hp=3, magic_resistance=9), piece("machine")], TROOPER)
    bout.set_hp("red-2", 1)
    bout.set_hp("red-3", 1)
    assert bout.refused("red-1", "heal", target="red-3", distance=1).code == "not-living"
    assert bout.bricks("red-1", "heal", target="red-2", distance=23) == (4, 3)
    bout.do("red-1", "heal", target="red-2", distance=23, dice=rolled(2, 1))
    assert bout["red-2"].hp_left == 2


def test_k12_a_field_of_power_2_turns_defence_4_into_6_while_it_lasts():
    bout = Bout([WIZARD, piece(dodge=2, armour=2)], piece(grenades=True, move=9))
    assert bout.bricks("red-1", "force-field", distance=12) == (5,)
    bout.do("red-1", "force-field", distance=12, dice={"attack": 0})
    assert not GAME.notes(bout.table)
    bout.do("red-1", "force-field", distance=12, dice={"attack": 2})
    bout.do("red-1", "force-field", distance=12, lengthen="field-1", dice={"attack": 4})
    assert "power 2, 16 studs long" in GAME.notes(bout.table)[0]
    assert bout.refused("red-1", "shoot", field="field-1", **AT_BLUE).code == "not-a-friend"
    bout.end_turn()
    assert bout.bricks("blue-1", "shoot", target="red-2", distance=1) == (3, 4)
    assert bout.bricks("blue-1", "shoot", target="red-2", distance=1, field="field-1") == (3, 6)
    assert bout.bricks("blue-1", "strike", target="red-2", field="field-1") == (3, 6)
    behind = {"behind-field-1": ["red-2"]}
    assert bout.bricks("blue-1", "grenade", distance=15, caught=["red-2"], **behind) == (4, 6)
    assert "Piece 1’s force field fades." in bout.end_turn().summary
    assert not GAME.notes(bout.table)


def test_k13_magic_5_at_23_studs_on_three_pieces_is_4_against_4():
    bout = Bout(WIZARD, [piece(magic_resistance=each) for each in (2, 1, 1)])
    assert bout.bricks("red-1", "morale", lowered=["blue-1", "blue-2", "blue-3"], distance=23) == (4, 4)


def test_k13_morale_stacks_and_ends_when_the_piece_has_been_played():
    bout = Bout([WIZARD, TROOPER, TROOPER], TROOPER)
    bout.do("red-3", "done")
    for roll in (1, 0, 1):
        bout.do(
            "red-1", "morale", raised=["red-2", "red-3"], lowered=["blue-1"], distance=1, dice=rolled(roll)
        )
    assert bout.bricks("red-2", "shoot", **AT_BLUE) == (5, 2)
    assert bout.status("red-3") == ["played"]
    bout.do("red-2", "done")
    assert bout.status("red-2") == ["played"]
    bout.end_turn()
    assert bout.bricks("blue-1", "strike", target="red-2") == (1, 2)
    bout.end_turn()
    assert bout.status("blue-1") == ["2 actions left"]


def test_k13_morale_needs_living_targets_each_picked_once():
    bout = Bout(WIZARD, piece("machine"))
    assert bout.refused("red-1", "morale", lowered=["blue-1"], distance=1).code == "not-living"
    assert bout.refused("red-1", "morale", distance=1).field == "raised"
    assert bout.refused("red-1", "morale", raised=["red-1"], lowered=["red-1"], distance=1).field == "lowered"


@pytest.mark.parametrize(
    ("rules", "bricks"),
    [({}, [0, 3, 7]), ({"lift_object": 1, "lift_piece": "hp", "lift_vehicle": "nothing"}, [1, 2, 0])],
)
def test_k14_telekinesis_is_resisted_by_the_table(rules, bricks):
    bout = Bout(WIZARD, [piece(magic_resistance=3), piece("vehicle", hp=7)], **rules)
    targets = ("object", "blue-1", "blue-2")
    assert [bout.bricks("red-1", "telekinesis", target=each, distance=1)[1] for each in targets] == bricks
    assert bout.refused("red-1", "telekinesis", moved=11, **AT_BLUE).code == "too-far"
    assert bout.refused("red-1", "telekinesis", blocked=True, **AT_BLUE).code == "blocked"


def test_k14_a_saber_within_ten_studs_is_pulled_back():
    bout = Bout(piece(saber=True, magic=2, actions=4, move=9), TROOPER)
    bout.do("red-1", "throw-saber", target="blue-1", distance=15, dice=rolled(0))
    bout.do("red-1", "telekinesis", target="saber-1", distance=15, dice=rolled(1))
    assert "saber thrown" in bout.status("red-1")
    bout.do("red-1", "telekinesis", target="saber-1", distance=5, dice=rolled(1))
    assert "light saber" in bout.status("red-1")


def cast_by(caster, **rules):
    """Three sides, of which one has cast a field and lowered the others' morale, and ended its turn."""
    bout = Bout(WIZARD, WIZARD, WIZARD, **rules)
    while bout.table.turn != caster:
        bout.do(f"{bout.table.turn}-1", "done")
        bout.end_turn()
    enemies = [each.key for each in bout.table.pieces if each.side != caster]
    bout.do(f"{caster}-1", "force-field", distance=1, dice={"attack": 2})
    bout.do(f"{caster}-1", "morale", lowered=enemies, distance=1, dice=rolled(1))
    bout.end_turn()
    return bout


@pytest.mark.parametrize("caster", ["red", "blue", "green"])
def test_k10_every_enemy_plays_once_against_a_spell_whoever_casts_it(caster):
    bout, shot = cast_by(caster), {"target": f"{caster}-1", "distance": 1}
    for _ in range(2):
        assert bout.bricks(f"{bout.table.turn}-1", "shoot", field="field-1", **shot) == (2, 4)
        bout.end_turn()
    assert (bout.table.turn, GAME.notes(bout.table)) == (caster, [])
    bout.end_turn()
    assert bout.bricks(f"{bout.table.turn}-1", "shoot", **shot) == (3, 2)


@pytest.mark.parametrize("rules", [{"lasting_spells": False}, {"alternate": True}])
def test_k10_by_the_book_spells_end_with_the_round(rules):
    bout = cast_by("green", **rules)
    assert (bout.table.round, GAME.notes(bout.table), bout.status("red-1")) == (2, [], ["4 actions left"])


def test_k12_the_field_of_a_side_that_is_out_fades_as_its_turn_is_skipped():
    bout = cast_by("blue")
    bout.do("blue", "concede")
    bout.end_turn()
    assert "until its side’s next turn" in GAME.notes(bout.table)[0]
    assert bout.end_turn().summary.endswith("force field fades. Green to play.")
