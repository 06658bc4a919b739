"""Who is beaten, and who may call the battle lost."""

from collections import defaultdict
from decimal import Decimal

from playbook.table import ACTIVE, Contingent, Table


def has_lost_its_heroes(contingent: Contingent, table: Table) -> bool:
    """H4: in an Escapade, a Faction without a garrison stands or falls with its Heroes."""
    heroes = [fighter for fighter in contingent.fighters if fighter.hero]
    return table.escapade and not contingent.garrison and bool(heroes) and all(hero.fallen for hero in heroes)


def is_defeated(contingent: Contingent, table: Table) -> bool:
    """C2."""
    return (
        contingent.conceded
        or contingent.losing
        or has_lost_its_heroes(contingent, table)
        or not any(fighter.fate == ACTIVE for fighter in contingent.fighters)
    )


def defeated(table: Table) -> list[str]:
    return [each.key for each in table.factions if is_defeated(each, table)]


def is_outnumbered(contingent: Contingent, table: Table) -> bool:
    """C3: its side's active units are worth less than those of some enemy side."""
    active: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
    for each in table.contingents:
        active[each.camp] += each.active_value
    return active[contingent.camp] < max(active.values())


def may_fight_a_losing_battle(contingent: Contingent, table: Table) -> bool:
    """C3, H4."""
    halved = 2 * contingent.lost >= contingent.starting_value
    return (halved and is_outnumbered(contingent, table)) or has_lost_its_heroes(contingent, table)
