"""The ways out of a muster that the rules refuse."""

from functools import partial

from battles.commands.base import in_battle
from battles.forces import fighter, terms_for, usable_loot, why_unavailable
from battles.models import Side, Waiver
from battles.selectors import locked_budget, prisoners_at_stake
from campaign.recording import offers
from campaign.recording.sheet import Offer, Sheet, Step, WaysOut
from factions.models import Unit
from playbook.muster import sending_cost
from playbook.refusal import Refusal
from playbook.words import inches, tally


def _units(sheet: Sheet, keys: list[str]) -> list[Unit]:
    found = sheet.trial.keyed(Unit, keys)
    return [found[key] for key in keys]


def _nobody_to_join(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    label = f"Record {sheet.faction(step['faction'])} as meddling alone."
    return [Offer(label, amend=partial(step.update, side=Side.MEDDLER.value))]


def _hero_in_an_assault(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    grant = sheet.grant(step["faction"], units=[{"name": step["name"], "hero": True}])
    label = f"Grant {sheet.faction(step['faction'])} the Hero {step['name']}, free."
    return [Offer(label, amend=offers.becoming(step, grant))]


def _too_poor_for_a_hero(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    faction = sheet.faction(step["faction"])
    needed = sheet.trial.settings.hero_cost + locked_budget(sheet.trial, faction)
    label = f"Rule that {faction} had a Budget of {inches(needed)}, not {inches(faction.budget)}."
    return [Offer(label, [sheet.ruling(faction=faction.key, budget=needed)])]


def _unfit(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    """M2: for defeated Heroes and prisoners. H1: in an Escapade a Hero can be revived at the usual price."""
    books, battle = sheet.trial, sheet.battle
    force = _units(sheet, step["garrison"] + step["units"])
    unfit = [unit for unit in force if why_unavailable(books, battle, unit)]
    if not unfit:
        return []
    first, cost = unfit[0], books.settings.revive_cost
    alike = [unit for unit in unfit if unit.name == first.name]
    rulings = [sheet.ruling(unit=unit.key, held_at=None, defeated=False) for unit in alike]
    state = "free" if first.held_at else "not defeated"
    fit = Offer(f"Rule {tally(alike)} {state} before the battle.", rulings, earlier=True)
    can_pay = cost <= first.faction.budget - locked_budget(books, first.faction)
    can_come = not first.held_at or first in prisoners_at_stake(books, battle)
    if not (battle.escapade and first.defeated and can_pay and can_come):
        return [fit]
    revival = sheet.step("revive-hero", faction=step["faction"], unit=first.key)
    return [Offer(f"Revive {first} for {inches(cost)}.", [revival]), fit]


def _brought_nobody(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    if (faction := sheet.faction(step["faction"])) == sheet.battle.offensive:
        return []
    out = sheet.step("choose-side", faction=faction.key, side=Side.OUT.value)
    return [Offer(f"Record {faction} as having stayed out.", amend=offers.becoming(step, out))]


def _not_its_walls(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    everyone = step["garrison"] + step["units"]
    return [Offer("Count them all as sent.", amend=partial(step.update, garrison=[], units=everyone))]


def _too_few_bricks(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    faction = sheet.faction(step["faction"])
    terms = terms_for(sheet.trial, sheet.battle, in_battle(sheet.trial, sheet.battle, faction))
    cost = sending_cost([fighter(unit) for unit in _units(sheet, step["units"])], terms)
    return [offers.bricks(sheet, faction, terms.brick, cost)]


def _loot_out_of_reach(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    force = _units(sheet, step.get("garrison", []) + step.get("units", []))
    borne = {item.key for unit in force for item in unit.bears}
    usable = usable_loot(sheet.trial, sheet.battle).keys() - borne if force or step.get("value") else set()
    kept = [key for key in step["loot_in_use"] if key in usable]
    return [Offer("Count only the loot that they could use.", amend=partial(step.update, loot_in_use=kept))]


def _no_room_for_locals(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    return [Offer("Leave the locals out.", amend=step.clear)]


WAYS_OUT: WaysOut = {
    ("choose-side", "away"): offers.welcome_back,
    ("choose-side", "engaged"): offers.clear_the_way,
    ("choose-side", "team-mate"): offers.waiving(Waiver.TEAM),
    ("choose-side", "no-defender"): _nobody_to_join,
    ("introduce-hero", "not-an-escapade"): _hero_in_an_assault,
    ("introduce-hero", "not-enough-budget"): _too_poor_for_a_hero,
    ("muster", "unit-unavailable"): _unfit,
    ("muster", "empty-force"): _brought_nobody,
    ("muster", "no-garrison"): _not_its_walls,
    ("muster", "too-big-for-garrison"): offers.waiving(Waiver.SIZE),
    ("muster", "too-big-for-quest"): offers.waiving(Waiver.SIZE),
    ("muster", "alert-too-low"): offers.waiving(Waiver.SIZE),
    ("muster", "not-enough-glory"): _too_few_bricks,
    ("muster", "not-enough-sacrifice"): _too_few_bricks,
    ("muster", "hero-needed"): offers.waiving(Waiver.HERO),
    ("muster", "force-too-large"): offers.waiving(Waiver.CAP),
    ("muster", "bad-loot"): _loot_out_of_reach,
    ("set-locals", "has-defender"): _no_room_for_locals,
    ("set-locals", "too-big-for-garrison"): offers.waiving(Waiver.SIZE),
    ("set-locals", "bad-loot"): _loot_out_of_reach,
}
