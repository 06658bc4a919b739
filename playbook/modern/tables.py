"""The game's tables of figures. Those that are ours are in `house_rules`."""

from dataclasses import dataclass

DIE = 10
SPECIALISTS = ("heavy", "medic", "sniper", "demolition")
FIGURES = ("trooper", *SPECIALISTS, "hero")
TROOPER_COST, SPECIALIST_COST, TROOPERS_FOR_A_SPECIALIST, FIGURE_SPEED = 5, 10, 7, 5
GUN_OF = {"trooper": "rifle", "heavy": "heavy", "medic": "sidearm", "sniper": "sniper", "hero": "rifle"}
PROTECTION = {"vest": 1, "shield": 2}  # each slows its wearer by what it adds
GROUNDS = {"open": "Open ground", "rough": "Rough ground", "water": "Water"}
ACCURACY = {
    "at_passenger": (-2, "at a passenger"),
    "from_vehicle": (-2, "from a vehicle"),
    "targeting": (2, "for targeting"),
}
BLADES = {"knife": 3, "sword": 2}
REACH, SWORD_REACH, ATTACKING, FROM_BEHIND = 1, 1.5, 1, 2
CHARGES = {"small-explosive": "Small explosive", "timed-explosive": "Timed explosive"}
CHARGE_BLAST, FURTHER_CHARGE, MOST_EXPLOSIVES = 5, 3, 2
AIRCRAFT_COST, KILLS_FOR_A_STRIKE = 25, 15


@dataclass(frozen=True)
class Weapon:
    label: str
    bands: tuple[tuple[int, float], ...]  # the roll needed, up to each distance
    gun: bool = False  # cannot harm a vehicle
    explosive: bool = False  # no vest or shield helps
    blast: float = 0
    nearest: int = 0
    shots: int = 1


RIFLE, CANNON = ((4, 10), (6, 20), (8, 30)), ((5, 20), (7, 30), (9, 40))
WEAPONS = {
    "rifle": Weapon("Rifle", RIFLE, gun=True),
    "sniper": Weapon("Sniper rifle", ((4, 30), (6, 40), (8, 50)), gun=True),
    "heavy": Weapon("Heavy gun", RIFLE, gun=True, blast=3),
    "rocket": Weapon("Rocket", RIFLE, explosive=True, blast=3),
    "machine-gun": Weapon("Machine gun", ((4, 15), (6, 25), (8, 35)), gun=True),
    "heavy-machine-gun": Weapon("Heavy machine gun", ((4, 20), (6, 30), (8, 40)), gun=True),
    "cannon": Weapon("Cannon", CANNON, explosive=True, blast=3),
    "railgun": Weapon("Railgun", ((5, 30), (7, 45), (9, 60)), nearest=20),
    "grenade": Weapon("Grenade", ((4, 10), (6, 15), (8, 20)), explosive=True, blast=3),
    "mortar": Weapon("Mortar", CANNON, explosive=True, blast=3),
}
# A vehicle's profile counts each of its weapons under these names.
MOUNTS = {
    "cannons": "cannon",
    "railguns": "railgun",
    "heavy_machine_guns": "heavy-machine-gun",
    "machine_guns": "machine-gun",
}
MOUNT_COSTS = {"machine-gun": 5, "heavy-machine-gun": 10, "cannon": 10}
CANNON_CARRIERS = ("tank", "large-boat")


@dataclass(frozen=True)
class Armour:
    label: str
    number: int
    slows: int
    cost: int
    mecha_seats: int


ARMOURS = {
    "none": Armour("No armour", 3, 0, 0, 0),
    "light": Armour("Light armour", 5, 2, 5, 1),
    "heavy": Armour("Heavy armour", 7, 4, 10, 2),
    "super-heavy": Armour("Super-heavy armour", 9, 7, 15, 3),
}


@dataclass(frozen=True)
class Chassis:
    label: str
    cost: int
    speed: float
    seats: int
    mounts: int
    rough_speed: float | None = None  # where it differs
    boat: bool = False
    ours: tuple[str, ...] = ()  # the figures that are house defaults


VEHICLES = {
    "light-recon": Chassis("Light recon", 15, 15, 2, 2, rough_speed=10),
    "apc": Chassis("APC", 12, 12.5, 6, 2),
    "tank": Chassis("Tank", 25, 10, 3, 2, ours=("speed",)),
    "small-boat": Chassis("Small boat", 10, 10, 2, 1, boat=True),
    "large-boat": Chassis("Large boat", 17, 10, 5, 2, boat=True),
    "mecha": Chassis("Mecha", 20, 10, 0, 3, ours=("speed",)),
    "troop-carrier": Chassis("Troop carrier", 10, 12.5, 10, 0, ours=("cost", "speed", "seats", "mounts")),
    "artillery": Chassis("Artillery", 20, 5, 2, 0, ours=("cost", "speed", "seats", "mounts")),
}
OWN_DESIGN = "vehicle"
