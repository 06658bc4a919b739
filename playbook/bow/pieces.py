"""K2: what a piece is, what it costs, and its card."""

from dataclasses import dataclass

from playbook.bow.figures import (
    BOMB_CLASS,
    GRENADE_CLASS,
    MOST_TYPED,
    SABER_CLASS,
    STUD_COLOURS,
    TROOPER_ACTIONS,
    TROOPER_MOVE,
)
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.game import Kind, Line, Stat
from playbook.skirmish.table import Piece

WEAPONS = {
    "blaster": "Blaster",
    "arrows": "Bow and arrows",
    "gun": "Another distant weapon",
    "close": "Close weapon",
    "none": "None",
}
WEAPON = Ask("weapon", "Weapon", "choice", "blaster", options=WEAPONS)
EXPLOSIVES = (
    Ask("grenades", "Grenades", "flag", rule="K6"),
    Ask("bombs", "Time bombs and remote bombs", "flag", rule="K6"),
)
SABER = Ask("saber", "Light saber", "flag", rule="K7")
FIGURES = (
    Ask("move", "Move", "whole", TROOPER_MOVE, most=MOST_TYPED, hint="Studs for one action."),
    Ask("actions", "Actions a turn", "whole", TROOPER_ACTIONS, least=1, most=10),
    Ask("hp", "HP", "whole", 2, least=1, most=MOST_TYPED),
    Ask("skill", "Skill", "whole", 1, most=20, hint="Attack is skill plus weapon class."),
    WEAPON,
    Ask("weapon_class", "Weapon class", "whole", 2, most=20),
    Ask("dodge", "Dodge", "whole", 1, most=20, hint="Defence is Dodge plus Armour."),
    Ask("armour", "Armour", "whole", 1, most=20),
    Ask("repair", "Repair", "whole", 0, most=20, hint="For healing, repairs and locks."),
    Ask("magic", "Magic", "whole", 0, most=20),
    Ask("magic_resistance", "Magic Resistance", "whole", 0, most=20),
)
KINDS = {
    "trooper": Kind("Trooper", (WEAPON, *EXPLOSIVES)),
    "living": Kind("Living piece", (*FIGURES, SABER, *EXPLOSIVES)),
    "machine": Kind("Mechanical piece", (*FIGURES, SABER, *EXPLOSIVES)),
    "vehicle": Kind("Vehicle", (*FIGURES, *EXPLOSIVES), large=True),
}


@dataclass(frozen=True)
class Figures:
    living: bool
    weapon: str
    skill: int
    weapon_class: int
    dodge: int
    armour: int
    hp: int
    grenades: bool
    bombs: bool
    saber: bool
    move: int = TROOPER_MOVE
    actions: int = TROOPER_ACTIONS
    repair: int = 0
    magic: int = 0
    magic_resistance: int = 0

    @property
    def shoots(self) -> bool:
        return self.weapon not in ("close", "none")


def figures(piece: Piece | Line, rules: Answers) -> Figures:
    """As they stand under these house rules: kit whose rule is off is left at home."""
    found = {ask.name: ask.read(None, "") for ask in KINDS[piece.kind].asks} | piece.profile
    if piece.kind == "trooper":
        found |= {
            name: rules[f"trooper_{name}"] for name in ("skill", "weapon_class", "dodge", "armour", "hp")
        }
    if found["weapon"] == "none":
        found["weapon_class"] = 0
    for kit, switch in (("grenades", "explosions"), ("bombs", "explosions"), ("saber", "sabers")):
        found[kit] = found.get(kit, False) and rules[switch]
    return Figures(living=piece.kind in ("trooper", "living"), **found)


def sabers_held(piece: Piece, rules: Answers) -> int:
    brought = bool(rules["sabers"] and piece.profile.get("saber"))
    return int(piece.marks.get("sabers", brought))


def card(line: Line, rules: Answers) -> list[Stat]:
    its = figures(line, rules)
    armour = its.armour + its.saber * rules["saber_armour"]
    attack = str(its.skill + its.weapon_class)
    if its.saber and its.weapon_class < SABER_CLASS:
        attack = f"{its.skill + SABER_CLASS}" + (f" close, {attack} distant" if its.shoots else "")
    # K2: green, red, yellow and blue are the book's, so nothing else may take them.
    studs = (
        ("Move", its.move, "green"),
        ("Actions", its.actions, "white"),
        ("HP, living" if its.living else "HP, mechanical", its.hp, "red" if its.living else "yellow"),
        ("Skill", its.skill, "orange"),
        (f"{WEAPONS[its.weapon].replace('Another d', 'D')} class", its.weapon_class, "orange"),
        ("Light saber class", its.saber * SABER_CLASS, "orange"),
        ("Grenade class", its.grenades * GRENADE_CLASS, "brown"),
        ("Bomb class", its.bombs * BOMB_CLASS, "brown"),
        ("Dodge", its.dodge, "grey"),
        ("Armour, with saber" if its.saber else "Armour", armour, "grey"),
        ("Repair", its.repair, "yellow"),
        ("Magic", its.magic, "blue"),
        ("Magic Resistance", its.magic_resistance, "purple"),
    )
    return [
        Stat("Attack", attack),
        Stat("Defence", str(its.dodge + armour)),
        *(Stat(label, str(count), count, STUD_COLOURS[colour]) for label, count, colour in studs if count),
    ]
