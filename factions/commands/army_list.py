"""Buying a whole army list. A `batch` holds too few commands for a long one."""

from collections import Counter
from decimal import Decimal
from typing import Any

from factions.commands.army import build, check_room
from factions.commands.base import FactionCommand, FactionFields, Size, UnitValue
from factions.commands.stat_cards import NameOrCard, StatCardKey, recruit_figures
from factions.lists.figures import MOST_ALIKE
from factions.lists.rows import MOST_ROWS
from factions.models import Faction, Unit
from ledger.books import Books
from ledger.fields import Name, Several, Whole
from ledger.keys import new_keys_by_stem, stem_of
from ledger.models import Phase
from playbook.words import counted, inches, tally

MOST_NAMED = 6  # kinds of unit in the entry's sentence


class ListedUnitFields(NameOrCard):
    stat_card = StatCardKey(required=False, help_text="In place of the name and figures.")
    name = Name(required=False)
    count = Whole(1, MOST_ALIKE, default=1)
    size = Size(default=1)
    value = UnitValue(default=Decimal(1))


class RecruitListFields(FactionFields):
    units = Several(child=ListedUnitFields(), min_length=1, max_length=MOST_ROWS)


@FactionCommand("recruit-list", RecruitListFields, [Phase.SETUP, Phase.DEVELOPMENT], rule="V2")
def recruit_list(books: Books, faction: Faction, units: list[dict[str, Any]]) -> str:
    """S2, V2: buy every unit of an army list, or none."""
    units = [_with_figures(books, faction, row, f"units.{at}.stat_card") for at, row in enumerate(units)]
    heads = sum(row["count"] for row in units)
    cost = sum((row["value"] * row["count"] for row in units), Decimal(0))
    check_room(books, heads)
    build(books, faction, cost, max(row["value"] for row in units), "This list")
    keys = _keys(books, units)
    recruits = [
        Unit(
            key=keys[row["name"]].pop(),
            faction_id=faction.pk,
            **{column: value for column, value in row.items() if column != "count"},
        )
        for row in units
        for _ in range(row["count"])
    ]
    books.add_all(recruits)
    bought = tally(unit.name for unit in recruits) if len(keys) <= MOST_NAMED else counted(heads, "unit")
    summary = f"{faction} recruited {bought} for {inches(cost)}."
    size = max(row["size"] for row in units)
    if books.settings.alert_limits_size and size > faction.alert:
        summary += f" Warning: at Alert {faction.alert}, a unit of Size {size} cannot be sent to battle yet."
    return summary


def _with_figures(books: Books, faction: Faction, row: dict[str, Any], field: str) -> dict[str, Any]:
    """A row's count and its units' columns. A2: a stat card gives those."""
    own = {name: value for name, value in row.items() if name != "stat_card"}
    if row.get("stat_card") is None:
        return own
    [card] = StatCardKey().rows(books, [row["stat_card"]], field)
    return own | recruit_figures(faction, card, field)


def _keys(books: Books, units: list[dict[str, Any]]) -> dict[str, list[str]]:
    """Free keys for each name, last first, in one query. Names with the same stem share a list."""
    stems = {row["name"]: stem_of(row["name"], "unit") for row in units}
    wanted = Counter(stems[row["name"]] for row in units for _ in range(row["count"]))
    free = {stem: keys[::-1] for stem, keys in new_keys_by_stem(books, Unit, wanted).items()}
    return {name: free[stem] for name, stem in stems.items()}
