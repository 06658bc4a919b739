"""How the Factions stand, without reading their units one by one."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count

from factions.models import Faction, Unit
from factions.selectors import battlefields_of, factions, present_factions
from ledger.books import Books
from playbook.offensive import deal
from playbook.units import current_value


@dataclass
class Standing:
    faction: Faction
    battlefields: int
    units: int = 0
    heroes: int = 0
    army_value: Decimal = Decimal(0)


def standings(books: Books) -> list[Standing]:
    """In order, retired Factions too. Armies are counted as they are stored."""
    found = {each.pk: Standing(each, len(battlefields_of(books, each))) for each in factions(books)}
    living = Unit.objects.filter(campaign=books.campaign, gone="", faction_id__in=found).order_by()
    alike = living.values_list("faction_id", "value", "damage", "hero").annotate(Count("pk"))
    for faction_id, value, damage, hero, count in alike:
        standing = found[faction_id]
        standing.units += count
        standing.heroes += count if hero else 0
        standing.army_value += count * current_value(value, damage)
    return list(found.values())


def next_for_the_offensive(books: Books) -> list[Faction]:
    """O1: who would be dealt one if the next round began now."""
    present = {each.key: each for each in present_factions(books)}
    order = [each.key for each in factions(books)]
    dealt = deal(order, present, books.campaign.last_dealt, books.settings.offensives_per_round)
    return [present[key] for key in dealt]
