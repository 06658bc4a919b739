"""Income, capacity, and the price of ground and safety."""

from decimal import Decimal
from math import ceil

from playbook.settings import Settings


def income(working: int, settings: Settings) -> Decimal:
    """V1."""
    return settings.base_income + settings.income_per_production * working


def capacity(working: int, settings: Settings) -> Decimal:
    """V2."""
    return settings.base_capacity + settings.capacity_per_production * working


def spotlight_price(held: int, settings: Settings) -> int:
    """V3, in Glory."""
    return settings.spotlight_cost * max(held, 1)


def facility_price(production: int, settings: Settings) -> int:
    """V3, in Glory, for the Facility after the present ones."""
    return settings.production_cost * (production + 1)


def fortification_price(fortification: int, settings: Settings) -> int:
    """V4, in Sacrifice, for the level after the present one."""
    return settings.fortification_cost * (fortification + 1)


def alert_price(alert: int, settings: Settings) -> int:
    """V5, in any bricks, for the level after the present one."""
    return settings.alert_cost * (alert + 1)


def enlisting_price(value: Decimal, settings: Settings) -> Decimal:
    """A4: a share of a prisoner's current value, rounded up to a quarter."""
    return Decimal(ceil(4 * value * settings.enlist_share)) / 4
