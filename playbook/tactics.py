"""The tactical roll, and what it decides about deployment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from playbook.table import LOCALS, Fighter, Table
from playbook.units import COMMAND_DICE

GARRISON_SUFFIX = ":garrison"


@dataclass(frozen=True)
class RollingForce:
    key: str
    camp: tuple[str, str]
    sent: bool
    die: int | None


@dataclass(frozen=True)
class Tactics:
    dice: dict[str, int]
    scores: dict[str, int]
    order: list[str]
    swaps: dict[str, str]
    ambush: list[str]


def tactical_die(fighters: Sequence[Fighter]) -> int | None:
    """D2: the best Specialist's die, one size up with a Scout."""
    best = max((each.command_die for each in fighters if each.command_die), default=None)
    if best and any(each.scout for each in fighters):
        return min(best + 2, COMMAND_DICE[-1])
    return best


def forces(table: Table, turn_order: Sequence[str]) -> list[RollingForce]:
    """Every force in turn order, a garrison before its Faction's sent force: the order of all ties."""
    found = []
    for key in turn_order:
        each = table[key]
        if key == LOCALS:
            found.append(RollingForce(key, each.camp, sent=False, die=None))
        if each.garrison:
            found.append(
                RollingForce(key + GARRISON_SUFFIX, each.camp, sent=False, die=tactical_die(each.garrison))
            )
        if each.sent:
            found.append(RollingForce(key, each.camp, sent=True, die=tactical_die(each.sent)))
    return found


def score(face: int | None) -> int:
    """D2: a 1 is a critical failure."""
    return face if face and face > 1 else 0


def outcome(on_field: Sequence[RollingForce], faces: Mapping[str, int]) -> Tactics:
    """D3 to D5."""
    scores = {force.key: score(faces.get(force.key)) for force in on_field}
    swaps, ambush = {}, []
    for force in on_field:
        enemies = (other.key for other in on_field if other.camp != force.camp)
        best = max(enemies, key=scores.__getitem__, default=None)
        if best is None:
            continue
        if not scores[force.key] and scores[best]:
            swaps[force.key] = best
        if force.sent and scores[force.key] and scores[force.key] >= 2 * scores[best]:
            ambush.append(force.key)
    dice = {force.key: force.die for force in on_field if force.die}
    return Tactics(dice, scores, sorted(scores, key=scores.__getitem__), swaps, ambush)
