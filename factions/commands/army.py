"""Recruiting, upgrading, repairing and dismissing."""

from decimal import Decimal
from typing import Any

from factions.commands.base import FactionCommand, FactionFields, Size, UnitFields, UnitValue, check_at_home
from factions.commands.stat_cards import NameOrCard, StatCardKey, recruit_figures
from factions.ground import put_down_loot
from factions.lists.figures import MOST_ALIKE
from factions.models import Faction, StatCard, Unit
from factions.purse import pay
from factions.selectors import capacity_left, is_founding, too_big_to_send
from ledger.books import Books
from ledger.fields import Choice, Flag, Name, Text, Whole
from ledger.keys import new_keys
from ledger.models import Phase
from playbook.refusal import Refusal, invalid
from playbook.units import COMMAND_DICE, current_value
from playbook.words import counted, inches, tally

MOST_UNITS = 20_000


def check_room(books: Books, more: int, ahead: int = 0) -> None:
    """Refuse to pass the limit on living units.

    `ahead` are those that a batch's earlier steps have yet to add.
    """
    living = books.tally(Unit, ["gone"], gone="").total() + ahead
    if living + more > MOST_UNITS:
        raise invalid(
            f"A campaign has room for {MOST_UNITS:,} living units, and this one has {living:,}.", "count"
        )


def add_units(books: Books, faction: Faction, name: str, count: int, **figures: Any) -> list[Unit]:
    check_room(books, count)
    keys = new_keys(books, Unit, name, count)
    return books.add_all([Unit(key=key, name=name, faction_id=faction.pk, **figures) for key in keys])


def build(books: Books, faction: Faction, cost: Decimal, value_after: Decimal, what: str) -> None:
    """Pay for a unit or an upgrade.

    V2: Alert limits a unit's value, and capacity the spending. S2: but not for a founding Faction.
    """
    if not is_founding(books, faction):
        if books.settings.alert_limits_value and value_after > faction.alert:
            message = f"At Alert {faction.alert}, {faction} cannot build a unit worth {inches(value_after)}."
            raise Refusal("alert-too-low", message, "V2")
        if cost > (left := capacity_left(books, faction)):
            message = (
                f"{what} takes {inches(cost)} of capacity, with {inches(left)} left for {faction} this round."
            )
            raise Refusal("over-capacity", message, "V2")
        faction.capacity_used += cost
    pay(faction, cost, what, "S2" if is_founding(books, faction) else "V2")


def size_warning(books: Books, faction: Faction, size: int) -> str:
    """M5: what follows a purchase's sentence, if a unit of this Size has to stay at home."""
    if not too_big_to_send(books, faction, size):
        return ""
    return f" Warning: at Alert {faction.alert}, a unit of Size {size} cannot be sent to battle yet."


def _check_workable(faction: Faction, unit: Unit) -> None:
    check_at_home(faction, unit, "V2")
    if unit.hero:
        raise Refusal(
            "not-for-heroes", f"{unit} is a Hero, and Heroes are never upgraded or repaired.", "H1", "unit"
        )


class RecruitFields(NameOrCard, FactionFields):
    stat_card = StatCardKey(required=False, help_text="In place of the name and figures.")
    name = Name(required=False)
    count = Whole(1, MOST_ALIKE, default=1)
    size = Size(default=1)
    value = UnitValue(default=Decimal(1))
    command_die = Choice(
        COMMAND_DICE, required=False, allow_null=True, help_text="A Command Specialist's Action die."
    )
    scout = Flag(default=False)
    notes = Text(default="")


@FactionCommand("recruit", RecruitFields, [Phase.SETUP, Phase.DEVELOPMENT], rule="V2")
def recruit(
    books: Books, faction: Faction, count: int, stat_card: StatCard | None = None, **figures: Any
) -> str:
    """S2, V2: buy one or more like units. A2: a stat card gives their name and figures."""
    if stat_card:
        figures |= recruit_figures(faction, stat_card)
    name, size, value = figures.pop("name"), figures["size"], figures["value"]
    bought = tally([name] * count)
    build(books, faction, value * count, value, f"Recruiting {bought}")
    add_units(books, faction, name, count, **figures)
    return f"{faction} recruited {bought} for {inches(value * count)}.{size_warning(books, faction, size)}"


class UpgradeUnitFields(UnitFields):
    value = UnitValue()
    size = Size(required=False)


@FactionCommand("upgrade-unit", UpgradeUnitFields, [Phase.DEVELOPMENT], rule="V2", chronicled=True)
def upgrade_unit(books: Books, faction: Faction, unit: Unit, value: Decimal, size: int | None = None) -> str:
    """V2: raise a unit's value, and perhaps its Size, for the rise in value."""
    _check_workable(faction, unit)
    size = unit.size if size is None else size
    if value <= unit.value:
        raise Refusal(
            "bad-upgrade", f"An upgrade must take {unit} above {inches(unit.value)}.", "V2", "value"
        )
    if size < unit.size:
        raise Refusal("bad-upgrade", f"An upgrade cannot shrink {unit} below Size {unit.size}.", "V2", "size")
    cost = value - unit.value
    build(books, faction, cost, value, f"Upgrading {unit}")
    unit.value, unit.size = value, size
    return f"{faction} upgraded {unit} to Size {size} and {inches(value)}, for {inches(cost)}."


class RepairUnitFields(UnitFields):
    inches = Whole(1, 100, required=False, help_text="All of its damage, if left out.")


@FactionCommand("repair-unit", RepairUnitFields, [Phase.DEVELOPMENT], rule="V2")
def repair_unit(books: Books, faction: Faction, unit: Unit, **how_much: int) -> str:
    """V2: mend damage, at 1Ü an inch."""
    _check_workable(faction, unit)
    mended = how_much.get("inches", unit.damage)
    if not 0 < mended <= unit.damage:
        raise Refusal(
            "bad-damage", f"{unit} has {counted(unit.damage, 'inch', 'inches')} of damage.", "V2", "inches"
        )
    build(
        books, faction, Decimal(mended), current_value(unit.value, unit.damage - mended), f"Repairing {unit}"
    )
    unit.damage -= mended
    return (
        f"{faction} repaired {counted(mended, 'inch', 'inches')} of damage to {unit}, for {inches(mended)}."
    )


@FactionCommand("dismiss-unit", UnitFields, [Phase.SETUP, Phase.DEVELOPMENT], rule="V6")
def dismiss_unit(books: Books, faction: Faction, unit: Unit) -> str:
    """V6: let a unit go. S2, H1: a founding Faction gets its price back, unless G1 granted it."""
    check_at_home(faction, unit, "V6")
    unit.gone = Unit.Gone.DISMISSED
    summary = f"{faction} dismissed {unit}."
    if is_founding(books, faction) and not unit.granted:
        refund = books.settings.hero_cost if unit.hero else unit.value
        faction.budget += refund
        summary = f"{faction} dismissed {unit}, and got {inches(refund)} back."
    return " ".join([summary, *put_down_loot([unit])])
