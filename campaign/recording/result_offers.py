"""The ways out of a result that the rules refuse."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from battles.reports import Report, final_table
from battles.selectors import fighting, treasure_at_stake
from campaign.recording import offers
from campaign.recording.sheet import Offer, Sheet, Step, WaysOut
from playbook.refusal import Refusal, objection
from playbook.table import CAPTURED, DESTROYED, WITHDRAWN
from playbook.words import inches

LEAVE_OUT = "Leave that out of the record."


def _too_many_bennies(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    if held := sheet.battle.bennies.get(step["faction"], 0):
        label = f"Count only {held}. Nothing hangs on the count."
        return [Offer(label, amend=partial(step.update, count=held))]
    return [Offer("Count none. Nothing hangs on the count.", amend=step.clear)]


def _leave_out(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    """Drop the part of the report that is refused. Of a list of claims, that is each one refused in those words."""
    part = str(refusal.field).partition(".")[0]

    def is_refused(key: str) -> bool:
        alone = Report.read(step | {part: {key: step[part][key]}})
        found = objection(final_table, sheet.trial, sheet.battle, alone)
        return found is not None and found.message == refusal.message

    if not isinstance(step.get(part), dict):
        return [Offer(LEAVE_OUT, amend=partial(step.pop, part))]
    kept = {key: value for key, value in step[part].items() if not is_refused(key)}
    return [Offer(LEAVE_OUT, amend=partial(step.update, {part: kept}))]


def _casualty_at_fault(step: Step, refusal: Refusal) -> dict[str, Any]:
    casualty: dict[str, Any] = step["casualties"][int(str(refusal.field).split(".")[1])]
    return casualty


def _recounting(sheet: Sheet, step: Step, refusal: Refusal, **changes: Any) -> Callable[[], None]:
    """An amendment of the refused casualty, and of those like it in its force."""
    kinds = {
        one.key: (party.pk, one.name)
        for party in fighting(sheet.trial, sheet.battle)
        for one in party.fighters
    }

    def likeness(casualty: dict[str, Any]) -> object:
        return casualty | {"unit": kinds[casualty["unit"]]}

    refused = likeness(_casualty_at_fault(step, refusal))
    recounted = [each | changes if likeness(each) == refused else each for each in step["casualties"]]
    return partial(step.update, casualties=recounted)


def _bad_damage(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    if refusal.field == "locals_lost":
        crowd = sheet.battle.locals_value
        label = "Count them all as lost." if crowd else LEAVE_OUT
        return [Offer(label, amend=partial(step.update, locals_lost=crowd))]
    if refusal.rule == "S6":
        destroy = _recounting(sheet, step, refusal, fate=DESTROYED, damage=None)
        return [Offer("Count it as destroyed.", amend=destroy)]
    return [Offer("Leave its damage as it came.", amend=_recounting(sheet, step, refusal, damage=None))]


def _bad_captor(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    if _casualty_at_fault(step, refusal)["fate"] != CAPTURED:
        return [Offer("Credit nobody with it.", amend=_recounting(sheet, step, refusal, by=None))]
    return [
        Offer(f"Count it as {fate}.", amend=_recounting(sheet, step, refusal, fate=fate, by=None))
        for fate in (WITHDRAWN, DESTROYED)
    ]


def _not_at_stake(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    if refusal.rule == "P7":
        return [_treasure_by_grants(sheet, step)]
    if refusal.rule == "P8" and (place := sheet.battle.battlefield):
        spoiled = sum(step.get("resources", {}).values()) + step.get("wrecked", 0)
        return [offers.facilities(sheet, place, spoiled)]
    return _leave_out(sheet, step, refusal)


def _treasure_by_grants(sheet: Sheet, step: Step) -> Offer:
    """P7, G1: what was grabbed beyond the stake comes from the defender, as far as its Budget goes."""
    defender, stake = sheet.battle.defender, treasure_at_stake(sheet.battle)
    left, kept, grants = stake, {}, []
    for key, claimed in step["treasure"].items():
        kept[key] = min(claimed, left)
        left -= kept[key]
        if claimed > kept[key]:
            grants.append(sheet.grant(key, budget=claimed - kept[key]))
    beyond = sum((each["budget"] for each in grants), Decimal(0))
    label = f"Grant the other {inches(beyond)} to whoever grabbed it"
    if defender and (taken := min(beyond, defender.budget - stake)):
        grants.insert(0, sheet.grant(defender.key, budget=-taken))
        label += f", and take {inches(taken)} more from {defender}"
    return Offer(f"{label}.", grants, amend=partial(step.update, treasure=kept))


WAYS_OUT: WaysOut = {
    ("spend-bennies", "not-enough-bennies"): _too_many_bennies,
    ("report-result", "side-fixed"): _leave_out,
    ("report-result", "no-defender"): _leave_out,
    ("report-result", "not-in-battle"): _leave_out,
    ("report-result", "bad-credit"): _leave_out,
    ("report-result", "bad-damage"): _bad_damage,
    ("report-result", "bad-captor"): _bad_captor,
    ("report-result", "no-prison"): _bad_captor,
    ("report-result", "bad-loot"): _not_at_stake,
}
