"""What a unit is worth, and how much harm it can take."""

from decimal import Decimal

HERO_SIZE = 1
HERO_VALUE = Decimal(2)
COMMAND_DICE = (4, 6, 8, 10, 12)


def current_value(value: Decimal, damage: int) -> Decimal:
    """S6: 1Ü less per inch of damage, never below 1Ü nor above its value."""
    return min(value, max(value - damage, Decimal(1))) if damage else value


def most_damage(size: int) -> int:
    """S6: damage is less than Size, or zero."""
    return max(size - 1, 0)
