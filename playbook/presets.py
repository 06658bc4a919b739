"""A1: figures to start a stat card from.

They are as semillakan6's BrikWars Army Generator and Statcard Generator have them.
"""

from collections.abc import Callable
from typing import NamedTuple


class Body(NamedTuple):
    action: str
    move: str
    armor: str


class Weapon(NamedTuple):
    name: str
    use: str
    range: str
    damage: str


MINIFIG = Body("d6", '5"', "4")
HERO = Body("d10", '7"', "2d6")

# Use, Range in inches (None is close combat) and Damage.
Figures = tuple[int, int | None, str]
BY_SIZE: dict[str, Callable[[int], Figures]] = {
    "Melee Weapon": lambda size: (size + 1, None, f"{size} Action {'die' if size == 1 else 'dice'}"),
    "Gun": lambda size: (size + 2, 4 * size + 2, f"{size}d6"),
    "Machine Gun": lambda size: (size + 2, 3 * size + 2, f"{size}d6"),
    "Blast Gun": lambda size: (size + 1, 2 * size + 2, f"{size}d8 \N{MINUS SIGN} distance"),
    "Flame Thrower": lambda size: (size + 1, 2 * size + 2, f"{size}d4 Fire"),
    "Cannon": lambda size: (size + 3, 4 * size, "by ammunition"),
    "Launcher": lambda size: (2 * size, 6 * size, "by payload"),
    "Rocket": lambda size: (2 * size, 6 * size, f"{size}d10"),
}
FOR_MINIFIGS: dict[str, Figures] = {
    "Sword": BY_SIZE["Melee Weapon"](1),
    "Pistol": BY_SIZE["Gun"](1),
    "Heavy Weapon": (3, None, "Action die +2"),
    "Two-Handed Weapon": (4, None, "2 Action dice"),
    "Long-Ranged Weapon": (3, 10, "1d6+1"),
    "AutoGun": (3, 8, "1d6+1"),
    "ShotGun": (3, 6, "1d8+1 \N{MINUS SIGN} distance"),
    "FlameGun": (2, 5, "1d4+1 Fire"),
    "Bazooka": (3, 6, "by ammunition"),
}


def weapon(kind: str, size: int = 1) -> Weapon:
    """A minifig's weapon, or one that is built to a Size."""
    use, reach, damage = FOR_MINIFIGS[kind] if kind in FOR_MINIFIGS else BY_SIZE[kind](size)
    name = kind if kind in FOR_MINIFIGS else f"{kind}, Size {size}"
    return Weapon(name, str(use), "CC" if reach is None else f'{reach}"', damage)
