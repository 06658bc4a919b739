"""Like units on the table as one row, and the words and form values for what has become of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from factions.models import Faction
from playbook.table import ACTIVE, CAPTURED, DESTROYED, FATES, WITHDRAWN, Fighter
from playbook.units import most_damage
from playbook.words import inches


class Plight(NamedTuple):
    """What has become of one unit."""

    fate: str
    by: str | None
    damage: int

    @classmethod
    def of(cls, fighter: Fighter) -> "Plight":
        return cls(fighter.fate, fighter.by, fighter.damage)

    @classmethod
    def chosen(cls, choice: str, damage: int) -> "Plight":
        fate, _, by = choice.partition(":")
        return cls(fate, by or None, damage)

    @property
    def choice(self) -> str:
        """The fate and its doer, as one value of a form."""
        return f"{self.fate}:{self.by}" if self.by else self.fate

    def label(self, called: Mapping[str, str]) -> str:
        fate = "Standing" if self.fate == ACTIVE else self.fate.capitalize()
        return f"{fate} by {called.get(self.by, self.by)}" if self.by else fate

    def words(self, called: Mapping[str, str]) -> str:
        hurt = self.damage and self.fate != DESTROYED
        return self.label(called) + (f", with {self.damage}″ of damage" if hurt else "")

    def casualty(self, unit: str) -> dict[str, object]:
        return {"unit": unit, **self._asdict()}


@dataclass
class Rank:
    """Units that nobody could tell apart when the battle began."""

    fighters: list[Fighter]

    @property
    def first(self) -> Fighter:
        return self.fighters[0]

    @property
    def count(self) -> int:
        return len(self.fighters)

    @property
    def unharmed(self) -> Plight:
        return Plight(ACTIVE, None, self.first.brought)

    @property
    def most_damage(self) -> int:
        return most_damage(self.first.size)

    @property
    def takes_damage(self) -> bool:
        return self.most_damage > self.first.brought

    @property
    def detail(self) -> str:
        first = self.first
        marks = {
            "Hero": first.hero,
            f"Size {first.size}": first.size > 1,
            inches(first.starting_value) + (" each" if self.count > 1 else ""): True,
            f"came with {first.brought}″ of damage": first.brought,
            f"Command d{first.command_die}": first.command_die,
            "Scout": first.scout,
            "garrison": first.garrison,
            "prisoner": first.prisoner,
        }
        return " · ".join(mark for mark, applies in marks.items() if applies)

    def plights(self) -> dict[Plight, list[str]]:
        """The units' keys, by what has become of them. Those still standing come first."""
        found: dict[Plight, list[str]] = {}
        for fighter in sorted(self.fighters, key=lambda each: (FATES.index(each.fate), each.damage)):
            found.setdefault(Plight.of(fighter), []).append(fighter.key)
        return found

    def possible(self, enemies: list[Faction] | None) -> list[Plight]:
        """C1: each fate that these units could meet, by each hand; or, without `enemies`, by nobody yet.

        A result needs no name for its only enemy.
        """
        slayers: list[str | None] = [None]
        captors: list[str | None] = [None]
        if enemies is not None:
            slayers += [enemy.key for enemy in enemies if len(enemies) > 1]
            captors = [enemy.key for enemy in enemies if enemy.headquarters_id]
        return [
            self.unharmed,
            *(Plight(DESTROYED, key, self.first.brought) for key in slayers),
            *(Plight(CAPTURED, key, self.first.brought) for key in captors if not self.first.prisoner),
            Plight(WITHDRAWN, None, self.first.brought),
        ]


def likeness(fighter: Fighter) -> object:
    """What the units of one rank have in common."""
    figures = (fighter.name, fighter.size, fighter.value, fighter.brought, fighter.command_die, fighter.scout)
    return fighter.key if fighter.hero else (*figures, fighter.garrison, fighter.prisoner)


def ranks(fighters: Iterable[Fighter]) -> list[Rank]:
    """The fighters as rows of like units: Heroes first, each alone; then the rest as mustered."""
    found: dict[object, Rank] = {}
    for each in sorted(fighters, key=lambda each: not each.hero):
        found.setdefault(likeness(each), Rank([])).fighters.append(each)
    return list(found.values())
