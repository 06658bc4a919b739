"""S7: for each rule that a table can break, the least that a GM must rule for it to stand."""

from decimal import Decimal

from battles.models import Battle
from battles.selectors import locked_budget
from campaign.recording.sheet import Offer, Sheet, Step
from factions.models import Battlefield, Faction, Status, Unit
from factions.selectors import factions
from playbook.words import inches


def alert(sheet: Sheet, faction: Faction, needed: int) -> Offer:
    label = f"Rule that {faction} had Alert {needed} for this muster. It then goes back to {faction.alert}."
    # Put first, so that the oldest figure is the last to be put back.
    sheet.after_muster.insert(0, sheet.ruling(faction=faction.key, alert=faction.alert))
    sheet.steps.append(sheet.ruling(faction=faction.key, alert=needed))
    faction.alert = needed
    return Offer(f"alert.{faction.key}.{needed}", label)


def bricks(sheet: Sheet, faction: Faction, brick: str, needed: int) -> Offer:
    held = getattr(faction, brick)
    sheet.steps.append(sheet.ruling(faction=faction.key, **{brick: needed}))
    setattr(faction, brick, needed)
    label = f"Rule that {faction} had {needed} {brick.title()}, not {held}. All of it is spent."
    return Offer(f"{brick}.{faction.key}.{needed}", label)


def budget(sheet: Sheet, battle: Battle, faction: Faction, cost: Decimal) -> Offer:
    staked = battle.treasure if faction == battle.defender else locked_budget(sheet.trial, faction)
    label = f"Rule that {faction} had a Budget of {inches(cost + staked)}, not {inches(faction.budget)}."
    faction.budget = cost + staked
    sheet.steps.append(sheet.ruling(faction=faction.key, budget=faction.budget))
    return Offer(f"budget.{faction.key}", label)


def walls(sheet: Sheet, battle: Battle, needed: int) -> Offer | None:
    if (place := battle.battlefield) is None:
        return None
    if sheet.old_fortification is None:
        sheet.old_fortification = place.fortification
    battle.fortification = needed
    label = (
        f"Rule that {place} had Fortification {needed} for this battle. "
        f"If it still stands, it then goes back to {place.fortification}."
    )
    return Offer(f"walls.{needed}", label, [sheet.ruling(battlefield=place.key, fortification=needed)])


def facilities(sheet: Sheet, place: Battlefield, working: int) -> Offer:
    place.production = max(place.production, working)
    place.disrupted = place.production - working
    label = f"Rule that {place} had Production {place.production}, with {working} working."
    ruling = sheet.ruling(battlefield=place.key, production=place.production, disrupted=place.disrupted)
    return Offer(f"facilities.{working}", label, [ruling])


def welcome_back(sheet: Sheet, faction: Faction) -> Offer:
    """S5, F2: for a Faction that is away, absent, or both."""
    steps: list[Step] = []
    if not faction.present:
        faction.status = Status.PRESENT
        steps.append({"type": "set-away", "faction": faction.key, "away": False})
    if faction.absent:
        faction.absent = False
        steps.append(
            {"type": "set-attendance", "absent": [each.key for each in factions(sheet.trial) if each.absent]}
        )
    return Offer(f"back.{faction.key}", f"Welcome {faction} back first.", steps)


def fitness(sheet: Sheet, battle: Battle, units: list[Unit]) -> Offer:
    """The offer to rule defeated or imprisoned units fit.

    H1: in an Escapade a Hero is revived at its price.
    """
    unit, cost = units[0], sheet.trial.settings.revive_cost
    spare = unit.faction.budget - locked_budget(sheet.trial, unit.faction)
    if battle.escapade and unit.defeated and cost <= spare and (not unit.held_at or _at_stake(battle, unit)):
        sheet.give(
            {"type": "revive-hero", "battle": battle.key, "faction": unit.faction.key, "unit": unit.key}
        )
        return Offer(f"revive.{unit.key}", f"Revive {unit} for {inches(cost)}.")
    mended = {"defeated": False} if unit.defeated else {}
    state = "free" if unit.held_at else "not defeated"
    rulings = [sheet.ruling(unit=each.key, held_at=None, **mended) for each in units]
    for each in units:
        each.defeated, each.held_at = False, None
    return Offer(f"fit.{unit.key}", f"Rule that {unit} was {state} before the battle.", rulings)


def _at_stake(battle: Battle, unit: Unit) -> bool:
    return unit == battle.prisoner or unit.held_at == battle.battlefield
