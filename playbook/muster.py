"""What a force may hold, and what sending it costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from playbook.refusal import Refusal
from playbook.table import Fighter, starting_value
from playbook.words import inches


@dataclass(frozen=True)
class Terms:
    """The limits under which one Faction musters."""

    name: str
    brick: str  # "glory" or "sacrifice"
    bricks: int
    alert: int | None  # None when Alert does not limit Size
    escapade: bool
    fortification: int | None = None  # the defending Faction's alone (M3)
    quest_level: int | None = None  # the Offensive's alone (M4)
    cap: Decimal | None = None  # for all but the leads (M6)
    free: bool = False  # a non-player Faction pays no bricks (F3)
    any_size: bool = False  # neither a Fortification nor a quest's level limits Size (S7)


def largest_sent(force: Sequence[Fighter]) -> Fighter | None:
    return max((each for each in force if not each.garrison), key=lambda each: each.size, default=None)


def sending_cost(force: Sequence[Fighter], terms: Terms) -> int:
    """M4: the largest Size sent, or a quest's level; the first brick is waived for those with none."""
    largest = largest_sent(force)
    if largest is None or terms.free:
        return 0
    cost = terms.quest_level or max(largest.size, 1)
    return 0 if cost == 1 and terms.bricks == 0 else cost


def check_force(force: Sequence[Fighter], terms: Terms) -> None:
    if not force and terms.fortification is None:
        raise Refusal("empty-force", f"{terms.name} must muster at least one unit.", "M2", "units")
    for fighter in force:
        if fighter.garrison:
            _check_garrisoned(fighter, terms)
    if largest := largest_sent(force):
        _check_sent(force, largest, terms)
    if terms.cap is not None and (worth := starting_value(force)) > terms.cap:
        message = (
            f"This force is worth {inches(worth)}, but {terms.name} may bring {inches(terms.cap)} at most."
        )
        raise Refusal("force-too-large", message, "M6", "units")


def _check_garrisoned(fighter: Fighter, terms: Terms) -> None:
    if terms.fortification is None:
        message = f"Only the defending Faction has a garrison, so {terms.name} must send every unit."
        raise Refusal("no-garrison", message, "M3", "garrison")
    if fighter.size > terms.fortification and not terms.any_size:
        message = f"{_sized(fighter)} does not fit a garrison behind Fortification {terms.fortification}."
        raise Refusal("too-big-for-garrison", message, "M3", "garrison")


def _check_sent(force: Sequence[Fighter], largest: Fighter, terms: Terms) -> None:
    if terms.quest_level is not None and largest.size > terms.quest_level and not terms.any_size:
        message = f"{_sized(largest)} is too big for a quest of level {terms.quest_level}."
        raise Refusal("too-big-for-quest", message, "M4", "units")
    if terms.alert is not None and largest.size > terms.alert:
        message = f"At Alert {terms.alert}, {terms.name} cannot send {_sized(largest)}."
        raise Refusal("alert-too-low", message, "M5", "units")
    if (cost := sending_cost(force, terms)) > terms.bricks:
        what = "This quest" if terms.quest_level else f"Sending {_sized(largest)}"
        message = f"{what} costs {cost} {terms.brick.title()}, but {terms.name} can only pay {terms.bricks}."
        raise Refusal(f"not-enough-{terms.brick}", message, "M4", "units")
    if terms.escapade and not any(each.hero and not each.garrison for each in force):
        raise Refusal("hero-needed", "In an Escapade, every force that is sent needs a Hero.", "H2", "units")


def _sized(fighter: Fighter) -> str:
    return f"{fighter.name} (Size {fighter.size})"


def rushes(force: Sequence[Fighter], alert: int) -> bool:
    """D1: a sent force whose largest Size is below its Faction's Alert."""
    largest = largest_sent(force)
    return largest is not None and largest.size < alert
