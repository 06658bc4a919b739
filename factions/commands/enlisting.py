"""A4: prisoners and loot that join an Army."""

from factions.commands.army import add_units
from factions.commands.base import (
    FactionCommand,
    FactionFields,
    LootKey,
    Size,
    UnitKey,
    check_jailer,
    check_own,
    exactly_one,
)
from factions.ground import use_up
from factions.lists.figures import MOST_VALUE
from factions.models import Faction, Loot, Unit
from factions.purse import pay
from ledger.books import Books
from ledger.models import Phase
from playbook.development import enlisting_price
from playbook.refusal import Refusal, invalid
from playbook.words import inches


class EnlistFields(FactionFields):
    prisoner = UnitKey(required=False)
    loot = LootKey(required=False)
    size = Size(required=False, help_text="For loot; 1 if left out.")


@FactionCommand("enlist", EnlistFields, [Phase.DEVELOPMENT], rule="A4", chronicled=True, notifies=True)
def enlist(
    books: Books,
    faction: Faction,
    prisoner: Unit | None = None,
    loot: Loot | None = None,
    size: int | None = None,
) -> str:
    """A4: buy a prisoner into the Army, or turn a loot item into a unit. V2's limits do not apply."""
    exactly_one(prisoner=prisoner, loot=loot)
    if loot:
        return _enlist_loot(books, faction, loot, 1 if size is None else size)
    assert prisoner is not None
    if size is not None:
        raise invalid("A prisoner keeps its own Size, so leave this out.", "size", "A4")
    return _enlist_prisoner(books, faction, prisoner)


def _enlist_prisoner(books: Books, faction: Faction, unit: Unit) -> str:
    check_jailer(faction, unit, "A4", "prisoner")
    if unit.hero:
        raise Refusal("not-for-heroes", f"{unit} is a Hero, and Heroes never enlist.", "A4", "prisoner")
    price, former = enlisting_price(unit.current_value, books.settings), unit.faction
    pay(faction, price, f"Enlisting {unit}", "A4")
    unit.faction, unit.held_at = faction, None
    return f"{faction} enlisted {unit}, a prisoner taken from {former}, for {inches(price)}."


def _enlist_loot(books: Books, faction: Faction, item: Loot, size: int) -> str:
    check_own(faction, item, item.owner, "A4")
    if not 0 < item.value <= MOST_VALUE:
        raise invalid(f"{item} is worth {inches(item.value)}, and no unit can be.", "loot", "A4")
    add_units(books, faction, item.name, 1, size=size, value=item.value, notes=item.notes)
    use_up(item, Loot.Gone.ENLISTED)
    return f"{faction} enlisted {item} from its loot, as a unit of Size {size} and {inches(item.value)}."
