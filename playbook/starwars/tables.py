"""The game's figures. Distances are in centimetres, and heights in blocks."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WeaponKind:
    label: str
    half: int  # W4: the lowest face that does half damage
    full: int  # and full damage
    blasts: bool = False  # W6
    lobbed: bool = False  # W5, W6: it ignores cover, and needs no sight
    salvo: bool = False  # W3: its card may give it more than one round a turn


WEAPON_KINDS = {
    "laser": WeaponKind("Laser cannon", half=2, full=4),
    "missile": WeaponKind("Missile", half=3, full=5, blasts=True, salvo=True),
    "artillery": WeaponKind("Artillery", half=3, full=5, blasts=True, lobbed=True),
    "bomb": WeaponKind("Bomb", half=3, full=5, blasts=True, lobbed=True, salvo=True),
    "blaster": WeaponKind("Blaster", half=3, full=3),
}

INFANTRY = "infantry"
VEHICLE_KINDS = {"vehicle": "Ground vehicle", "walker": "Walker", "speeder": "Speeder", "flyer": "Flyer"}

BUDGETS = (2500, 4000, 7000)  # W1
INFANTRY_CLIMB, VEHICLE_CLIMB = 2, 3  # W3
PART_COVER, FULL_COVER, PAST_COVER = 3, 5, 4  # W5: two heights, and the face that gets past the lower
MEDIUM_MISSILE_BLAST = 3.5
HATCH_REACH = 5  # W7, W8
HALF_LIVE, ALL_LIVE, VEHICLE_LIVES = 3, 5, 4  # W8: the lowest faces
