"""The `odds/` answers, worked out again from the written rules, with none of the games' code or tables."""

from collections import Counter
from itertools import product
from math import comb, isclose

import pytest

from playbook.refusal import Refusal
from tablegames.games import games
from tablegames.odds.api import odds_of

D6, D10 = range(1, 7), range(1, 11)
RIFLE, CANNON = {10: 4, 20: 6, 30: 8}, {20: 5, 30: 7, 40: 9}
GUNS = {
    "rifle": RIFLE,
    "sniper": {30: 4, 40: 6, 50: 8},
    "heavy": RIFLE,
    "machine-gun": {15: 4, 25: 6, 35: 8},
    "heavy-machine-gun": {20: 4, 30: 6, 40: 8},
}
EXPLOSIVES = {"rocket": RIFLE, "cannon": CANNON, "mortar": CANNON, "grenade": {10: 4, 15: 6, 20: 8}}
BANDS = GUNS | EXPLOSIVES | {"railgun": {30: 5, 45: 7, 60: 9}}
ARMOUR = {"none": 3, "light": 5, "heavy": 7, "super-heavy": 9}
FLAGS = ("vest", "shield", "from_vehicle", "at_passenger", "targeting")


def asked(game, question, **fields):
    """The outcomes, or the code of the refusal."""
    try:
        return odds_of(games()[game], games()[game].questions[question], fields)
    except Refusal as refusal:
        return refusal.code


def shares(names, results):
    counts = Counter(results)
    return {name: counts[name] / counts.total() for name in names}


def modern_shot(weapon, distance, armour, vest, shield, from_vehicle, at_passenger, targeting):
    """The outcomes, or every code that the shot could be refused with."""
    armour = None if at_passenger else armour  # the target is then the figure, not its vehicle
    needs = next((roll for reach, roll in BANDS[weapon].items() if distance <= reach), None)
    too_near = weapon == "railgun" and distance < 20
    codes = ["out-of-range"] * (needs is None or too_near) + ["cannot-harm"] * bool(armour and weapon in GUNS)
    if codes:
        return codes
    accuracy = 2 * (targeting - from_vehicle - at_passenger)

    def result(die):
        if die + accuracy < needs:
            return "miss"
        if armour:
            kills = weapon == "grenade" or die >= ARMOUR[armour]
        else:
            bare = not (vest or shield)
            kills = bare or weapon in EXPLOSIVES or max(die, die + accuracy) >= needs + vest + 2 * shield
        return "kill" if kills else "hit"

    return shares(("miss", "hit", "kill"), map(result, D10))


@pytest.mark.parametrize("weapon", BANDS)
def test_a_modern_shot_at_the_edge_of_every_band(weapon):
    edges = {0, 19.5, *BANDS[weapon], *(reach + 0.5 for reach in BANDS[weapon]), 20}
    for distance, armour, ticks in product(edges, [None, *ARMOUR], product((False, True), repeat=5)):
        fields = dict(zip(FLAGS, ticks, strict=True), weapon=weapon, distance=distance)
        answer = asked("modern", "shot", **fields, **({"vehicle_armor": armour} if armour else {}))
        expected = modern_shot(weapon, distance, armour, *ticks)
        assert answer in (expected if isinstance(expected, list) else [expected]), (fields, armour)


def test_every_modern_melee():
    adds = {None: 0, "knife": 3, "sword": 2}
    for mine, theirs, behind in product(adds, adds, (False, True)):
        leads = [a + 1 + 2 * behind + adds[mine] - d - adds[theirs] for a, d in product(D10, D10)]
        results = ["attacker" if lead > 0 else "defender" if lead else "tie" for lead in leads]
        fields = {"attacker_weapon": mine, "defender_weapon": theirs, "from_behind": behind}
        answer = asked("modern", "melee", **{name: value for name, value in fields.items() if value})
        assert answer == shares(("attacker", "tie", "defender"), results), fields


def test_every_star_wars_shot():
    faces = dict.fromkeys(("missile", "artillery", "bomb"), "miss miss half half full full")
    faces |= {"laser": "miss half half full full full", "blaster": "miss miss full full full full"}
    for weapon, target, cover in product(faces, ("infantry", "vehicle"), (*range(8), 50)):
        blocks = cover if target == "infantry" and weapon not in ("artillery", "bomb") else 0
        rolls = product(D6, faces[weapon].split())
        results = [damage if blocks < 3 or first >= 4 else "miss" for first, damage in rolls]
        expected = "no-line-of-sight" if blocks >= 5 else shares(("miss", "half", "full"), results)
        fields = {"weapon": weapon, "target": target, "cover": cover}
        assert asked("starwars", "shot", **fields) == expected, fields


def test_opposed_brick_rolls_from_none_to_forty():
    def on_their_sides(bricks):
        return [(n, comb(bricks, n) * 0.262**n * 0.738 ** (bricks - n)) for n in range(bricks + 1)]

    for attack, resist in product((*range(9), 17, 40), repeat=2):
        expected = {str(margin): 0 for margin in range(attack + 1)}
        for (mine, p), (theirs, q) in product(on_their_sides(attack), on_their_sides(resist)):
            expected[str(max(mine - theirs, 0))] += p * q
        answer = asked("bow", "opposed", attack=attack, resist=resist)
        assert answer.keys() == expected.keys()
        assert all(isclose(answer[margin], expected[margin]) for margin in expected), (attack, resist)
