"""K1 and K3: Brick Rolls, and what their margins come to."""

from dataclasses import dataclass
from fractions import Fraction

from playbook.bow.figures import MOST_THROWN
from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers
from playbook.skirmish.dice import Check, Throw
from playbook.words import counted


@dataclass(frozen=True)
class Handful:
    """The bricks for one roll, and where each comes from."""

    parts: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, label: str, bricks: int) -> "Handful":
        return cls(((label, bricks),))

    def plus(self, label: str, bricks: int) -> "Handful":
        return Handful((*self.parts, (label, bricks))) if bricks else self

    def at(self, distance: float, rules: Answers) -> "Handful":
        """K3."""
        return self.plus("for distance", -int(distance // rules["band"]))

    @property
    def bricks(self) -> int:
        return max(sum(bricks for _, bricks in self.parts), 0)

    def __str__(self) -> str:
        (label, first), *others = self.parts
        more = "".join(f", {'+' if bricks > 0 else '−'}{abs(bricks)} {why}" for why, bricks in others)
        return counted(self.bricks, "brick") + (f" ({label} {first}{more})" if label else "")

    def throw(self, name: str, who: str, rules: Answers) -> Throw:
        if self.bricks > MOST_THROWN:
            message = f"That is {self.bricks} bricks in one roll, and {MOST_THROWN} is the most."
            raise Refusal("too-many-bricks", message, "K1")
        label = f"{who} ({counted(self.bricks, 'brick')})"
        return Throw(name, label, bricks=self.bricks, chance=Fraction(str(rules["chance"])) / 100)


def margin(attack: int, resist: int) -> int:
    return max(attack - resist, 0)


def damage(won_by: int, rules: Answers) -> int:
    table: list[int] = [0, *rules["damage"]]
    beyond = max(won_by - len(table) + 1, 0)
    return table[won_by - beyond] + beyond * int(rules["damage_beyond"])


def sent_back(held_by: int, rules: Answers) -> int:
    """K7."""
    table: list[int] = [0, *rules["returned"]]
    return table[min(held_by, len(table) - 1)]


def margin_check(attack: Throw, resist: Throw) -> Check:
    outcomes = {str(n): f"Wins by {n}" if n else "Fails" for n in attack.faces}
    return Check("roll", "The margin", [attack, resist], lambda a, r: str(margin(a, r)), outcomes)


def success_check(label: str, attack: Throw, resist: Throw) -> Check:
    outcomes = {"failure": "Fails", "success": "Succeeds"}
    return Check("roll", label, [attack, resist], lambda a, r: "success" if a > r else "failure", outcomes)


def damage_check(
    name: str, label: str, attack: Throw, resist: Throw, hp: int, rules: Answers, returns: bool = False
) -> Check:
    """Names the damage dealt, as far as the HP left; damage sent back is below zero."""

    def dealt(lead: int) -> int:
        if lead < 0:
            return -sent_back(-lead, rules) if returns else 0
        return min(damage(lead, rules), hp)

    def told(amount: int) -> str:
        if amount < 0:
            return f"Sent back for {-amount}"
        return "Falls" if amount == hp else f"{amount or 'No'} damage"

    amounts = sorted({dealt(lead) for lead in range(-resist.bricks, attack.bricks + 1)})
    outcomes = {str(amount): told(amount) for amount in amounts}
    return Check(name, label, [attack, resist], lambda a, r: str(dealt(a - r)), outcomes)


def healing_check(label: str, attack: Throw, resist: Throw, wounds: int, rules: Answers) -> Check:
    def removed(won_by: int) -> int:
        return min(won_by * int(rules["healing"]), wounds)

    outcomes = {str(n): f"{n} HP back" if n else "No change" for n in map(removed, attack.faces)}
    return Check("roll", label, [attack, resist], lambda a, r: str(removed(margin(a, r))), outcomes)
