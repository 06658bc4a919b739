"""E2 and E3: what a battle gives its duel, and what the duel costs the forces."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from playbook.table import ACTIVE, ATTACKER, DEFENDER, LOCALS, Contingent, Table
from playbook.underdogs import side_total

SIDES = (ATTACKER, DEFENDER)
MOST_EXTRA_LIFE = 10


def underdog(table: Table) -> str | None:
    """U2: the side that plays first. Equal totals have none, and L1's lot decides."""
    totals = {side: side_total(table, side) for side in SIDES}
    return None if totals[ATTACKER] == totals[DEFENDER] else min(SIDES, key=totals.__getitem__)


def extra_life(bennies: int) -> int:
    return min(bennies, MOST_EXTRA_LIFE)


def share_lost(starting_life: int, life: int) -> Fraction:
    """By the Life at the end, however the duel ended: never less than none, nor more than all."""
    return Fraction(min(max(starting_life - life, 0), starting_life), starting_life)


def units_lost(force: Contingent, share: Fraction) -> list[str]:
    """Losses that are tracked already count towards the share. Of one price, Heroes fall last."""
    owed = share * Fraction(force.starting_value) - Fraction(force.lost)
    standing = [each for each in force.fighters if each.fate == ACTIVE] if share else []
    lost = []
    for fighter in sorted(standing, key=lambda each: (each.current_value, each.hero)):
        owed -= Fraction(fighter.current_value)
        if owed < 0:
            break
        lost.append(fighter.key)
    return lost


def crowd_lost(locals_: Contingent, size: int, share: Fraction) -> Decimal:
    """The locals' whole units are each worth their Size, and one more is worth what is left over."""
    each, owed = max(size, 1), share * Fraction(locals_.crowd)
    odd = locals_.crowd % each
    lost = odd + (owed - Fraction(odd)) // each * each if owed >= Fraction(odd) else Decimal(0)
    return max(lost, locals_.crowd_lost)


@dataclass(frozen=True)
class Toll:
    destroyed: dict[str, list[str]]  # units, by Faction
    conceded: list[str]
    locals_lost: Decimal | None


def toll(table: Table, shares: Mapping[str, Fraction], loser: str, locals_size: int = 1) -> Toll:
    """`shares` are by side. Meddlers are on neither, so they lose nothing and concede nothing."""
    forces = [each for each in table.factions if each.side in SIDES]
    locals_ = next((each for each in table.contingents if each.key == LOCALS), None)
    return Toll(
        {each.key: units_lost(each, shares[each.side]) for each in forces},
        [each.key for each in forces if each.side == loser],
        crowd_lost(locals_, locals_size, shares[DEFENDER]) if locals_ else None,
    )
