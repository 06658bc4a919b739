"""What an Offensive could go for, and what would be at stake."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from battles.forces import all_who_fit, terms_for
from battles.models import Battle, Kind, Party, Side
from campaign.commands.offensives import battle_for, check_defender, check_target, quest_for
from factions import selectors
from factions.models import Battlefield, Faction, Loot, Unit
from factions.selectors import LikeUnits
from ledger.books import Books
from playbook.muster import Terms, sending_cost
from playbook.names import by_name
from playbook.refusal import Refusal, objection
from playbook.spoils import resources_worth
from playbook.table import Fighter
from playbook.units import HERO_SIZE, HERO_VALUE
from playbook.words import tally

MOST_LEVELS = 100  # no unit is larger


@dataclass(frozen=True)
class Garrison:
    value: Decimal
    units: str


@dataclass(frozen=True)
class Target:
    battlefield: Battlefield
    garrison: Garrison  # the largest that it could hold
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


def targets(books: Books, faction: Faction) -> list[Target]:
    """Every Battlefield but the Faction's own; those that it may attack come first."""
    held: dict[int | None, list[Unit]] = defaultdict(list)
    for unit in selectors.living_units(books):  # every Army, in one query
        held[unit.held_at_id].append(unit)
    garrisons: dict[tuple[int | None, int], Garrison] = {}
    found = []
    for place in by_name(books.find(Battlefield)):
        if place.owner == faction:
            continue
        battle = battle_for(books, Kind.ASSAULT, place)
        if (walls := (place.owner_id, place.fortification)) not in garrisons:
            units = all_who_fit(books, battle)
            garrisons[walls] = Garrison(selectors.worth(units), tally(units))
        found.append(
            Target(
                place,
                garrisons[walls],
                resources_worth(place.working, books.settings),
                battle.treasure,
                selectors.loot_at_risk(books, place),
                selectors.like_units(held[place.pk]),
                objection(check_target, books, faction, Kind.ASSAULT, place),
                objection(check_target, books, faction, Kind.RAID, place),
            )
        )
    return sorted(found, key=lambda target: target.barred)


def offensive_terms(books: Books, faction: Faction, battle: Battle) -> Terms:
    """The terms on which the Faction would muster, had it declared this battle."""
    battle.offensive = faction
    return terms_for(books, battle, Party(faction=faction, side=Side.ATTACKER))


def quest_levels(books: Books, faction: Faction) -> list[QuestLevel]:
    """O4, O5, M4: each level, up to the first that would be refused."""
    levels, hero = [], Fighter(key="", name="", size=HERO_SIZE, value=HERO_VALUE, hero=True)
    with suppress(Refusal):
        for level in range(1, MOST_LEVELS + 1):
            battle = quest_for(books, faction, "", level)
            cost = sending_cost([hero], offensive_terms(books, faction, battle))
            levels.append(QuestLevel(level, cost, battle.locals_value))
    return levels


def free_rivals(books: Books, faction: Faction) -> list[Faction]:
    """O5, O7: those who could defend a quest now."""
    rivals = (
        each
        for each in selectors.present_factions(books)
        if each != faction and not faction.is_team_mate(each)
    )
    return [rival for rival in rivals if not objection(check_defender, books, rival, "defender")]


def prisoners_to_seek(books: Books, faction: Faction) -> list[LikeUnits]:
    """O4: those whose jailer could defend now. The Faction's own come first."""
    jailers = free_rivals(books, faction)
    held = (unit for unit in selectors.prisoners(books) if unit.held_at and unit.held_at.owner in jailers)
    return sorted(selectors.like_units(held), key=lambda like: like.first.faction != faction)
