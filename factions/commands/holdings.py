"""V6: gifts, prisoners and loot."""

from factions.commands.base import (
    BattlefieldKey,
    FactionCommand,
    FactionFields,
    FactionKey,
    LootKey,
    UnitFields,
    UnitKey,
    check_at_home,
    check_own,
    exactly_one,
)
from factions.ground import take_home
from factions.models import Battlefield, Faction, Loot, Unit
from factions.selectors import is_founding
from ledger.books import Books
from ledger.models import Phase
from playbook.refusal import Refusal
from playbook.words import inches


def _check_jailer(faction: Faction, unit: Unit, field: str) -> None:
    if unit.held_at is None or unit.held_at.owner != faction:
        raise Refusal("not-yours", f"{unit} is not a prisoner of {faction}.", "V6", field)


class GiveFields(FactionFields):
    to = FactionKey()
    unit = UnitKey(required=False)
    loot = LootKey(required=False)


@FactionCommand("give", GiveFields, [Phase.DEVELOPMENT], chronicled=True, notifies=True)
def give(
    books: Books, faction: Faction, to: Faction, unit: Unit | None = None, loot: Loot | None = None
) -> str:
    """V6: give a unit or a loot item to another Faction."""
    exactly_one(unit=unit, loot=loot)
    if to == faction:
        raise Refusal("bad-target", "A gift must go to another Faction.", "V6", "to")
    for each in (faction, to):
        if is_founding(books, each):
            raise Refusal(
                "bad-target", f"While it is founding, {each} can neither give nor be given.", "S2", "to"
            )
    if unit:
        check_at_home(faction, unit, "V6")
        unit.faction = to
    if loot:
        check_own(faction, loot, loot.owner, "V6")
        take_home(loot, to)
    return f"{faction} gave {unit or loot} to {to}."


@FactionCommand("release-prisoner", UnitFields, [Phase.DEVELOPMENT], chronicled=True, notifies=True)
def release_prisoner(books: Books, faction: Faction, unit: Unit) -> str:
    """V6: send a prisoner home."""
    _check_jailer(faction, unit, "unit")
    unit.held_at = None
    return f"{faction} released {unit} to {unit.faction}."


class StoreFields(FactionFields):
    battlefield = BattlefieldKey()
    prisoner = UnitKey(required=False)
    loot = LootKey(required=False)


@FactionCommand("store", StoreFields, [Phase.DEVELOPMENT])
def store(
    books: Books,
    faction: Faction,
    battlefield: Battlefield,
    prisoner: Unit | None = None,
    loot: Loot | None = None,
) -> str:
    """V6: move a prisoner or a loot item to one of one's own Battlefields."""
    exactly_one(prisoner=prisoner, loot=loot)
    check_own(faction, battlefield, battlefield.owner, "V6")
    if prisoner:
        _check_jailer(faction, prisoner, "prisoner")
        prisoner.held_at = battlefield
    if loot:
        check_own(faction, loot, loot.owner, "V6")
        loot.at, loot.carrier = battlefield, None
    return f"{faction} moved {prisoner or loot} to {battlefield}."


class CashLootFields(FactionFields):
    loot = LootKey()


@FactionCommand("cash-loot", CashLootFields, [Phase.DEVELOPMENT], rule="P9", chronicled=True)
def cash_loot(books: Books, faction: Faction, loot: Loot) -> str:
    """V6: turn a loot item into its value in Budget."""
    check_own(faction, loot, loot.owner, "V6")
    loot.gone = Loot.Gone.CASHED
    faction.budget += loot.value
    return f"{faction} cashed in {loot} for {inches(loot.value)}."
