"""T5: a skirmish's casualties, as the fields of `report-result`."""

from decimal import Decimal
from typing import Any

from battles.models import Battle
from battles.selectors import table_of
from ledger.books import Books
from playbook.skirmish.table import Piece
from playbook.table import ACTIVE, DESTROYED, LOCALS, Fighter, Table
from tablegames.models import Skirmish


def result_of(books: Books, battle: Battle, skirmish: Skirmish) -> dict[str, Any]:
    """The result that a skirmish suggests. A fate that the combat tracker already holds is left as it is."""
    table, fought, lineup = table_of(books, battle), skirmish.table(), skirmish.lineup
    standing = {each.key: each for force in table.factions for each in force.fighters if each.fate == ACTIVE}
    casualties: list[dict[str, Any]] = []
    locals_lost = Decimal(lineup["locals_lost"])
    for piece in fought.pieces:
        origin = lineup["origins"][piece.key]
        if origin["owner"] == LOCALS:
            locals_lost += Decimal(origin["value"]) * piece.fallen
        elif fighter := standing.get(origin["unit"]):
            if piece.fallen:
                by = _credit(table, origin["owner"], list(lineup["teams"].get(piece.by, ())))
                casualties.append({"unit": fighter.key, "fate": DESTROYED, "by": by})
            elif piece.damage > origin["damage"] and _inches(piece, fighter) > fighter.damage:
                casualties.append({"unit": fighter.key, "fate": ACTIVE, "damage": _inches(piece, fighter)})
    beaten = {
        key
        for side in fought.sides
        if side.conceded or fought.winner not in (None, side.key)
        for key in lineup["teams"][side.key]
    }
    gone = {each["unit"] for each in casualties if each["fate"] == DESTROYED}
    conceded = [
        force.key
        for force in table.factions
        if force.key in beaten
        and any(each.key in standing and each.key not in gone for each in force.fighters)
    ]
    told: dict[str, Any] = {"casualties": casualties, "conceded": conceded}
    return told | ({"locals_lost": max(locals_lost, battle.locals_lost)} if battle.locals_value else {})


def _inches(piece: Piece, fighter: Fighter) -> int:
    """The same share of its Size as of its HP, rounded down, so it is always less than Size (S6)."""
    return piece.damage * fighter.size // piece.hp


def _credit(table: Table, owner: str, team: list[str]) -> str | None:
    """C1: only an enemy Faction is named, and only where there is both a choice and no doubt."""
    enemies = [each.key for each in table.enemy_factions(owner)]
    return team[0] if len(team) == 1 and len(enemies) > 1 and team[0] in enemies else None
