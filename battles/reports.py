"""P1: a reported result, checked against the battle as it now stands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from typing import Any

from battles.casualties import Casualty, with_casualties
from battles.commands.base import in_battle
from battles.commands.sides import check_side
from battles.forces import check_at_stake, claimable_loot
from battles.models import Battle
from battles.selectors import fighting, names, prisoners_at_stake, table_of, treasure_at_stake
from factions.commands.base import UnitKey, faction_keyed
from factions.models import Faction
from ledger.books import Books
from playbook.refusal import Refusal, invalid
from playbook.table import ACTIVE, DESTROYED, LOCALS, Contingent, Table
from playbook.words import counted, inches


@dataclass
class Report:
    """The fields of `report-result` that the rules act on. Factions, units and items are keys."""

    sides: dict[str, str] = field(default_factory=dict)
    casualties: list[Casualty] = field(default_factory=list)
    locals_lost: Decimal | None = None
    conceded: list[str] = field(default_factory=list)
    fought_on: list[str] = field(default_factory=list)
    suicide_runs: list[str] = field(default_factory=list)
    glory_to: dict[str, list[str | None]] = field(default_factory=dict)
    loot: dict[str, str | None] = field(default_factory=dict)
    prisoners: dict[str, str] = field(default_factory=dict)
    treasure: dict[str, Decimal] = field(default_factory=dict)
    resources: dict[str, int] = field(default_factory=dict)
    wrecked: int = 0
    fortification_destroyed: bool = False
    bricks: dict[str, dict[str, int]] = field(default_factory=dict)

    @classmethod
    def read(cls, stored: Mapping[str, Any] | None) -> "Report":
        known = {each.name for each in fields(cls)}
        report = cls(**{name: value for name, value in (stored or {}).items() if name in known})
        # Sorted, because PostgreSQL does not keep the order of an object's names.
        report.loot = dict(sorted(report.loot.items()))
        report.prisoners = dict(sorted(report.prisoners.items()))
        report.treasure = {key: Decimal(str(claimed)) for key, claimed in sorted(report.treasure.items())}
        report.resources = dict(sorted(report.resources.items()))
        report.locals_lost = None if report.locals_lost is None else Decimal(str(report.locals_lost))
        return report


def final_table(books: Books, battle: Battle, report: Report) -> Table:
    """The table as the battle ends: the report, if it is legal, added to what was tracked."""
    for key, side in report.sides.items():
        [faction] = _at_table(books, battle, [key], "sides")
        check_side(battle, faction, side, f"sides.{key}")
    _at_table(books, battle, report.conceded, "conceded")
    for faction in _at_table(books, battle, report.fought_on, "fought_on"):
        if faction.key in report.conceded:
            raise invalid(f"{faction} cannot both concede and fight on.", "fought_on", "C2")
    _at_table(books, battle, report.suicide_runs, "suicide_runs")
    _at_table(books, battle, report.bricks, "bricks")
    table = table_of(books, battle)
    sided = (replace(each, side=report.sides.get(each.key, each.side)) for each in table.contingents)
    table = with_casualties(
        books, replace(table, contingents=tuple(sided)), report.casualties, report.locals_lost
    )
    doomed = {
        *report.suicide_runs,
        *(party.faction.key for party in fighting(books, battle) if party.suicide_run),
    }
    ended = (_at_the_end(each, report, each.key in doomed) for each in table.contingents)
    table = replace(table, contingents=tuple(ended))
    _check_credit(books, battle, report, table)
    _check_loot(books, battle, report, table)
    _check_claims(books, battle, report)
    _check_ground(books, battle, report)
    return table


def _at_the_end(contingent: Contingent, report: Report, suicide_run: bool) -> Contingent:
    if suicide_run:
        fighters = (
            replace(each, fate=DESTROYED) if each.fate == ACTIVE else each for each in contingent.fighters
        )
        contingent = replace(contingent, losing=True, fighters=tuple(fighters))
    tracked = contingent.conceded and contingent.key not in report.fought_on
    return replace(contingent, conceded=tracked or contingent.key in report.conceded)


def _at_table(books: Books, battle: Battle, keys: Iterable[str | None], field: str) -> list[Faction]:
    named = dict.fromkeys(key for key in keys if key is not None)
    return [in_battle(books, battle, faction_keyed(books, key, field), field).faction for key in named]


def _check_credit(books: Books, battle: Battle, report: Report, table: Table) -> None:
    called = names(books, battle)
    for loser, credited in report.glory_to.items():
        where = f"glory_to.{loser}"
        if loser != LOCALS:
            _at_table(books, battle, [loser], where)
        elif not battle.locals_value:
            raise Refusal("not-in-battle", "There are no locals in this battle.", "P5", where)
        enemies = {enemy.key for enemy in table.enemy_factions(loser)}
        for key in filter(None, credited):
            if key not in enemies:
                name = called[key] if key == LOCALS else faction_keyed(books, key, where).name
                message = f"{name} cannot take Glory from {called[loser]}: only an enemy Faction can."
                raise Refusal("bad-credit", message, "P5", where)


def _check_loot(books: Books, battle: Battle, report: Report, table: Table) -> None:
    claimable = claimable_loot(books, battle) if report.loot else {}
    check_at_stake(books, claimable, report.loot, "P9", "loot")
    _at_table(books, battle, report.loot.values(), "loot")
    for hero in (fighter for each in table.factions for fighter in each.fighters if not fighter.fallen):
        if key := next((key for key in hero.bears if key in report.loot), None):
            message = f"{hero.name} was neither destroyed nor captured, so still bears {claimable[key].name}."
            raise Refusal("bad-loot", message, "A3", f"loot.{key}")


def _check_claims(books: Books, battle: Battle, report: Report) -> None:
    for unit in UnitKey().rows(books, list(report.prisoners), "prisoners"):
        if unit not in prisoners_at_stake(books, battle):
            raise Refusal("bad-loot", f"{unit} is not a prisoner at stake in this battle.", "P6", "prisoners")
    _at_table(books, battle, report.prisoners.values(), "prisoners")
    _at_table(books, battle, report.treasure, "treasure")
    claimed, stake = sum(report.treasure.values(), Decimal(0)), treasure_at_stake(battle)
    if claimed > stake:
        message = f"That is {inches(claimed)} of treasure, but only {inches(stake)} is at stake."
        raise Refusal("bad-loot", message, "P7", "treasure")


def _check_ground(books: Books, battle: Battle, report: Report) -> None:
    _at_table(books, battle, report.resources, "resources")
    spoiled = sum(report.resources.values()) + report.wrecked
    working = battle.battlefield.working if battle.battlefield else 0
    if spoiled > working:
        facilities = counted(working, "working Facility", "working Facilities")
        message = f"{battle.place} has {facilities}, and {spoiled} would be looted or wrecked."
        raise Refusal("bad-loot", message, "P8", "wrecked" if report.wrecked else "resources")
    if report.fortification_destroyed and battle.battlefield is None:
        message = "A quest's place is gone after the battle, so it has no Fortification to destroy."
        raise Refusal("bad-loot", message, "P8", "fortification_destroyed")
