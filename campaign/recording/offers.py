"""The ways out that more than one part of a battle may need."""

from collections.abc import Callable

from battles.models import Battle, BattlePhase, Claim, Side, Waiver
from battles.selectors import engagements, open_battles
from campaign.recording.sheet import Offer, Sheet, Step, WayOut
from factions.models import Battlefield, Faction, Unit
from factions.selectors import factions
from ledger.books import Books
from playbook.refusal import Refusal


def waiving(limit: Waiver) -> WayOut:
    return lambda *_: [Offer(f"Waive {limit.label} in this battle.", waives=limit.value)]


def becoming(step: Step, other: Step) -> Callable[[], None]:
    """An amendment that turns one step into another."""

    def amend() -> None:
        step.clear()
        step.update(other)

    return amend


def bricks(sheet: Sheet, faction: Faction, brick: str, needed: int) -> Offer:
    label = f"Rule that {faction} had {needed} {brick.title()} to pay with, not {getattr(faction, brick)}."
    return Offer(label, [sheet.ruling(faction=faction.key, **{brick: needed})])


def facilities(sheet: Sheet, place: Battlefield, working: int) -> Offer:
    production = max(place.production, working)
    ruling = sheet.ruling(battlefield=place.key, production=production, disrupted=production - working)
    label = f"Rule that {place} had Production {production}, with {working} working."
    return Offer(label, [ruling], earlier=bool(sheet.battle_key))


def _faction_at_fault(sheet: Sheet, step: Step, refusal: Refusal) -> Faction:
    """The Faction that a refusal's field names, or that holds what it names."""
    key = step[str(refusal.field)]
    if refusal.field == "battlefield":
        place = sheet.trial.keyed(Battlefield, [key]).get(key)
    elif refusal.field == "prisoner":
        place = sheet.trial.keyed(Unit, [key])[key].held_at
    else:
        return sheet.faction(key)
    assert place is not None and place.owner is not None
    return place.owner


def welcome_back(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    """S5, F2: for a Faction that is away or absent."""
    faction = _faction_at_fault(sheet, step, refusal)
    if not faction.present:
        back = {"type": "set-away", "faction": faction.key, "away": False, "at_once": True}
        return [Offer(f"Welcome {faction} back first.", [back])]
    absent = [each.key for each in factions(sheet.trial) if each.absent and each != faction]
    came = Offer(f"Say that {faction} turned up after all.", [{"type": "set-attendance", "absent": absent}])
    if refusal.rule != "F2":
        return [came]
    return [Offer(f"Let the attack stand, and leave {faction} absent.", waives=Waiver.ABSENCE.value), came]


def clear_the_way(sheet: Sheet, step: Step, refusal: Refusal) -> list[Offer]:
    """O7: for a Faction or a Battlefield that the site still has in another battle."""
    if refusal.field == "battlefield" and (battle := _battle_at(sheet.trial, step["battlefield"])):
        return _endings(battle)
    faction = _faction_at_fault(sheet, step, refusal)
    battle = engagements(sheet.trial)[faction]
    if battle.phase != BattlePhase.MUSTER or battle.is_led_by(faction):
        return _endings(battle)
    leave = {"type": "choose-side", "battle": battle.key, "faction": faction.key, "side": Side.OUT.value}
    return [Offer(f"Take {faction} out of {battle.mention}.", [leave])]


def _battle_at(books: Books, key: str) -> Battle | None:
    there = (each for each in open_battles(books) if each.battlefield and each.battlefield.key == key)
    return next(there, None)


def _endings(battle: Battle) -> list[Offer]:
    """The ways to move an open battle towards its end."""
    here = {"battle": battle.key}
    if battle.victor:
        claim = {"type": "claim-battlefield", **here, "faction": battle.victor.key}
        return [
            Offer(f"Have {battle.victor} {choice} {battle.place} first.", [claim | {"choice": choice}])
            for choice in Claim.values
        ]
    if battle.phase == BattlePhase.SPOILS:
        return [Offer(f"Confirm the result of {battle.mention} first.", [{"type": "confirm-result", **here}])]
    steps = [{"type": "call-off", **here, "faction": battle.offensive.key}]
    label = (
        f"Call off {battle.mention}, as it stands on the site. Its Offensive goes back to {battle.offensive}."
    )
    if battle.phase == BattlePhase.MUSTER:
        return [Offer(label, steps)]
    label += " Its bricks are refunded, and all that was tracked there is dropped."
    return [Offer(label, [{"type": "reopen-muster", **here}, *steps])]
