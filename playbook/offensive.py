"""Whose turn it is, and what an Offensive puts at stake."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from math import floor

from playbook.settings import Settings


def deal(order: Sequence[str], present: Collection[str], last_dealt: str, count: int) -> list[str]:
    """O1: the next present Factions in order, each at most once, after the last one dealt."""
    start = order.index(last_dealt) + 1 if last_dealt in order else 0
    return [key for key in [*order[start:], *order[:start]] if key in present][:count]


def treasure_at_stake(budget: Decimal, settings: Settings) -> Decimal:
    """P7: a share of the Budget, in whole Ü."""
    return Decimal(floor(budget * settings.treasure_share))
