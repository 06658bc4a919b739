"""What commands that a Faction gives have in common: keys, seats and ownership."""

from typing import Any, ClassVar

from factions.lists.figures import LARGEST_SIZE, MOST_VALUE
from factions.models import Battlefield, Faction, Loot, Named, Unit
from factions.seating import may_act_for
from ledger.books import Books
from ledger.commands import Command, CommandFields, Inputs, RowKey, require_gm
from ledger.fields import Inches, Whole
from playbook.refusal import Refusal, invalid


class NamedKey(RowKey):
    model: ClassVar[type[Named]]
    word: ClassVar[str]

    def __init__(self, also: str | list[str] = "", **options: Any) -> None:
        """`also` admits what is otherwise refused: the retired, the destroyed, the dismissed or the lost."""
        self.also = [also] if isinstance(also, str) else also
        super().__init__(**options)

    def rows(self, books: Books, keys: list[str], field: str) -> list[Any]:
        found = books.keyed(self.model, keys)
        for key in keys:
            if key not in found:
                raise invalid(f"There is no {self.word} with the key “{key}”.", field)
            self.check(found[key], field)
        return [found[key] for key in keys]

    def check(self, row: Any, field: str) -> None:
        if getattr(row, "gone", "") not in ("", *self.also):
            raise invalid(f"{row} (“{row.key}”) was {row.gone}.", field)


class FactionKey(NamedKey):
    model, word = Faction, "Faction"

    def check(self, row: Faction, field: str) -> None:
        if row.retired and row.status not in self.also:
            raise Refusal("retired", f"{row} retired from this campaign.", "S5", field)


class BattlefieldKey(NamedKey):
    model, word = Battlefield, "Battlefield"


class UnitKey(NamedKey):
    model, word = Unit, "unit"


class LootKey(NamedKey):
    model, word = Loot, "loot item"


def faction_keyed(books: Books, key: str, field: str) -> Faction:
    faction: Faction = FactionKey().rows(books, [key], field)[0]
    return faction


class Size(Whole):
    def __init__(self, **options: Any) -> None:
        super().__init__(0, LARGEST_SIZE, **options)


class UnitValue(Inches):
    def __init__(self, **options: Any) -> None:
        super().__init__(0.25, MOST_VALUE, **options)


class FactionFields(CommandFields):
    faction = FactionKey()


class UnitFields(FactionFields):
    unit = UnitKey()


class FactionCommand(Command):
    """A command given for a Faction.

    `faction` names who acts. Where it is optional, only a GM may leave it out.
    """

    def check_caller(self, books: Books, inputs: Inputs) -> None:
        if books.caller.is_gm:
            return
        if inputs.get("faction") is None:
            require_gm(books, "leave out `faction`: name the Faction that you play")
        faction = books.keyed(Faction, [inputs["faction"]]).get(inputs["faction"])
        if faction and not may_act_for(books, faction):
            if faction.npc:
                raise Refusal(
                    "forbidden", f"Only a GM can play {faction}, a non-player Faction.", "F3", "faction"
                )
            raise Refusal("forbidden", f"You do not play {faction}.", field="faction")

    def given_for(self, arguments: Inputs) -> str:
        faction = arguments.get("faction")
        return "" if self.gm or faction is None else str(getattr(faction, "key", faction))


def check_own(faction: Faction, thing: Named, owner: Faction | None, rule: str, field: str = "") -> None:
    if owner != faction:
        field = field or type(thing).__name__.lower()
        raise Refusal("not-yours", f"{thing} does not belong to {faction}.", rule, field)


def check_at_home(faction: Faction, unit: Unit, rule: str, field: str = "unit") -> None:
    """V2: refuse a unit that is another's, or is a prisoner."""
    check_own(faction, unit, unit.faction, rule, field)
    if unit.held_at:
        raise Refusal("unit-unavailable", f"{unit} is a prisoner at {unit.held_at}.", "V2", field)


def check_jailer(faction: Faction, unit: Unit, rule: str, field: str) -> None:
    if unit.held_at is None or unit.held_at.owner != faction:
        raise Refusal("not-yours", f"{unit} is not a prisoner of {faction}.", rule, field)


def exactly_one(**named: object) -> str:
    given = [name for name, value in named.items() if value is not None]
    if len(given) != 1:
        raise invalid(
            f"Name exactly one of these: {', '.join(named)}.", given[-1] if given else next(iter(named))
        )
    return given[0]
