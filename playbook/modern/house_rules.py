"""The figures that the game's text leaves out. They are ours, and players may change them."""

from dataclasses import replace

from playbook.modern.tables import CANNON, DIE, VEHICLES, WEAPONS, Weapon
from playbook.skirmish.asks import Answers, Ask

OBJECTIVES = {"last-standing": "Last side standing", "flag": "Capture the flag", "demolition": "Demolition"}
CHASSIS_FIGURES = {
    "cost": "cost (CP)",
    "speed": "speed (inches)",
    "seats": "seats",
    "mounts": "weapons it may mount",
}


def _whole(name: str, label: str, default: int, rule: str, least: int = 0, most: int = 1000) -> Ask:
    return Ask(name, label, "whole", default, least=least, most=most, rule=rule, source="house")


def _inches(name: str, label: str, default: float, rule: str) -> Ask:
    return Ask(name, f"{label} (inches)", "number", default, rule=rule, source="house")


def _bands(name: str, label: str, rule: str) -> Ask:
    columns = (
        Ask("needs", "Needs", "whole", required=True, least=1, most=DIE),
        Ask("up_to", "Up to (inches)", "number", required=True),
    )
    rows = [{"needs": needs, "up_to": reach} for needs, reach in CANNON]
    return Ask(name, label, "rows", rows, most=6, columns=columns, rule=rule, source="house")


def chassis_rule(kind: str, figure: str) -> str:
    return f"{kind.replace('-', '_')}_{figure}"


HOUSE_RULES = (
    Ask("objective", "Objective", "choice", "last-standing", options=OBJECTIVES, rule="N11", source="house"),
    _whole("actions", "Actions a turn, for each figure", 1, "N1", 1, 10),
    _whole("hero_cost", "Hero: cost (CP)", 15, "N1"),
    _whole("feat_die", "Feat: sides of each die", DIE, "N1", 2, 20),
    Ask("hero_wins_ties", "Feat: the Hero wins ties", "flag", True, rule="N1", source="house"),
    _inches("heavy_speed", "Heavy: speed", 3, "N1"),
    *(
        _whole(f"{it}_cost", f"{it.title()}: cost (CP)", 0, "N2")
        for it in ("vest", "shield", "knife", "sword")
    ),
    _whole("launcher_cost", "Grenade launcher: cost (CP)", 2, "N2"),
    _whole("railgun_cost", "Railgun: cost (CP)", 15, "N3"),
    _whole("grenade_cost", "Grenade: cost (CP)", 0, "N3"),
    _whole("mortar_cost", "Mortar: cost (CP)", 0, "N3"),
    _bands("mortar_bands", "Mortar: rolls needed", "N3"),
    _inches("mortar_blast", "Mortar: blast", 3, "N3"),
    _whole("targeting_cost", "Targeting package: cost (CP)", 5, "N4"),
    *(
        Ask(
            chassis_rule(kind, figure),
            f"{chassis.label}: {CHASSIS_FIGURES[figure]}",
            "number" if figure == "speed" else "whole",
            getattr(chassis, figure),
            rule="N6",
            source="house",
        )
        for kind, chassis in VEHICLES.items()
        for figure in chassis.ours
    ),
    _bands("rack_bands", "Missile rack: rolls needed", "N6"),
    _inches("rack_blast", "Missile rack: blast", 3, "N6"),
    _whole("rack_shots", "Missile rack: shots a turn", 2, "N6", 1, 10),
    _inches("revive_reach", "Medic: reach", 1, "N9"),
    _whole("revives", "Medic: tries a turn", 1, "N9", 1, 10),
    _whole("revive_needs", "Medic: roll needed to revive", 4, "N9", 1, DIE),
    _whole("sidearm_needs", "Medic’s gun: roll needed", 4, "N9", 1, DIE),
    _inches("sidearm_range", "Medic’s gun: range", 10, "N9"),
    Ask("strikes_repeat", "Air strike: another for every 15 kills", "flag", True, rule="N10", source="house"),
    _inches("strike_blast", "Air strike: blast", 5, "N10"),
)


def weapon_named(key: str, rules: Answers) -> Weapon:
    if key == "sidearm":
        return Weapon("Medic’s gun", ((rules["sidearm_needs"], rules["sidearm_range"]),), gun=True)
    if key not in ("mortar", "rack"):
        return WEAPONS[key]
    rows = sorted(rules[f"{key}_bands"], key=lambda row: row["up_to"])
    bands = tuple((row["needs"], row["up_to"]) for row in rows)
    weapon = replace(WEAPONS["mortar"], bands=bands, blast=rules[f"{key}_blast"])
    return weapon if key == "mortar" else replace(weapon, label="Missile rack", shots=rules["rack_shots"])
