"""Our starter set. Its names and figures are invented, but for the medium missile's blast radius."""

from dataclasses import replace
from typing import Any

from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Line
from playbook.starwars.tables import INFANTRY, MEDIUM_MISSILE_BLAST


def _weapon(name: str, kind: str, damage: int, reach: int, blast: float = 0, rounds: int = 1) -> Answers:
    return {"name": name, "kind": kind, "damage": damage, "range": reach, "blast": blast, "rounds": rounds}


def _unit(name: str, kind: str, cost: int, hp: int, move: int, *weapons: Answers, **hold: Any) -> Line:
    return Line(name, kind, {"cost": cost, "hp": hp, "move": move, "weapons": list(weapons), **hold})


PISTOL = _weapon("Blaster pistol", "blaster", 1, 20)
RIFLE = _weapon("Blaster rifle", "blaster", 2, 40)
LONG_RIFLE = _weapon("Long blaster", "blaster", 2, 75)
LIGHT_LASER = _weapon("Light laser", "laser", 3, 50)
HEAVY_LASER = _weapon("Heavy laser", "laser", 6, 70)
MISSILE = _weapon("Medium missile", "missile", 5, 60, MEDIUM_MISSILE_BLAST)
MISSILE_RACK = _weapon("Missile rack", "missile", 3, 60, 2.5, rounds=2)
HOWITZER = _weapon("Howitzer", "artillery", 6, 120, 6)
BOMBS = _weapon("Bombs", "bomb", 7, 10, 5, rounds=2)

TROOPER = _unit("Trooper", INFANTRY, 100, 2, 15, RIFLE)
MARKSMAN = _unit("Marksman", INFANTRY, 150, 2, 15, LONG_RIFLE)
ROCKETEER = _unit("Missile trooper", INFANTRY, 250, 2, 12, MISSILE, PISTOL)
COMMANDER = _unit("Commander", INFANTRY, 200, 5, 18, RIFLE)
BIKE = _unit("Scout bike", "speeder", 300, 4, 45, LIGHT_LASER)
CARRIER = _unit("Troop carrier", "vehicle", 500, 12, 30, LIGHT_LASER, room=6)
TANK = _unit("Hover tank", "vehicle", 900, 16, 25, HEAVY_LASER, MISSILE_RACK)
FIELD_GUN = _unit("Field gun", "vehicle", 600, 6, 8, HOWITZER)
WALKER = _unit("Light walker", "walker", 700, 12, 20, HEAVY_LASER)
BOMBER = _unit("Bomber", "flyer", 800, 8, 50, BOMBS, LIGHT_LASER)
DROPSHIP = _unit("Dropship", "flyer", 800, 14, 45, LIGHT_LASER, room=4, carries=["walker"])

STARTERS = (TROOPER, MARKSMAN, ROCKETEER, COMMANDER, BIKE, CARRIER, TANK, FIELD_GUN, WALKER, BOMBER, DROPSHIP)
ARMIES = {
    "Armoured column": (replace(TROOPER, count=6), ROCKETEER, COMMANDER, CARRIER, TANK),
    "Landing party": (replace(TROOPER, count=4), replace(MARKSMAN, count=2), BIKE, WALKER, DROPSHIP),
    "Siege battery": (replace(TROOPER, count=6), replace(ROCKETEER, count=2), FIELD_GUN, BOMBER),
}
LARGEST = 100


def for_size(name: str, size: int, hero: bool) -> Line:
    """T5: a minifig is a trooper. Anything larger is a vehicle, whose gun grows with its HP."""
    if size <= 1:
        return replace(COMMANDER if hero else TROOPER, name=name)
    size = min(size, LARGEST)
    laser = _weapon("Laser cannon", "laser", size + 1, 50)
    return _unit(name, "vehicle", 200 * size, 4 * size + 3 * hero, 25, laser, room=2 * (size - 2))
