"""What a player decides about each sort of piece, and some that are ready made."""

from dataclasses import replace

from playbook.modern.tables import ARMOURS, BLADES, CANNON_CARRIERS, CHARGES, OWN_DESIGN, VEHICLES
from playbook.skirmish.asks import Ask
from playbook.skirmish.game import Kind, Line

BLADE_OPTIONS = {blade: f"{blade.title()} (+{adds})" for blade, adds in BLADES.items()}
ARMOUR_OPTIONS = {key: armour.label for key, armour in ARMOURS.items()}
KIT = (
    Ask("vest", "Vest", "flag", hint="1 slower, and 1 harder to kill. It must be on the model.", rule="N2"),
    Ask("shield", "Shield", "flag", hint="2 slower, and 2 harder to kill.", rule="N2"),
    Ask("blade", "Blade", "choice", options=BLADE_OPTIONS, rule="N7"),
)
LAUNCHER = Ask("launcher", "Grenade launcher", "flag", rule="N2")
HEAVY_EXPLOSIVE = Ask(
    "explosive",
    "Explosive",
    "choice",
    options={"rocket": "Rocket", "small-explosive": "Small explosive"},
    rule="N2",
)
EXPLOSIVES = Ask(
    "explosives",
    "Explosives",
    "choices",
    ["grenade", "small-explosive"],
    options=CHARGES | {"grenade": "Grenade", "mortar": "Mortar"},
    hint="Two at most. This figure has no gun and no armour.",
    rule="N2",
)
DESIGN = (
    Ask("cost", "Cost, unarmed (CP)", "whole", 15, rule="N6"),
    Ask("speed", "Speed (inches)", "number", 10, rule="N6"),
    Ask("rough_speed", "Speed on rough ground", "number", hint="Leave it out if it is the same.", rule="N6"),
    Ask("seats", "Seats", "whole", 2, least=1, most=100, rule="N6"),
    Ask("mounts", "Weapons it may mount", "whole", 1, most=20, rule="N6"),
    Ask("boat", "Water only", "flag", rule="N6"),
)


def _fittings(kind: str) -> tuple[Ask, ...]:
    tank = kind == "tank"
    treads = "A tank needs heavy armour or better, and treads on the model." if tank else ""
    armour = "heavy" if tank else "none"
    return (
        Ask("armour", "Armour", "choice", armour, options=ARMOUR_OPTIONS, hint=treads, rule="N5"),
        Ask("machine_guns", "Machine guns", "whole", 0, most=9, rule="N3"),
        Ask("heavy_machine_guns", "Heavy machine guns", "whole", 0, most=9, rule="N3"),
        Ask("cannons", "Cannons", "whole", int(tank), most=9, extra=kind not in CANNON_CARRIERS, rule="N3"),
        Ask("railguns", "Railguns", "whole", 0, most=9, rule="N3"),
        Ask("targeting", "Targeting package", "flag", hint="Its own weapons are 2 more accurate.", rule="N4"),
        Ask(
            "crewed",
            "Built-in driver",
            "flag",
            hint="For a campaign’s unit that moves by itself. It costs a trooper, and takes a seat.",
            extra=True,
            rule="N5",
            source="house",
        ),
    )


KINDS = {
    "trooper": Kind("Trooper", (*KIT, LAUNCHER)),
    "heavy": Kind("Heavy", (HEAVY_EXPLOSIVE, *KIT)),
    "medic": Kind("Medic", KIT),
    "sniper": Kind("Sniper", KIT),
    "demolition": Kind(
        "Demolition figure", (EXPLOSIVES, KIT[2], *(replace(it, extra=True) for it in KIT[:2]))
    ),
    "hero": Kind("Hero", KIT),
    **{kind: Kind(chassis.label, _fittings(kind), large=True) for kind, chassis in VEHICLES.items()},
    OWN_DESIGN: Kind("Vehicle of your own design", (*DESIGN, *_fittings(OWN_DESIGN)), large=True),
    "aircraft": Kind("Aircraft", large=True),
}

STARTERS = (
    Line("Trooper", "trooper", {}),
    Line("Grenadier", "trooper", {"launcher": True}),
    Line("Heavy", "heavy", {"explosive": "rocket"}),
    Line("Medic", "medic", {}),
    Line("Sniper", "sniper", {}),
    Line("Sapper", "demolition", {}),
    Line("Hero", "hero", {"vest": True, "blade": "knife"}),
    Line("Light recon", "light-recon", {"machine_guns": 1}),
    Line("APC", "apc", {"armour": "light", "machine_guns": 1}),
    Line("Tank", "tank", {"machine_guns": 1}),
    Line("Small boat", "small-boat", {"machine_guns": 1}),
    Line("Large boat", "large-boat", {"cannons": 1}),
    Line("Mecha", "mecha", {"armour": "light", "heavy_machine_guns": 1}),
    Line("Troop carrier", "troop-carrier", {}),
    Line("Artillery", "artillery", {}),
    Line("Aircraft", "aircraft", {}),
)


def _army(counts: dict[str, int]) -> list[Line]:
    return [replace(line, count=counts[line.name]) for line in STARTERS if line.name in counts]


ARMIES = {
    "Rifle platoon": _army({"Trooper": 8, "Grenadier": 2, "Heavy": 1, "Hero": 1, "Light recon": 1}),
    "Armoured patrol": _army({"Trooper": 6, "Grenadier": 1, "Medic": 1, "Tank": 1, "APC": 1}),
    "Raiding party": _army({"Trooper": 12, "Grenadier": 2, "Sniper": 1, "Sapper": 1}),
}


def line_for_size(name: str, size: int, hero: bool) -> Line:
    """T5. Rifles cannot harm a vehicle, so each of these has something that can: a Hero has its feat."""
    if size <= 1:
        return Line(name, "hero", {"vest": True}) if hero else Line(name, "trooper", {"launcher": True})
    armour = "super-heavy" if size >= 5 else "heavy"
    fittings = {"armour": armour, "machine_guns": int(size >= 3), "targeting": hero, "crewed": True}
    return Line(name, "tank", fittings)
