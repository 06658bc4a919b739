"""D2 to D5: the tactical roll, and the start of combat."""

from dataclasses import asdict

from battles.commands.base import BattleCommand, TableFields, check_at_table
from battles.models import Battle, BattlePhase
from battles.selectors import names, table_of
from factions.models import Faction
from ledger.books import Books
from ledger.fields import ByKey, Whole
from playbook import tactics
from playbook.refusal import Refusal, invalid
from playbook.words import listed


def force_name(books: Books, battle: Battle, key: str) -> str:
    owner = key.removesuffix(tactics.GARRISON_SUFFIX)
    return names(books, battle)[owner] + ("" if owner == key else " (garrison)")


class RollTacticsFields(TableFields):
    rolls = ByKey(child=Whole(1, 12), default=dict, help_text="What real dice showed, by force key.")


@BattleCommand("roll-tactics", RollTacticsFields, [BattlePhase.DEPLOYMENT])
def roll_tactics(books: Books, battle: Battle, rolls: dict[str, int], faction: Faction | None = None) -> str:
    """D2: the optional tactical roll. Dice that are not typed in are rolled."""
    check_at_table(books, battle, faction)
    if battle.tactics:
        raise Refusal("already-done", "The tactical roll is made only once.", "D2")
    forces = tactics.forces(table_of(books, battle), battle.turn_order)
    dice = {force.key: force.die for force in forces if force.die}
    if not dice:
        raise Refusal("no-commander", "The tactical roll needs a Command Specialist on the field.", "D2")
    for key, face in rolls.items():
        if key not in dice:
            raise invalid(
                f"No force with the key “{key}” has a Command Specialist here.", f"rolls.{key}", "D2"
            )
        if face > dice[key]:
            message = f"{force_name(books, battle, key)} must roll a d{dice[key]}, which has no {face}."
            raise invalid(message, f"rolls.{key}", "D2")
    rolled = {key: books.roll(f"{battle.key}:{key}", die) for key, die in dice.items() if key not in rolls}
    faces = rolls | rolled
    battle.tactics = asdict(tactics.outcome(forces, faces))
    shown = listed(f"{force_name(books, battle, key)} {faces[key]} on a d{die}" for key, die in dice.items())
    return f"The tactical roll at {battle.place}: {shown}."


@BattleCommand("begin-combat", TableFields, [BattlePhase.DEPLOYMENT])
def begin_combat(books: Books, battle: Battle, faction: Faction | None = None) -> str:
    """Start the optional combat tracker."""
    check_at_table(books, battle, faction)
    battle.phase = BattlePhase.COMBAT
    return f"Combat began at {battle.place}."
