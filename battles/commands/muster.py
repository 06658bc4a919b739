"""M2 to M7, O5: putting forces on the table."""

from collections.abc import Sequence
from decimal import Decimal

from battles.commands.base import BattleCommand, BattleFields, PartyFields, in_battle
from battles.forces import drop_illegal_forces, fighter, put_loot_to_use, terms_for, why_unavailable
from battles.models import Battle, BattlePhase, Party, Waiver
from factions.commands.army import MOST_UNITS
from factions.commands.base import Size, UnitKey
from factions.models import Faction, Unit
from ledger.books import Books
from ledger.fields import Inches, Key, Name, Several
from playbook.muster import check_force
from playbook.refusal import Refusal
from playbook.table import Fighter, starting_value
from playbook.words import inches, tally


def loot_keys() -> Several:
    return Several(
        child=Key(), default=list, max_length=500, help_text="Keys of items; `prize` for the prize."
    )


class MusterFields(PartyFields):
    units = Several(child=UnitKey(), default=list, max_length=MOST_UNITS)
    garrison = Several(child=UnitKey(), default=list, max_length=MOST_UNITS)
    loot_in_use = loot_keys()


@BattleCommand("muster", MusterFields, [BattlePhase.MUSTER])
def muster(
    books: Books,
    battle: Battle,
    faction: Faction,
    units: list[Unit],
    garrison: list[Unit],
    loot_in_use: list[str],
) -> str:
    """M2 to M7: name a Faction's whole force, in place of any that it named before."""
    party = in_battle(books, battle, faction)
    force = force_of(books, battle, faction, units, garrison)
    brought = take_the_field(books, battle, party, force, loot_in_use)
    return " ".join([f"{faction} mustered {brought}.", *drop_illegal_forces(books, battle)])


def force_of(
    books: Books, battle: Battle, faction: Faction, units: list[Unit], garrison: list[Unit]
) -> list[Fighter]:
    """M2: these units as a force, if they can all come."""
    _check_available(books, battle, faction, units + garrison)
    return [fighter(unit, garrison=True) for unit in garrison] + [fighter(unit) for unit in units]


def take_the_field(
    books: Books, battle: Battle, party: Party, force: list[Fighter], loot_in_use: list[str]
) -> str:
    """M3 to M7: make it the party's force, if it is legal. Returns it in words."""
    check_force(force, terms_for(books, battle, party))
    if party.faction == battle.defender:
        put_loot_to_use(books, battle, loot_in_use, has_units=bool(force), force=force)
    elif loot_in_use:
        raise Refusal("bad-loot", "Only the defending Faction can put loot to use.", "M7", "loot_in_use")
    party.mustered = True
    party.set_fighters(force)
    return f"{tally(force)} ({inches(starting_value(force))})" if force else "nobody"


def _check_available(books: Books, battle: Battle, faction: Faction, units: Sequence[Unit]) -> None:
    seen = set()
    for unit in units:
        if unit.faction_id != faction.pk:
            why: str | None = f"{unit} is not in the Army of {faction}."
        elif unit in seen:
            why = f"{unit} (“{unit.key}”) is named twice."
        else:
            why = why_unavailable(books, battle, unit)
        if why:
            raise Refusal("unit-unavailable", why, "M2", "units")
        seen.add(unit)


class SetLocalsFields(BattleFields):
    value = Inches(help_text="0 removes them.")
    name = Name(required=False)
    size = Size(default=1)
    loot_in_use = loot_keys()


@BattleCommand("set-locals", SetLocalsFields, [BattlePhase.MUSTER], gm=True)
def set_locals(
    books: Books, battle: Battle, value: Decimal, size: int, loot_in_use: list[str], name: str = ""
) -> str:
    """O5: say who defends a place that no Faction does."""
    if battle.defender:
        raise Refusal("has-defender", f"With {battle.defender} defending, there are no locals.", "O5")
    if size > max(battle.fortification, 1) and Waiver.SIZE not in battle.waived:
        message = f"Locals of Size {size} do not fit behind Fortification {battle.fortification}."
        raise Refusal("too-big-for-garrison", message, "O5", "size")
    put_loot_to_use(books, battle, loot_in_use, has_units=bool(value))
    battle.locals_name, battle.locals_value, battle.locals_size = name or battle.locals_name, value, size
    if not value:
        return f"No locals defend {battle.place}."
    return f"{battle.place} is defended by {battle.locals_name}: {inches(value)}, Size {size}."
