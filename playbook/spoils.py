"""Who won, and the bricks that losses earn."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import cycle, islice
from math import ceil

from playbook.combat import defeated
from playbook.settings import Settings
from playbook.table import ATTACKER, DEFENDER, MEDDLER, Contingent, Table, starting_value


def assault_victor(table: Table) -> str | None:
    """P2: the defender, else the Offensive, else a meddler that alone is undefeated. Never an ally."""
    beaten = defeated(table)
    for lead in (table.lead(DEFENDER), table.lead(ATTACKER)):
        if lead and lead.key not in beaten:
            return lead.key
    standing = [each for each in table.factions if each.key not in beaten]
    return standing[0].key if len(standing) == 1 and standing[0].side == MEDDLER else None


def unclaimed_raid_victor(table: Table) -> str | None:
    """P4: an undefeated Offensive or meddler whose enemy Factions are all defeated."""
    beaten = defeated(table)
    for each in table.factions:
        contends = (each.lead or each.side == MEDDLER) and each.key not in beaten
        if contends and all(enemy.key in beaten for enemy in table.enemy_factions(each.key)):
            return each.key
    return None


def victory_counts(table: Table, victor: str) -> bool:
    """F4: a victor that had neither an enemy Faction nor locals, by the final sides, has won nothing."""
    return bool(table.enemies(victor))


def resources_worth(facilities: int, settings: Settings) -> Decimal:
    """P8, P11: what the resources of so many working Facilities pay."""
    return facilities * settings.resource_value


def bricks_for_losses(contingent: Contingent, loss_steps: Sequence[Decimal]) -> int:
    """P5: one for each step that the losses reach, and at most one per Ü lost, rounded up."""
    lost = contingent.lost
    return min(sum(lost >= step * contingent.starting_value for step in loss_steps), ceil(lost))


def default_credit(loser: Contingent, table: Table) -> str | None:
    """P5: the enemy that felled the most by name; then the largest force; then the first in order."""

    def merit(enemy: Contingent) -> tuple[Decimal, Decimal]:
        felled = (fighter for fighter in loser.fighters if fighter.fallen and fighter.by == enemy.key)
        return starting_value(felled), enemy.starting_value

    armed = [enemy for enemy in table.enemy_factions(loser.key) if enemy.fighters]
    return max(armed, key=merit).key if armed else None


def deal_glory(bricks: int, credited: Sequence[str | None]) -> dict[str, int]:
    """P5: one at a time around those named. A brick for nobody stays in the supply."""
    return dict(Counter(key for key in islice(cycle(credited), bricks) if key))
