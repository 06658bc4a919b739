"""Tick boxes for printed sheets."""

from dataclasses import dataclass

from battles.display.ranks import Rank
from playbook.table import CAPTURED, DESTROYED, WITHDRAWN

# Past these, ticking is slower than writing a number, so a sheet leaves a blank.
MOST_BOXES = 40
MOST_DAMAGE = 12
CROSSED = "\N{MULTIPLICATION SIGN}"
MARKS = {DESTROYED: CROSSED, CAPTURED: "C", WITHDRAWN: "W"}


@dataclass(frozen=True)
class UnitBox:
    mark: str
    damage: list[str]


def boxes(count: int, crossed: int = 0, most: int = MOST_BOXES) -> list[str]:
    """What is written in each tick box; no boxes at all if there would be too many."""
    return [CROSSED] * crossed + [""] * (count - crossed) if count <= most else []


def unit_boxes(rank: Rank) -> list[UnitBox]:
    """One for each unit, marked with whatever has been tracked so far."""
    if rank.count > MOST_BOXES:
        return []
    return [
        UnitBox(MARKS.get(each.fate, ""), boxes(rank.most_damage, each.damage, MOST_DAMAGE))
        for each in rank.fighters
    ]
