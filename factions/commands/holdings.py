"""V6, A3: gifts, prisoners and loot."""

from factions.commands.base import (
    BattlefieldKey,
    FactionCommand,
    FactionFields,
    FactionKey,
    LootKey,
    UnitFields,
    UnitKey,
    check_at_home,
    check_jailer,
    check_own,
    exactly_one,
)
from factions.ground import move_loot, put_down_loot, take_home, use_up
from factions.models import Battlefield, Faction, Loot, Unit
from factions.selectors import is_founding
from ledger.books import Books
from ledger.models import Phase
from playbook.refusal import Refusal
from playbook.words import inches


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
    return " ".join([f"{faction} gave {unit or loot} to {to}.", *put_down_loot([unit] if unit else [])])


@FactionCommand("release-prisoner", UnitFields, [Phase.DEVELOPMENT], chronicled=True, notifies=True)
def release_prisoner(books: Books, faction: Faction, unit: Unit) -> str:
    """V6: send a prisoner home."""
    check_jailer(faction, unit, "V6", "unit")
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
        check_jailer(faction, prisoner, "V6", "prisoner")
        prisoner.held_at = battlefield
    if loot:
        check_own(faction, loot, loot.owner, "V6")
        move_loot(loot, battlefield)
    return f"{faction} moved {prisoner or loot} to {battlefield}."


class CashLootFields(FactionFields):
    loot = LootKey()


@FactionCommand("cash-loot", CashLootFields, [Phase.DEVELOPMENT], rule="P9", chronicled=True)
def cash_loot(books: Books, faction: Faction, loot: Loot) -> str:
    """V6: turn a loot item into its value in Budget."""
    check_own(faction, loot, loot.owner, "V6")
    use_up(loot, Loot.Gone.CASHED)
    faction.budget += loot.value
    return f"{faction} cashed in {loot} for {inches(loot.value)}."


class BearLootFields(FactionFields):
    loot = LootKey()
    unit = UnitKey(allow_null=True, help_text="A Hero; null puts the item down at the HQ.")


@FactionCommand("bear-loot", BearLootFields, [Phase.DEVELOPMENT], chronicled=True)
def bear_loot(books: Books, faction: Faction, loot: Loot, unit: Unit | None) -> str:
    """A3: have a Hero bear a loot item, or put it down at the HQ."""
    check_own(faction, loot, loot.owner, "A3")
    if unit is None:
        take_home(loot, faction)
        return f"{faction} put {loot} down{f' at {loot.at}' if loot.at else ', to carry it in exile'}."
    check_own(faction, unit, unit.faction, "A3")
    if not unit.hero:
        raise Refusal("not-a-hero", f"Only a Hero can bear loot, and {unit} is not one.", "A3", "unit")
    if unit.defeated or unit.held_at:
        plight = f"a prisoner at {unit.held_at}" if unit.held_at else "defeated"
        raise Refusal("unit-unavailable", f"{unit} is {plight}, and can bear nothing.", "A3", "unit")
    move_loot(loot, None, faction)
    loot.bearer = unit
    return f"{unit} of {faction} took up {loot} ({inches(loot.value)})."
