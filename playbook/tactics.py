"""The tactical roll, and what it decides about deployment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from playbook.refusal import Refusal, invalid
from playbook.table import LOCALS, Contingent, Fighter, Table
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


def best_specialist(fighters: Sequence[Fighter]) -> int | None:
    return max((each.command_die for each in fighters if each.command_die), default=None)


def tactical_die(fighters: Sequence[Fighter]) -> int | None:
    """D2: the best Specialist's die, one size up with a Scout."""
    best = best_specialist(fighters)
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


def best_score(scores: Mapping[str, int], key: str) -> int:
    """D7: the better of a Faction's two forces. With no force it is 0, as it is for the locals."""
    return max(scores.get(key, 0), scores.get(key + GARRISON_SUFFIX, 0))


def outscores_an_enemy(table: Table, scores: Mapping[str, int], key: str) -> bool:
    """D7."""
    return any(best_score(scores, key) > best_score(scores, enemy.key) for enemy in table.enemies(key))


def check_second_force(first: Sequence[Fighter], second: Sequence[Fighter]) -> None:
    """D7: the same forces take the field, each with those who made its roll."""
    before, after = (Contingent("", "", fighters=tuple(force)) for force in (first, second))
    pairs = [
        ("garrison", "garrison", before.garrison, after.garrison),
        ("sent force", "units", before.sent, after.sent),
    ]
    for word, field, was, now in pairs:
        if bool(was) != bool(now):
            raise invalid(f"Mustering again cannot {'remove' if was else 'add'} a {word}.", field, "D7")
    for word, field, was, now in pairs:
        if (die := best_specialist(was)) is None:
            continue
        if all(each.command_die != die for each in now):
            message = f"A Specialist with a d{die} rolled for the {word}, so it must keep one."
            raise Refusal("commander-needed", message, "D7", field)
        if any(each.scout for each in was) and not any(each.scout for each in now):
            message = f"A Scout helped the {word} with its roll, so it must keep one."
            raise Refusal("commander-needed", message, "D7", field)


def in_new_order(roll: Tactics, on_field: Sequence[RollingForce]) -> Tactics:
    """D7: the dice and scores stand, and ties (D3, D4) follow the new turn order."""
    return replace(outcome(on_field, roll.scores), dice=roll.dice)
