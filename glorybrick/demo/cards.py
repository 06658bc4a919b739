"""What the demo's stat cards say, by name. The story gives each its Size and value."""

from typing import Any

from playbook.presets import HERO, MINIFIG, Body, weapon


def _arm(name: str, kind: str, size: int = 1) -> dict[str, str]:
    return weapon(kind, size)._replace(name=name)._asdict()


def _card(body: Body, *weapons: dict[str, str], **more: Any) -> dict[str, Any]:
    return {**body._asdict(), "weapons": list(weapons), **more}


SWORD, CUTLASS, KATANA = (_arm(name, "Sword") for name in ("Sword", "Cutlass", "Katana"))
BLASTER = _arm("Blaster", "Pistol")
OFFICER = MINIFIG._replace(action="d8")
ENGINE = Body("d6", '5"', "1d10")
VEHICLE = Body("d6", '10"', "1d10")

CARDS = {
    "Sir Aldric": _card(
        HERO, _arm("Lionheart", "Heavy Weapon"), equipment=["Shield", "Cape"], notes="Never reads the map."
    ),
    "Knight": _card(MINIFIG, SWORD, equipment=["Shield"], notes="For the Lion!"),
    "Archer": _card(MINIFIG, _arm("Longbow", "Long-Ranged Weapon")),
    "Royal Herald": _card(MINIFIG, SWORD, equipment=["Trumpet", "Banner"]),
    "Lancer": _card(Body("d6", '10"', "1d6"), _arm("Lance", "Two-Handed Weapon"), specialties=["Rider"]),
    "Catapult": _card(ENGINE, _arm("Throwing arm", "Launcher", 2), equipment=["Three boulders"]),
    "Battering Ram": _card(ENGINE, _arm("Ram", "Melee Weapon", 2), deflection=True),
    "Captain Redbeard": _card(
        HERO, CUTLASS, _arm("Flintlock", "Pistol"), notes="His word is his bond, until lunch."
    ),
    "Swabbie": _card(MINIFIG, CUTLASS, equipment=["Mop"]),
    "Musketeer": _card(MINIFIG, _arm("Musket", "Long-Ranged Weapon"), CUTLASS),
    "First Mate": _card(OFFICER, _arm("Blunderbuss", "ShotGun"), equipment=["Spyglass"]),
    "Cannon": _card(ENGINE, _arm("Long Tom", "Cannon", 2), equipment=["Cannonballs"]),
    "War Parrot": _card(Body("d4", '10"', "1"), specialties=["Flies", "Repeats secrets"]),
    "Land Galleon": _card(Body("d6", '5"', "2d10"), _arm("Broadside", "Cannon", 3), power="8"),
    "Master Kaze": _card(HERO, _arm("Staff", "Two-Handed Weapon"), notes="Was behind you all along."),
    "Little Sparrow": _card(HERO, KATANA, equipment=["Grappling hook"]),
    "Ninja": _card(MINIFIG, KATANA, specialties=["Climbs walls"]),
    "Star Thrower": _card(MINIFIG, _arm("Throwing stars", "Pistol")),
    "Smoke Scout": _card(MINIFIG, KATANA, equipment=["Smoke bombs"]),
    "Sensei": _card(OFFICER, _arm("Staff", "Two-Handed Weapon"), equipment=["Teapot"]),
    "Battle Kite": _card(Body("d6", '10"', "1d6"), _arm("Fireworks", "Rocket"), specialties=["Flies"]),
    "Commander Vega": _card(HERO, _arm("Ray rifle", "AutoGun"), equipment=["Air tanks"]),
    "Ranger": _card(MINIFIG, BLASTER, equipment=["Air tanks"]),
    "Signals Officer": _card(MINIFIG, BLASTER, equipment=["Radio"]),
    "Medibot": _card(MINIFIG, specialties=["Medik"]),
    "Jet Trooper": _card(MINIFIG._replace(move='10"'), BLASTER, equipment=["Jet pack"]),
    "Moon Rover": _card(VEHICLE, _arm("Twin lasers", "Machine Gun", 2), power="4"),
    "Hover Sled": _card(VEHICLE, BLASTER, specialties=["Hovers"]),
    "Walker": _card(
        Body("d6", '5"', "2d10"), _arm("Laser", "Gun", 2), _arm("Stomp", "Melee Weapon", 2), power="6"
    ),
}
