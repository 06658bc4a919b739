"""O1 to O5: who attacked what, and the ways out if they could not."""

from functools import partial

from battles.commands.base import check_free
from battles.models import Kind, Waiver
from campaign.core.rounds import holders_of_offensives
from campaign.core.standings import goal_reached, next_for_the_offensive
from campaign.recording import offers
from campaign.recording.sheet import Offer, Sheet, Step, WaysOut
from factions.models import Battlefield
from ledger.commands import COMMANDS
from ledger.models import Phase
from playbook.refusal import Refusal, invalid


def declare(sheet: Sheet) -> bool:
    step = sheet.declaration = _read(sheet)

    def check() -> None:
        # Before its turn is judged, since calling its battle off may give the Offensive back.
        if any(each.key == step.get("faction") for each in sheet.form.playing):
            check_free(sheet.trial, sheet.faction(step["faction"]), "faction")

    def place(refusal: Refusal) -> str:
        return str(refusal.field) if refusal.field in sheet.fields.fields else "faction"

    if sheet.problems or not sheet.give(step, place, check):
        return False
    sheet.battle_key = sheet.trial.created[-1]
    return True


def _read(sheet: Sheet) -> Step:
    text = sheet.fields.text
    quest = text("kind") == Kind.QUEST
    names = ["place", "prize", "defender", "prisoner"] if quest else ["battlefield"]
    step: Step = {name: text(name) for name in ["faction", "kind", *names] if text(name)}
    if quest:
        step["level"] = sheet.count("level", "Level", 1)
        if text("shipment"):
            step["shipment"] = True
        if "place" not in step:
            sheet.flag("place", invalid("Name the place that the quest went to."))
        if ("prize" in step) == ("prisoner" in step):
            sheet.flag("prize", invalid("A quest seeks a prize or a prisoner. Name one.", rule="O4"))
    elif "battlefield" not in step:
        sheet.flag("battlefield", invalid("Choose the Battlefield that was fought over."))
    return {"type": "declare-offensive", **step}


def _after_the_rounds_battles(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    books, now = sheet.trial, sheet.trial.campaign.round
    if books.campaign.phase != Phase.DEVELOPMENT:
        return []
    found = []
    if COMMANDS["move-offensive"].is_open(books, to=step["faction"]):
        label = f"Record it as one more game of round {now}. Everybody must then finish developing again."
        found.append(Offer(label, [{"type": "move-offensive", "to": step["faction"]}]))
    if not goal_reached(books):
        label = f"Close development, and record it in round {now + 1}. Nobody can buy more before it."
        is_next = any(each.key == step["faction"] for each in next_for_the_offensive(books))
        found.insert(0 if is_next else len(found), Offer(label, [{"type": "close-development"}]))
    return found


def _out_of_turn(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    """F1. The extra one is first, since it takes nothing from anybody."""
    attacker, move = sheet.faction(step["faction"]), {"type": "move-offensive", "to": step["faction"]}
    return [
        Offer(f"Give {attacker} an extra Offensive.", [move]),
        *(
            Offer(f"Move the Offensive from {holder} to {attacker}.", [move | {"faction": holder.key}])
            for holder in holders_of_offensives(sheet.trial)
        ),
    ]


def _target(sheet: Sheet, step: Step) -> Battlefield:
    return sheet.trial.keyed(Battlefield, [step["battlefield"]])[step["battlefield"]]


def _bad_target(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    if refusal.field == "defender":
        rest = {name: step[name] for name in step if name not in ("defender", "shipment")}
        return [Offer("Record it as defended by locals.", amend=offers.becoming(step, rest))]
    if refusal.field != "battlefield":
        return []
    if (place := _target(sheet, step)).owner is None:
        return [Offer("Record it as a raid.", amend=partial(step.update, kind=Kind.RAID.value))]
    ruling = sheet.ruling(battlefield=place.key, owner=None)
    return [Offer(f"Rule that {place} was unclaimed beforehand.", [ruling])]


def _nothing_to_raid(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    return [offers.facilities(sheet, _target(sheet, step), 1)]


def _too_poor_for_the_quest(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    return [offers.bricks(sheet, sheet.faction(step["faction"]), "glory", step["level"])]


WAYS_OUT: WaysOut = {
    ("declare-offensive", "wrong-phase"): _after_the_rounds_battles,
    ("declare-offensive", "not-your-turn"): _out_of_turn,
    ("declare-offensive", "away"): offers.welcome_back,
    ("declare-offensive", "engaged"): offers.clear_the_way,
    ("declare-offensive", "bad-target"): _bad_target,
    ("declare-offensive", "team-mate"): offers.waiving(Waiver.TEAM),
    ("declare-offensive", "no-loot"): _nothing_to_raid,
    ("declare-offensive", "not-enough-glory"): _too_poor_for_the_quest,
    ("declare-offensive", "alert-too-low"): offers.waiving(Waiver.SIZE),
    ("move-offensive", "away"): offers.welcome_back,
}
