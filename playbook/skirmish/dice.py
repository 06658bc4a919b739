"""T3. One judge both settles a roll and, taken over every face, gives its odds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb
from random import Random
from typing import Any

from playbook.refusal import invalid

Faces = dict[str, int]


@dataclass(frozen=True)
class Throw:
    """One figure that players read off the table: a die's face, or how many bricks lie on their side."""

    name: str
    label: str
    sides: int = 0  # of a die
    bricks: int = 0
    chance: Fraction = Fraction(0)  # that a brick lands on its side
    # Given the earlier throws, whether this one is made at all. If not, it counts as its lowest face.
    only_if: Callable[[Faces], bool] | None = field(default=None, compare=False)

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1) if self.sides else range(self.bricks + 1)

    @property
    def weights(self) -> dict[int, int]:
        if self.sides:
            return dict.fromkeys(self.faces, 1)
        up, down = self.chance.numerator, self.chance.denominator - self.chance.numerator
        return {n: comb(self.bricks, n) * up**n * down ** (self.bricks - n) for n in self.faces}

    def roll(self, random: Random) -> int:
        if self.sides:
            return random.randint(1, self.sides)
        return sum(random.random() < self.chance for _ in range(self.bricks))


@dataclass(frozen=True)
class Check:
    """Something that the dice decide. Checks may share a throw, as everyone in a blast does."""

    name: str
    label: str
    throws: Sequence[Throw]
    judge: Callable[..., str]  # given a face for each throw
    outcomes: Mapping[str, str]  # every one that it may name, with its label, worst first

    def outcome(self, faces: Faces) -> str:
        return self.judge(*(faces.get(throw.name, throw.faces[0]) for throw in self.throws))

    def odds(self) -> dict[str, Fraction]:
        import icepool

        dice: list[Any] = [icepool.Die(throw.weights) for throw in self.throws]
        judged: Any = icepool.map(self.judge, *dice, star=False) if dice else icepool.Die([self.judge()])
        return {name: judged.probability(name) for name in self.outcomes}


def throws_of(checks: Iterable[Check]) -> list[Throw]:
    return list({throw.name: throw for check in checks for throw in check.throws}.values())


def throw_all(throws: Sequence[Throw], typed: Any, random: Random) -> Faces:
    """The faces that were typed; with `None`, rolled ones."""
    if typed is not None:
        if not isinstance(typed, Mapping):
            raise invalid("The dice must be an object, with a figure for each throw.", "dice")
        for name in typed.keys() - {throw.name for throw in throws}:
            raise invalid(f"This action has no throw called “{name[:80]}”.", f"dice.{name[:80]}")
    faces: Faces = {}
    for throw in throws:
        if throw.only_if is None or throw.only_if(faces):
            faces[throw.name] = throw.roll(random) if typed is None else _typed(throw, typed.get(throw.name))
    return faces


def _typed(throw: Throw, face: Any) -> int:
    if face is None and len(throw.faces) == 1:  # no bricks to throw
        return throw.faces[0]
    if isinstance(face, bool) or not isinstance(face, int | float) or face not in throw.faces:
        message = f"{throw.label}: type a whole number from {throw.faces[0]} to {throw.faces[-1]}."
        raise invalid(message, f"dice.{throw.name}", "T3")
    return int(face)
