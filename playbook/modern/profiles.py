"""What follows from a piece's profile: its cost, speed, seats and weapons."""

from collections import Counter
from dataclasses import replace

from playbook.modern import tables
from playbook.modern.house_rules import chassis_rule, weapon_named
from playbook.modern.tables import ARMOURS, FIGURES, OWN_DESIGN, VEHICLES, Armour, Chassis, Weapon
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Line, Stat
from playbook.skirmish.table import Piece

Model = Line | Piece


def inches(length: float) -> str:
    return f"{round(length, 3):g}″"


def is_figure(model: Model) -> bool:
    return model.kind in FIGURES


def is_vehicle(model: Model) -> bool:
    return model.kind in VEHICLES or model.kind == OWN_DESIGN


def chassis_of(model: Model, rules: Answers) -> Chassis:
    if model.kind == OWN_DESIGN:
        figures = ("cost", "speed", "seats", "mounts", "rough_speed", "boat")
        return Chassis("Vehicle", **{figure: model.profile[figure] for figure in figures})
    chassis = VEHICLES[model.kind]
    if model.kind == "mecha":
        chassis = replace(chassis, seats=armour_of(model).mecha_seats)
    return replace(chassis, **{figure: rules[chassis_rule(model.kind, figure)] for figure in chassis.ours})


def armour_of(model: Model) -> Armour:
    armour = ARMOURS[model.profile["armour"]]
    return replace(armour, slows=0, cost=0) if (model.kind, armour) == ("tank", ARMOURS["heavy"]) else armour


def protection(profile: Answers) -> int:
    return sum(adds for worn, adds in tables.PROTECTION.items() if profile.get(worn))


def mounted(model: Model) -> Counter[str]:
    return +Counter({weapon: model.profile[name] for name, weapon in tables.MOUNTS.items()})


def carried(model: Model) -> Counter[str]:
    """Its weapons and charges, the usual one first."""
    if is_vehicle(model):
        return Counter(["rack"] if model.kind == "artillery" else []) + mounted(model)
    profile = model.profile
    launcher = "grenade" if profile.get("launcher") else None
    found = [
        tables.GUN_OF.get(model.kind),
        launcher,
        profile.get("explosive"),
        *profile.get("explosives", ()),
    ]
    return Counter(each for each in found if each)


def weapons_of(model: Model, rules: Answers) -> dict[str, Weapon]:
    """Like weapons are one, with all their shots."""
    found = {key: weapon_named(key, rules) for key in carried(model) if key not in tables.CHARGES}
    return {key: replace(each, shots=each.shots * carried(model)[key]) for key, each in found.items()}


def speed(model: Model, rules: Answers, ground: str = "open") -> float:
    if is_figure(model):
        full: float = rules["heavy_speed"] if model.kind == "heavy" else tables.FIGURE_SPEED
        full -= protection(model.profile)
        return max({"open": full, "rough": full - 1, "water": full / 2}[ground], 0)
    chassis = chassis_of(model, rules)
    if chassis.boat != (ground == "water"):
        return 0
    full = chassis.rough_speed if ground == "rough" and chassis.rough_speed is not None else chassis.speed
    return max(full - armour_of(model).slows, 0)


def usual_ground(model: Model, rules: Answers) -> str:
    return "water" if is_vehicle(model) and chassis_of(model, rules).boat else "open"


def cost(model: Model, rules: Answers) -> int:
    if model.kind == "aircraft":
        return tables.AIRCRAFT_COST
    return _figure_cost(model, rules) if is_figure(model) else _vehicle_cost(model, rules)


def _figure_cost(model: Model, rules: Answers) -> int:
    profile = model.profile
    own = {"trooper": tables.TROOPER_COST, "hero": rules["hero_cost"]}.get(model.kind, tables.SPECIALIST_COST)
    kit = [each for each in ("vest", "shield", "launcher") if profile.get(each)]
    kit += [profile["blade"], *profile.get("explosives", ())]
    return int(own + sum(rules.get(f"{each}_cost", 0) for each in kit))


def _vehicle_cost(model: Model, rules: Answers) -> int:
    prices = tables.MOUNT_COSTS | {"railgun": rules["railgun_cost"]}
    if model.kind == "tank":
        prices["cannon"] = 0
    weapons = sum(prices[weapon] * count for weapon, count in mounted(model).items())
    extras = (
        rules["targeting_cost"] * model.profile["targeting"] + tables.TROOPER_COST * model.profile["crewed"]
    )
    return int(chassis_of(model, rules).cost + armour_of(model).cost + weapons + extras)


def card(model: Model, rules: Answers) -> list[Stat]:
    if model.kind == "aircraft":
        strike = f"{inches(rules['strike_blast'])} blast, after {tables.KILLS_FOR_A_STRIKE} kills"
        return [Stat("Air strike", strike), Stat("Model", "Must be there")]
    speeds = {ground: speed(model, rules, ground) for ground in tables.GROUNDS}
    move = ", ".join(f"{inches(far)} {ground}" for ground, far in speeds.items() if far)
    stats = [Stat("Move", move or "Cannot move")]
    stats += [Stat(each.label, _ranges(each)) for each in weapons_of(model, rules).values()]
    charges = [label for key, label in tables.CHARGES.items() if key in carried(model)]
    stats += [Stat(label, f"{inches(tables.CHARGE_BLAST)} blast") for label in charges]
    return stats + (_figure_stats(model, rules) if is_figure(model) else _vehicle_stats(model, rules))


def _ranges(weapon: Weapon) -> str:
    parts = [f"{needs}+ to {inches(reach)}" for needs, reach in weapon.bands]
    parts += [f"not under {inches(weapon.nearest)}"] * bool(weapon.nearest)
    parts += [f"{inches(weapon.blast)} {'spread' if weapon.gun else 'blast'}"] * bool(weapon.blast)
    parts += [f"{weapon.shots} shots"] * (weapon.shots > 1)
    return ", ".join(parts) or "No range"


def _figure_stats(model: Model, rules: Answers) -> list[Stat]:
    worn = tables.PROTECTION.items()
    stats = [Stat(it.title(), f"+{adds} to be killed") for it, adds in worn if model.profile[it]]
    if blade := model.profile["blade"]:
        stats.append(Stat(blade.title(), f"+{tables.BLADES[blade]} hand to hand"))
    if model.kind == "medic":
        stats.append(Stat("Revive", f"{rules['revive_needs']}+ within {inches(rules['revive_reach'])}"))
    return stats + [Stat("Feat", "One a turn")] * (model.kind == "hero")


def _vehicle_stats(model: Model, rules: Answers) -> list[Stat]:
    armour, seats = armour_of(model), chassis_of(model, rules).seats
    return [
        Stat(armour.label, f"Destroyed on {armour.number}+"),
        Stat("Seats", str(seats or "None: its driver is set aside")),
        *[Stat("Targeting", "+2 accuracy")] * model.profile["targeting"],
        *[Stat("Driver", "Built in")] * model.profile["crewed"],
    ]
