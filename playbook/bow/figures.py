"""BOW's fixed figures, and the house rules that fill its gaps."""

from dataclasses import replace
from typing import Any

from playbook.skirmish.asks import Ask

TROOPER_MOVE, TROOPER_ACTIONS = 5, 2
COVER = 1
STUNT = 6
BLAST, GRENADE_CLASS, BOMB_CLASS = 10, 3, 4
SABER_CLASS = 4
LOCK_REACH = 2
FIELD_LENGTH, FIELD_HEIGHT = 8, 6
LIFT = 10
MOST_TYPED, MOST_THROWN = 40, 200  # bricks: in one figure, and in one roll

# name: (rule, label)
SWITCHES = {
    "ground": ("K4", "Lying prone, and slow ground"),
    "stunts": ("K5", "Stunts"),
    "explosions": ("K6", "Grenades and bombs"),
    "sabers": ("K7", "Light sabers"),
    "locks": ("K8", "Locks and doors"),
    "sleep": ("K9", "Sleep"),
    "spells": ("K10", "Spells of any kind"),
    "missiles": ("K11", "Spell: magic missile"),
    "distant_healing": ("K11", "Spell: distant heal"),
    "fields": ("K12", "Spell: force field"),
    "morale": ("K13", "Spell: morale"),
    "telekinesis": ("K14", "Spell: telekinesis"),
    "own_actions": ("K15", "Actions of your own"),
}
STUD_COLOURS = {
    "green": "#3f9b4b",
    "white": "#f4f4f4",
    "yellow": "#f5c928",
    "grey": "#9ba19d",
    "red": "#d0392b",
    "orange": "#f58a24",
    "blue": "#2f74d8",
    "brown": "#94623a",
    "purple": "#9a56c2",
}
RESISTS = {"magic_resistance": "Its Magic Resistance", "hp": "Its full HP", "nothing": "Nothing"}
OWN_ACTION = (
    Ask("name", "Name", "text", required=True, most=60),
    Ask("bricks", "Bricks thrown", "whole", required=True, least=1, most=MOST_TYPED),
    Ask("resist", "Bricks resisting", "whole", 0, most=MOST_TYPED),
    Ask("note", "Note", "text", most=200),
)


def _ours(rule: str, *ask: Any, **more: Any) -> Ask:
    return replace(Ask(*ask, **more), rule=rule, source="house")


HOUSE_RULES = (
    *(Ask(name, label, "flag", True, rule=rule) for name, (rule, label) in SWITCHES.items()),
    Ask(
        "chance",
        "A brick’s chance (%)",
        "number",
        26.2,
        least=1,
        most=99,
        hint="Of landing on its side, by the author’s count.",
        rule="K1",
    ),
    _ours("K1", "damage", "Damage for a margin of 1, 2, 3…", "wholes", [1, 2, 3, 4, 5, 6], most=MOST_TYPED),
    _ours("K1", "damage_beyond", "Then, for each point more", "whole", 1, most=10),
    _ours("K2", "trooper_skill", "A trooper’s skill", "whole", 1, most=20),
    _ours("K2", "trooper_weapon_class", "A trooper’s weapon class", "whole", 2, most=20),
    _ours("K2", "trooper_dodge", "A trooper’s Dodge", "whole", 1, most=20),
    _ours("K2", "trooper_armour", "A trooper’s Armour", "whole", 1, most=20),
    _ours("K2", "trooper_hp", "A trooper’s HP", "whole", 2, least=1, most=MOST_TYPED),
    _ours("K2", "stud_cost", "Cost of each stud on a card", "whole", 1, most=100),
    _ours(
        "K2",
        "alternate",
        "Sides take turns piece by piece",
        "flag",
        False,
        hint="Otherwise a side plays all its pieces in one turn.",
    ),
    _ours("K3", "band", "Studs of distance that cost a brick", "whole", 20, least=1),
    _ours("K3", "healing", "Healing for each point of margin", "whole", 1, least=1, most=10),
    _ours("K7", "saber_armour", "Armour from a light saber", "whole", 2, most=20),
    _ours(
        "K7",
        "returned",
        "Damage sent back when a saber wins by 1, 2, 3…",
        "wholes",
        [0, 1],
        most=MOST_TYPED,
        hint="The last figure holds for any wider win.",
    ),
    _ours(
        "K10",
        "lasting_spells",
        "Force fields and morale last until the caster’s next turn",
        "flag",
        True,
        hint="By the book they end with the round, so the side that plays last gains little from them.",
    ),
    _ours("K14", "lift_object", "An object resists telekinesis with", "whole", 0, most=20),
    _ours(
        "K14", "lift_piece", "A piece resists telekinesis with", "choice", "magic_resistance", options=RESISTS
    ),
    _ours("K14", "lift_vehicle", "A vehicle resists telekinesis with", "choice", "hp", options=RESISTS),
    Ask("added", "Your own actions", "rows", columns=OWN_ACTION, most=20, rule="K15", source="reading"),
)
