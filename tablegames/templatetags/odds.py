"""A check's odds, as a player reads them."""

from dataclasses import dataclass
from fractions import Fraction

from django import template

from playbook.skirmish.dice import Check

register = template.Library()

# A longer list of outcomes, such as the margins of forty bricks, folds its long shots away.
MOST_SHOWN = 6
LONG_SHOT = Fraction(1, 200)


@dataclass(frozen=True)
class Chance:
    name: str
    label: str
    odds: Fraction

    @property
    def width(self) -> str:
        return f"{float(self.odds) * 100:.1f}%"


@register.filter
def percent(odds: Fraction) -> str:
    """To one decimal place, but never rounded to impossible or certain."""
    if 0 < odds < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < odds < 1:
        return ">99.9%"
    return f"{int(odds * 1000 + Fraction(1, 2)) / 10:g}%"


@register.simple_tag
def chances(check: Check) -> dict[str, list[Chance]]:
    every = [Chance(name, check.outcomes[name], odds) for name, odds in check.odds().items()]
    least = LONG_SHOT if len(every) > MOST_SHOWN else 0
    return {
        "likely": [each for each in every if each.odds >= least],
        "unlikely": [each for each in every if each.odds < least],
    }
