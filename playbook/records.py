"""A5: what one settled battle adds to the records of those who were there."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from playbook.table import ACTIVE, ATTACKER, CAPTURED, DESTROYED, WITHDRAWN

SURVIVED = "survived"  # every unit counts this
HERO_COUNTS = ("battles", "victories", "falls", "captures", "rescues", "rescued")
COUNTED_AS = {ACTIVE: SURVIVED, WITHDRAWN: SURVIVED, DESTROYED: "falls", CAPTURED: "captures"}


def earned(
    forces: Mapping[str, Iterable[Mapping[str, Any]]], victor: str | None, rescues: Mapping[str, str]
) -> dict[str, Counter[str]]:
    """By unit. `forces` has each Faction's units as they are stored, and `rescues` each freed unit's rescuer."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for faction, units in forces.items():
        freed = {key for key, rescuer in rescues.items() if rescuer == faction}
        for unit in units:
            own = counts[unit["key"]]
            own[COUNTED_AS[unit.get("fate", ACTIVE)]] += 1
            if unit.get("hero"):
                own.update(battles=1, victories=faction == victor, rescues=bool(freed - {unit["key"]}))
    for key in rescues:
        counts[key]["rescued"] += 1
    return counts


def hero_record(counts: Mapping[str, int]) -> dict[str, int]:
    """As a Hero's row holds it, without the zeros."""
    return {name: int(counts[name]) for name in HERO_COUNTS if counts.get(name, 0) > 0}


def is_a_victory(outcome: Mapping[str, Any] | None) -> bool:
    """`spoils.victory_counts`, for a stored battle that has a victor. Only among attackers alone has it no enemy."""
    return outcome is not None and any(payout["side"] != ATTACKER for payout in outcome["payouts"])
