"""Paying. Nothing that a Faction holds ever goes below zero."""

from decimal import Decimal

from factions.models import Faction
from playbook.refusal import Refusal
from playbook.words import inches


def pay(faction: Faction, cost: Decimal, what: str, rule: str, at_stake: Decimal = Decimal(0)) -> None:
    if cost > max(faction.budget - at_stake, Decimal(0)):
        message = f"{what} costs {inches(cost)}, but the Budget of {faction} is only {inches(faction.budget)}"
        if cost <= faction.budget:
            locked = f"{message}, of which {inches(min(at_stake, faction.budget))} is at stake in a battle."
            raise Refusal("not-enough-budget", locked, "P7")
        raise Refusal("not-enough-budget", f"{message}.", rule)
    faction.budget -= cost


def pay_bricks(faction: Faction, brick: str, cost: int, what: str, rule: str) -> None:
    held = getattr(faction, brick)
    if cost > held:
        message = f"{what} costs {cost} {brick.title()}, but {faction} can only pay {held}."
        raise Refusal(f"not-enough-{brick}", message, rule)
    setattr(faction, brick, held - cost)
