"""From a tap on the tracker to a command, when several phones may tap at once, and some with no connection.

A tap says how its figure, token or turn stood. If that has changed since, the tap is refused, since it may be
news that somebody else has just recorded. A change to anything else does not get in its way.
"""

from typing import Any

from django.http import QueryDict

from battles.display.ranks import Plight, likeness
from battles.hosting import is_host
from battles.models import Battle
from battles.permissions import open_for
from battles.selectors import table_of, turn_order_of
from ledger.books import Books
from ledger.commands import COMMANDS, check_not_archived
from ledger.views.parsing import parse_number
from playbook.refusal import Refusal, invalid
from playbook.table import ACTIVE, CAPTURED, DESTROYED, WITHDRAWN, Fighter, Table
from playbook.units import most_damage

KNOCK, DAMAGE, MEND = "knock", "damage", "mend"
TOOLS = (KNOCK, DAMAGE, MEND, CAPTURED, WITHDRAWN)


def mark_of(fighter: Fighter) -> str:
    """What a tap on this figure sends."""
    return f"{fighter.key}:{fighter.fate}:{fighter.damage}"


def command_for(books: Books, battle: Battle, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    """The command that a posted tap stands for, as these books stand."""
    if "benny" in posted:
        holder, _, had = posted.get("benny", "").rpartition(":")
        if had != str(battle.bennies.get(holder, 0)):
            raise _overtaken("spent a Benny")
        return "spend-bennies", {"battle": battle.key, "faction": holder}
    if "turn" in posted:
        whose = turn_order_of(books, battle).owner(battle.turn_place) if battle.turn_order else ""
        given = _given(books, battle, "pass-turn", whose)
        return "pass-turn", given | {"turn": parse_number(posted.get("turn", ""), "turn")}
    if "locals" in posted:
        given = _given(books, battle, "record-casualties")
        had, _, lost = posted.get("locals", "").partition(":")
        if parse_number(had, "locals") != battle.locals_lost:
            raise _overtaken(f"changed the losses of {battle.locals_name}")
        lost = lost or posted.get("locals_lost", "")
        return "record-casualties", given | {
            "locals_lost": parse_number(lost, "locals_lost", "Ü lost in all")
        }
    table, key = table_of(books, battle), posted.get("tap", "").partition(":")[0]
    owner = next((each.key for each in table.factions for unit in each.fighters if unit.key == key), "")
    given = _given(books, battle, "record-casualties", owner)
    return "record-casualties", given | {"casualties": _casualties(table, owner, posted)}


def _given(books: Books, battle: Battle, type: str, about: str = "") -> dict[str, Any]:
    """Whom a tap is given for: the Faction that it is about if the caller may, which can then take it back (R1)."""
    mine = [faction.key for faction in open_for(books, battle, type)]
    if not mine:
        check_not_archived(books)
        COMMANDS[type].check_moment(books, {"battle": battle.key})
        raise Refusal("forbidden", "Only those who play this battle, or a GM, can track it.")
    if is_host(books, battle):  # what the host records is not a Faction's to take back
        return {"battle": battle.key, "faction": None}
    otherwise = None if books.caller.is_gm else mine[0]
    return {"battle": battle.key, "faction": about if about in mine else otherwise}


def _casualties(table: Table, owner: str, posted: QueryDict) -> list[dict[str, object]]:
    tool, mark = posted.get("tool", KNOCK), posted.get("tap", "")
    if tool not in TOOLS or not mark:
        raise invalid("Tap a figure to say what became of it.", "tap")
    force = table[owner].fighters if owner else ()
    tapped = next((each for each in force if mark_of(each) == mark), None)
    if tapped is None:
        raise _overtaken("changed that figure")
    fate, damage = after(tapped, tool)
    if (fate, damage) == (tapped.fate, tapped.damage):
        cause = "has no damage from this battle to mend" if tool == MEND else "is destroyed already"
        raise Refusal("nothing-to-do", f"{tapped.name} {cause}.")
    struck = [tapped]
    if posted.get("row"):
        same = (likeness(tapped), tapped.fate, tapped.damage)
        struck = [each for each in force if (likeness(each), each.fate, each.damage) == same]
    by = _credit(table, owner, fate, posted.get("by", ""))
    return [Plight(fate, each.by if fate == each.fate else by, damage).casualty(each.key) for each in struck]


def after(fighter: Fighter, tool: str) -> tuple[str, int]:
    """A figure's fate and damage after a tap. tracker.js foresees the same."""
    fate, damage = fighter.fate, fighter.damage
    if tool == MEND:
        return fate, max(damage - 1, fighter.brought)
    if tool == DAMAGE:
        can_take_it = fate != DESTROYED and damage < most_damage(fighter.size)  # S6: more destroys it
        return (fate, damage + 1) if can_take_it else (DESTROYED, damage)
    if tool == KNOCK:
        return DESTROYED if fate == ACTIVE else ACTIVE, damage
    return ACTIVE if fate == tool else tool, damage


def _credit(table: Table, owner: str, fate: str, picked: str) -> str | None:
    """C1: who did it. A lone enemy is credited without being asked for, since a betrayal may yet bring another.

    The pick stays from tap to tap, so it counts only against its enemies.
    """
    if fate not in (DESTROYED, CAPTURED):
        return None
    enemies = [each.key for each in table.enemy_factions(owner)]
    if picked in enemies:
        return picked
    # The locals destroy too, but take no prisoners.
    lone = len(enemies) == 1 and (fate == CAPTURED or len(table.enemies(owner)) == 1)
    return enemies[0] if lone else None


def _overtaken(deed: str) -> Refusal:
    return Refusal(
        "stale", f"Somebody else had just {deed}. See how it stands, and tap again if yours is news."
    )
