"""Bennies for the weaker side, and who moves first."""

from decimal import Decimal
from math import floor

from playbook.table import ATTACKER, DEFENDER, MEDDLER, Table


def side_total(table: Table, side: str) -> Decimal:
    """U1: loot in use counts for the defenders, and borne loot (A3) for its side. Meddlers count for neither."""
    loot = table.loot_in_use if side == DEFENDER else Decimal(0)
    return sum((each.starting_value + each.borne for each in table.side(side)), loot)


def underdog_bennies(own: Decimal, side: Decimal, enemy: Decimal) -> int:
    """U2: the gap between the sides, capped by the lead's own force."""
    return floor(min(max(enemy - side, Decimal(0)), own))


def is_defended(table: Table) -> bool:
    return any(each.starting_value for each in table.side(DEFENDER))


def bennies(table: Table) -> dict[str, int]:
    """U2, U3: who gets how many; no zeros."""
    given = {}
    if is_defended(table):
        for side, other in ((ATTACKER, DEFENDER), (DEFENDER, ATTACKER)):
            lead = table.side(side)[0]
            own = lead.starting_value
            given[lead.key] = underdog_bennies(own, side_total(table, side), side_total(table, other))
    else:
        offensive = table.side(ATTACKER)[0].starting_value
        given = {each.key: floor(offensive - each.starting_value) for each in table.side(MEDDLER)}
    return {key: count for key, count in given.items() if count > 0}


def turn_order(table: Table) -> list[str]:
    """U4: underdogs first. A defending Faction without units has no turn."""
    attackers, defenders, meddlers = table.side(ATTACKER), table.side(DEFENDER), table.side(MEDDLER)
    if not is_defended(table):
        weaker = [each for each in meddlers if each.starting_value < attackers[0].starting_value]
        order = weaker + attackers + [each for each in meddlers if each not in weaker]
    elif side_total(table, DEFENDER) < side_total(table, ATTACKER):
        order = defenders + attackers + meddlers
    else:
        order = attackers + defenders + meddlers
    return [each.key for each in order if each.starting_value]
