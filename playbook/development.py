"""Income, capacity, and the price of ground and safety."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil

from playbook.settings import Settings


def income(working: int, settings: Settings) -> Decimal:
    """V1."""
    return settings.base_income + settings.income_per_production * working


def capacity(working: int, settings: Settings) -> Decimal:
    """V2."""
    return settings.base_capacity + settings.capacity_per_production * working


def _price(level: int, listed: Sequence[int], cost: int) -> int:
    """F4: the club's own price for that level; past the end of its list, so much for each level."""
    return listed[level - 1] if level <= len(listed) else cost * level


def spotlight_price(held: int, settings: Settings) -> int:
    """V3, in Glory."""
    return _price(max(held, 1), settings.spotlight_prices, settings.spotlight_cost)


def facility_price(production: int, settings: Settings) -> int:
    """V3, in Glory, for the Facility after the present ones."""
    return _price(production + 1, settings.production_prices, settings.production_cost)


def fortification_price(fortification: int, settings: Settings) -> int:
    """V4, in Sacrifice, for the level after the present one."""
    return _price(fortification + 1, settings.fortification_prices, settings.fortification_cost)


def alert_price(alert: int, settings: Settings) -> int:
    """V5, in any bricks, for the level after the present one."""
    return _price(alert + 1, settings.alert_prices, settings.alert_cost)


def enlisting_price(value: Decimal, settings: Settings) -> Decimal:
    """A4: a share of a prisoner's current value, rounded up to a quarter."""
    return Decimal(ceil(4 * value * settings.enlist_share)) / 4
