"""E2 and E3, sentence by sentence."""

from decimal import Decimal
from fractions import Fraction

import pytest

from playbook.cards.campaign import crowd_lost, extra_life, share_lost, toll, underdog, units_lost
from playbook.table import ATTACKER, DEFENDER, LOCALS, MEDDLER, Contingent, Fighter, Table

HALF = Fraction(1, 2)


def unit(key, value=1, **more):
    return Fighter(key, key, 4, Decimal(str(value)), **more)


def force(key, side, count):
    return Contingent(key, side, fighters=tuple(unit(f"{key}-{n}") for n in range(count)))


def lost(share, *fighters):
    return units_lost(Contingent("lions", ATTACKER, fighters=fighters), share)


def crowd(value, tracked=0):
    return Contingent(LOCALS, DEFENDER, True, crowd=Decimal(str(value)), crowd_lost=Decimal(tracked))


@pytest.mark.parametrize(("defenders", "loot", "side"), [(2, 0, DEFENDER), (3, 0, None), (2, 2, ATTACKER)])
def test_e2_the_underdog_is_the_side_with_the_smaller_total(defenders, loot, side):
    forces = force("a", ATTACKER, 3), force("d", DEFENDER, defenders), force("m", MEDDLER, 9)
    assert underdog(Table(forces, loot_in_use=Decimal(loot))) == side


def test_e2_each_benny_is_one_life_and_ten_at_most():
    assert [extra_life(bennies) for bennies in (0, 1, 10, 11)] == [0, 1, 10, 10]


@pytest.mark.parametrize(
    ("start", "end", "share"), [(30, 15, HALF), (40, 20, HALF), (30, -4, 1), (30, 36, 0)]
)
def test_e3_the_share_is_of_the_starting_life_from_none_to_all(start, end, share):
    assert share_lost(start, end) == share


def test_e3_the_cheapest_fall_first_rounded_down_to_whole_units():
    units = unit("tower", 4), unit("horse", 2.5), unit("spear"), unit("dog", 0.5)
    assert lost(HALF, *units) == ["dog", "spear", "horse"]
    assert lost(Fraction(29, 60), *units) == ["dog", "spear"]
    assert lost(Fraction(1), *units) == ["dog", "spear", "horse", "tower"]


def test_e3_a_third_is_exact():
    assert lost(share_lost(30, 20), unit("a"), unit("b"), unit("c")) == ["a"]


def test_e3_of_one_price_the_first_mustered_fall_first_garrisons_too_and_heroes_last():
    units = unit("hero", hero=True), unit("guard", garrison=True), unit("b"), unit("a")
    assert lost(HALF, *units) == ["guard", "b"]


def test_e3_a_damaged_unit_is_as_cheap_as_it_came():
    assert lost(HALF, unit("horse", 3), unit("wreck", 4, brought=2, damage=2)) == ["wreck"]


def test_e3_no_life_lost_costs_not_even_a_worthless_unit():
    assert lost(Fraction(0), unit("flag", 0), unit("spear")) == []


def test_e3_tracked_losses_count_towards_the_share_and_the_withdrawn_are_safe():
    units = unit("a", fate="withdrawn"), unit("b"), unit("c"), unit("d", fate="captured", by="dragons")
    assert lost(HALF, *units) == ["b"]


@pytest.mark.parametrize(
    ("value", "size", "share", "fallen"),
    [(5, 1, HALF, 2), (7, 2, HALF, 3), (7, 2, 1, 7), (7, 2, Fraction(1, 30), 0), (2.5, 0, HALF, 0.5)],
)
def test_e3_the_locals_fall_in_whole_units_of_their_size(value, size, share, fallen):
    assert crowd_lost(crowd(value), size, share) == Decimal(str(fallen))


def test_e3_the_locals_tracked_losses_stand():
    assert crowd_lost(crowd(6, tracked=4), 1, HALF) == 4


def test_e3_allies_share_their_leads_fate_and_meddlers_are_untouched():
    forces = force("a", ATTACKER, 4), force("ally", ATTACKER, 2), force("m", MEDDLER, 4), crowd(6)
    cost = toll(Table(forces), {ATTACKER: HALF, DEFENDER: Fraction(1, 3)}, loser=ATTACKER)
    assert cost.destroyed == {"a": ["a-0", "a-1"], "ally": ["ally-0"]}
    assert (cost.conceded, cost.locals_lost) == (["a", "ally"], 2)
