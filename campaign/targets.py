"""What an Offensive could go for, and what would be at stake."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from battles.declaring import check_free
from battles.models import Kind
from campaign.commands.offensives import check_target
from factions import selectors
from factions.models import Battlefield, Faction, Loot, Unit
from factions.selectors import LikeUnits
from ledger.books import Books
from playbook.muster import Terms, sending_cost
from playbook.offensive import highest_quest_level, treasure_at_stake
from playbook.refusal import Refusal
from playbook.table import Fighter
from playbook.units import HERO_SIZE, HERO_VALUE


@dataclass(frozen=True)
class Target:
    battlefield: Battlefield
    resources: Decimal
    treasure: Decimal
    loot: list[Loot]
    prisoners: list[LikeUnits]
    no_assault: Refusal | None
    no_raid: Refusal | None

    @property
    def barred(self) -> bool:
        return bool(self.no_assault and self.no_raid)


@dataclass(frozen=True)
class QuestLevel:
    level: int
    cost: int
    locals_value: Decimal


def objection(check: Callable[..., None], *arguments: Any) -> Refusal | None:
    try:
        check(*arguments)
    except Refusal as refusal:
        return refusal
    return None


def targets(books: Books, faction: Faction) -> list[Target]:
    """Every Battlefield but the Faction's own; those that it may attack come first."""
    held: dict[int | None, list[Unit]] = defaultdict(list)
    for unit in selectors.prisoners(books):
        held[unit.held_at_id].append(unit)
    found = [
        Target(
            place,
            place.working * books.settings.resource_value,
            _treasure(books, place),
            selectors.loot_at(books, place),
            selectors.like_units(held[place.pk]),
            objection(check_target, books, faction, Kind.ASSAULT, place),
            objection(check_target, books, faction, Kind.RAID, place),
        )
        for place in books.find(Battlefield)
        if place.owner != faction
    ]
    return sorted(found, key=lambda target: target.barred)


def _treasure(books: Books, place: Battlefield) -> Decimal:
    if place.owner and place.is_headquarters:
        return treasure_at_stake(place.owner.budget, books.settings)
    return Decimal(0)


def quest_levels(books: Books, faction: Faction) -> list[QuestLevel]:
    """O4, O5, M4."""
    levels, hero = [], Fighter(key="", name="", size=HERO_SIZE, value=HERO_VALUE, hero=True)
    for level in range(1, highest_quest_level(faction.glory, faction.alert, books.settings) + 1):
        terms = Terms(faction.name, "glory", faction.glory, None, escapade=True, quest_level=level)
        levels.append(QuestLevel(level, sending_cost([hero], terms), books.settings.locals_per_level * level))
    return levels


def free_rivals(books: Books, faction: Faction) -> list[Faction]:
    """O5, O7: those who could defend a quest now."""
    rivals = (each for each in selectors.present_factions(books) if each != faction)
    return [rival for rival in rivals if not objection(check_free, books, rival, "defender")]


def prisoners_to_seek(books: Books, faction: Faction) -> list[LikeUnits]:
    """O4: those whose jailer could defend now. The Faction's own come first."""
    jailers = free_rivals(books, faction)
    held = (unit for unit in selectors.prisoners(books) if unit.held_at and unit.held_at.owner in jailers)
    return sorted(selectors.like_units(held), key=lambda like: like.first.faction != faction)
