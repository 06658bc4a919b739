"""C1: checks casualties (fates and damage), and applies them to a table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from battles.models import Battle
from battles.selectors import fighting
from factions.commands.base import UnitKey, faction_keyed
from ledger.books import Books
from playbook.refusal import Refusal, invalid
from playbook.table import CAPTURED, LOCALS, Fighter, Table
from playbook.units import most_damage
from playbook.words import inches

Casualty = Mapping[str, Any]


def with_casualties(
    books: Books, table: Table, casualties: Sequence[Casualty], locals_lost: Decimal | None
) -> Table:
    owners = {fighter.key: (each.key, fighter) for each in table.contingents for fighter in each.fighters}
    struck: dict[str, Fighter] = {}
    for index, casualty in enumerate(casualties):
        key, field = casualty["unit"], f"casualties.{index}"
        if key not in owners:
            [unit] = UnitKey().rows(books, [key], f"{field}.unit")
            raise Refusal("not-in-battle", f"{unit} (“{key}”) is not in this battle.", "C1", f"{field}.unit")
        if key in struck:
            raise invalid(f"{struck[key].name} (“{key}”) cannot have two fates.", f"{field}.unit", "C1")
        owner, was = owners[key]
        damage = was.damage if casualty.get("damage") is None else casualty["damage"]
        struck[key] = replace(was, fate=casualty["fate"], damage=damage, by=casualty.get("by"))
        _check_damage(struck[key], f"{field}.damage")
        _check_captor(books, table, owner, struck[key], f"{field}.by")
    crowd = sum(each.crowd for each in table.contingents)
    if locals_lost is not None and locals_lost > crowd:
        message = f"The locals are worth {inches(crowd)}, so they cannot lose {inches(locals_lost)}."
        raise Refusal("bad-damage", message, "C1", "locals_lost")
    contingents = (
        replace(each, crowd_lost=locals_lost)
        if each.key == LOCALS and locals_lost is not None
        else replace(each, fighters=tuple(struck.get(fighter.key, fighter) for fighter in each.fighters))
        for each in table.contingents
    )
    return replace(table, contingents=tuple(contingents))


def _check_damage(fighter: Fighter, field: str) -> None:
    if fighter.damage > (most := most_damage(fighter.size)):
        message = (
            f"{fighter.name} (Size {fighter.size}) can take {most}″ of damage at most; more destroys it."
        )
        raise Refusal("bad-damage", message, "S6", field)
    if fighter.damage < fighter.brought:
        message = f"{fighter.name} came with {fighter.brought}″ of damage, and no battle mends that."
        raise Refusal("bad-damage", message, "C1", field)


def _check_captor(books: Books, table: Table, owner: str, fighter: Fighter, field: str) -> None:
    def bad_captor(message: str) -> Refusal:
        return Refusal("bad-captor", message, "C1", field)

    if fighter.fate == CAPTURED and fighter.prisoner:
        raise bad_captor(f"{fighter.name} is a prisoner already, and cannot be captured again.")
    if fighter.by is None:
        if fighter.fate == CAPTURED:
            raise bad_captor(f"Say which enemy Faction captured {fighter.name}.")
        return
    if fighter.by == LOCALS:
        raise bad_captor("The locals take no prisoners and no credit; only a Faction can be named.")
    captor = faction_keyed(books, fighter.by, field)
    if not fighter.fallen:
        raise bad_captor(f"{fighter.name} is {fighter.fate}, so nobody destroyed or captured it.")
    if captor.key not in {enemy.key for enemy in table.enemy_factions(owner)}:
        raise bad_captor(f"{captor} cannot have felled {fighter.name}: only an enemy in this battle can.")
    if fighter.fate == CAPTURED and captor.headquarters_id is None:
        raise Refusal("no-prison", f"With no HQ, {captor} can take no prisoners.", "C1", field)


def keep(books: Books, battle: Battle, table: Table) -> None:
    """Store a playbook table's state in the battle's rows."""
    for party in fighting(books, battle):
        each = table[party.faction.key]
        party.side, party.conceded, party.losing = each.side, each.conceded, each.losing
        party.set_fighters(each.fighters)
    if battle.locals_value:
        battle.locals_lost = table[LOCALS].crowd_lost
