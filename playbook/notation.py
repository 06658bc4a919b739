"""BrikWars' dice notation, such as 2d6+1: dice and whole numbers, added or taken away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from playbook.refusal import Refusal, invalid

LONGEST_NOTATION, MOST_DICE, MOST_SIDES, MOST_BONUS = 40, 100, 100, 1_000


@dataclass(frozen=True)
class Handful:
    """What is to be rolled."""

    groups: tuple[tuple[int, int], ...]  # how many, and their sides; a count below 0 is taken away
    bonus: int

    def __str__(self) -> str:
        dice = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        return dice.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")


def read_notation(text: str) -> Handful:
    # Building the grammar would slow every start of the site.
    import dice
    from pyparsing import ParseBaseException

    def unreadable() -> Refusal:
        return invalid(f"“{text}” is not a roll. Write it like 1d6, 2d6+1 or 1d8+1d6-2.", "dice")

    def terms(node: Any, sign: int) -> Iterator[tuple[int, int | None]]:
        kind = type(node)
        if isinstance(node, int):
            yield sign * node, None
        elif kind is dice.elements.Dice and isinstance(node.amount, int) and isinstance(node.sides, int):
            yield sign * node.amount, int(node.sides)
        elif kind in (dice.elements.Add, dice.elements.Sub, dice.elements.Negate):
            for place, operand in enumerate(node.operands):
                taken = kind is dice.elements.Negate or (kind is dice.elements.Sub and place)
                yield from terms(operand, -sign if taken else sign)
        else:
            raise unreadable()

    if len(text) > LONGEST_NOTATION:
        raise invalid(f"A roll is written in {LONGEST_NOTATION} characters at most.", "dice")
    # The library knows far more, and its brackets and repeats have no bound.
    plain = text.lower().replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[0-9d+\- ]+", plain) or re.search(r"[d+\-] *[+\-]|d *d", plain):
        raise unreadable()
    try:
        found = list(terms(dice.parse_expression(plain.strip().removeprefix("+"))[0], 1))
    except ParseBaseException:
        raise unreadable() from None
    groups = tuple((count, sides) for count, sides in found if sides is not None)
    bonus = sum(count for count, sides in found if sides is None)
    if not groups or not all(count for count, _ in groups):
        raise unreadable()
    if (count := sum(abs(count) for count, _ in groups)) > MOST_DICE:
        raise invalid(f"That is {count:,} dice, and one roll has {MOST_DICE} at most.", "dice")
    if not all(2 <= sides <= MOST_SIDES for _, sides in groups):
        raise invalid(f"A die has from 2 to {MOST_SIDES} sides.", "dice")
    if abs(bonus) > MOST_BONUS:
        raise invalid(f"A roll adds or takes away {MOST_BONUS:,} at most.", "dice")
    return Handful(groups, bonus)
