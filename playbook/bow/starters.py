"""Ready-made pieces and armies. But for the trooper's Move and Actions, their figures are ours."""

from dataclasses import replace

from playbook.bow.figures import MOST_TYPED
from playbook.skirmish.game import Line

TROOPER = Line("Trooper", "trooper", {})
ARCHER = Line("Archer", "trooper", {"weapon": "arrows"})
GRENADIER = Line("Grenadier", "living", {"move": 6, "grenades": True})
MEDIC = Line("Medic", "living", {"weapon_class": 1, "repair": 5})
SAPPER = Line("Sapper droid", "machine", {"weapon": "close", "weapon_class": 1, "repair": 3, "bombs": True})
KNIGHT = Line(
    "Saber knight",
    "living",
    {"weapon": "none", "saber": True, "skill": 2, "dodge": 2, "hp": 3, "magic": 3, "magic_resistance": 2},
)
WIZARD = Line("Wizard", "living", {"weapon": "close", "weapon_class": 1, "magic": 5, "magic_resistance": 2})
SPEEDER = Line("Speeder", "vehicle", {"move": 12, "weapon_class": 4, "armour": 2, "hp": 4})

STARTERS = (TROOPER, ARCHER, GRENADIER, MEDIC, SAPPER, KNIGHT, WIZARD, SPEEDER)
ARMIES = {
    "Star patrol": (replace(TROOPER, count=2), GRENADIER, SAPPER, SPEEDER),
    "Tower wardens": (replace(ARCHER, count=2), MEDIC, KNIGHT, WIZARD),
}


def for_size(name: str, size: int, hero: bool) -> Line:
    """T5. Attack grows faster than Defence, so that big pieces can still fell each other."""
    if size == 1 and not hero:
        return Line(name, "trooper", {})
    profile = {
        "hp": min(max(2 * size, 1) + 2 * hero, MOST_TYPED),
        "skill": 1 + 2 * hero,
        "weapon_class": min(1 + size, 20),
        "dodge": 1 + hero,
        "armour": min((size + 1) // 2, 8),
    }
    return Line(name, "vehicle" if size > 1 and not hero else "living", profile)
