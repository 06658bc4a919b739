"""A campaign's settings. Every default here is a house default."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any


@dataclass(frozen=True)
class Settings:
    start_budget: Decimal = Decimal(30)
    start_alert: int = 1
    start_production: int = 1
    start_fortification: int = 2
    hero_cost: Decimal = Decimal(2)
    revive_cost: Decimal = Decimal(1)
    locals_per_level: Decimal = Decimal(4)
    loss_steps: tuple[Decimal, ...] = (Decimal(0), Decimal("0.5"), Decimal(1))
    treasure_share: Decimal = Decimal("0.5")
    resource_value: Decimal = Decimal(2)
    offensives_per_round: int = 1
    base_income: Decimal = Decimal(2)
    income_per_production: Decimal = Decimal(1)
    base_capacity: Decimal = Decimal(3)
    capacity_per_production: Decimal = Decimal(3)
    spotlight_cost: int = 1
    production_cost: int = 1
    remobilize_cost: int = 1
    fortification_cost: int = 1
    alert_cost: int = 1
    enlist_share: Decimal = Decimal("0.5")
    alert_limits_size: bool = True
    alert_limits_value: bool = True
    spotlight_prices: tuple[int, ...] = ()
    production_prices: tuple[int, ...] = ()
    fortification_prices: tuple[int, ...] = ()
    alert_prices: tuple[int, ...] = ()
    victory_glory: int = 0
    bricks_by_hand: bool = False
    absent_ground_safe: bool = True

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Settings":
        """From JSON numbers or Decimals; what is left out has its default."""
        figures = {field.name: stored.get(field.name, field.default) for field in fields(cls)}
        for field in fields(cls):
            if field.type is Decimal:
                figures[field.name] = Decimal(str(figures[field.name]))
            elif isinstance(field.default, tuple):
                figures[field.name] = tuple(figures[field.name])
        figures["loss_steps"] = tuple(Decimal(str(step)) for step in figures["loss_steps"])
        return cls(**figures)
