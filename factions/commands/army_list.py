"""Buying a whole army list. A `batch` holds too few commands for a long one."""

import json
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from rest_framework import serializers

from factions.commands.army import build, check_room, size_warning
from factions.commands.base import FactionCommand, FactionFields, Size, UnitValue
from factions.commands.stat_cards import (
    FIGURES,
    MOST_CARDS,
    NameOrCard,
    SetStatCardFields,
    StatCardKey,
    recruit_figures,
)
from factions.goods import MOST_NAMED
from factions.lists.figures import MOST_ALIKE
from factions.lists.lines import MOST_ROWS
from factions.lists.rows import A_HERO_IS, NO_SPECIALIST
from factions.models import Faction, Named, StatCard, Unit
from factions.selectors import is_founding
from factions.stat_cards import OWN_WORDS, cards_of
from ledger.books import Books
from ledger.fields import Choice, Fields, Flag, Name, Several, Whole
from ledger.keys import new_keys_by_stem, stem_of
from ledger.models import Phase
from playbook.refusal import Refusal, invalid
from playbook.units import COMMAND_DICE, HERO_SIZE, HERO_VALUE
from playbook.words import counted, figure, inches, tally

CARD_TEXT = (*OWN_WORDS, "deflection")


class ListedCardFields(Fields):
    """What a stat card holds beside its name and figures."""

    def get_fields(self) -> dict[str, Any]:
        return {name: field for name, field in SetStatCardFields().get_fields().items() if name in CARD_TEXT}


class ListedUnitFields(NameOrCard):
    stat_card = StatCardKey(required=False, help_text="In place of the name and figures.")
    name = Name(required=False)
    count = Whole(1, MOST_ALIKE, default=1)
    size = Size(default=1)
    value = UnitValue(default=Decimal(1))
    command_die = Choice(COMMAND_DICE, required=False, allow_null=True)
    scout = Flag(required=False)
    hero = Flag(required=False, help_text="Only while the Faction is founding.")
    card = ListedCardFields(required=False, help_text="Puts the units on a stat card that says this.")

    def to_internal_value(self, data: Any) -> Any:
        row = super().to_internal_value(data)
        if row.get("stat_card") is not None and (row.get("hero") or "card" in row):
            raise serializers.ValidationError({"stat_card": ["This goes with neither `hero` nor `card`."]})
        if row.get("hero"):
            row["value"] = row["value"] if "value" in data else HERO_VALUE
            if (row["size"], row["value"]) != (HERO_SIZE, HERO_VALUE):
                raise serializers.ValidationError({"hero": [f"{A_HERO_IS}."]})
            if row.get("scout") or row.get("command_die"):
                raise serializers.ValidationError({"hero": [NO_SPECIALIST]})
        return row


class RecruitListFields(FactionFields):
    units = Several(child=ListedUnitFields(), min_length=1, max_length=MOST_ROWS)


@FactionCommand("recruit-list", RecruitListFields, [Phase.SETUP, Phase.DEVELOPMENT], rule="V2")
def recruit_list(books: Books, faction: Faction, units: list[dict[str, Any]]) -> str:
    """S2, V2: buy every unit of an army list, or none."""
    units = with_figures(books, faction, units)
    heads = sum(row["count"] for row in units)
    cost = list_cost(books, units)
    heroes = [row for row in units if row.get("hero")]
    if heroes and not is_founding(books, faction):
        message = f"{heroes[0]['name']} is a Hero, who must now wait for the muster of a raid or a quest."
        raise Refusal("not-an-escapade", message, "H1", "units")
    check_room(books, heads)
    build(books, faction, cost, max(row["value"] for row in units), "This list")
    cards = len(cards_of(books, faction)) if any("card" in row for row in units) else None
    names = [unit.name for unit in add_listed(books, faction, units)]
    made = 0 if cards is None else len(cards_of(books, faction)) - cards
    bought = tally(names) if len(set(names)) <= MOST_NAMED else counted(heads, "unit")
    summary = f"{faction} recruited {bought} for {inches(cost)}."
    if heroes:
        summary += f" {counted(sum(row['count'] for row in heroes), 'is a Hero', 'are Heroes')}."
    if made:
        summary += f" The list made {counted(made, 'stat card')}."
    return summary + size_warning(books, faction, max(row["size"] for row in units))


def add_listed(books: Books, faction: Faction, units: list[dict[str, Any]], **columns: Any) -> list[Unit]:
    """Put the units of rows from `with_figures` in an Army, on their cards. Any price is the caller's to take."""
    if not units:
        return []
    check_room(books, sum(row["count"] for row in units))
    _put_on_cards(books, faction, units)
    keys = keys_by_name(books, Unit, [row["name"] for row in units for _ in range(row["count"])])
    return books.add_all(
        [
            Unit(
                key=keys[row["name"]].pop(),
                faction_id=faction.pk,
                **{column: value for column, value in row.items() if column != "count"},
                **columns,
            )
            for row in units
            for _ in range(row["count"])
        ]
    )


def list_cost(books: Books, units: list[dict[str, Any]]) -> Decimal:
    """H1: a Hero has his own price."""
    prices = ((books.settings.hero_cost if row.get("hero") else row["value"]) * row["count"] for row in units)
    return sum(prices, Decimal(0))


def _put_on_cards(books: Books, faction: Faction, units: list[dict[str, Any]]) -> None:
    """A1: trade each row's `card` for a stat card, made unless there is one just like it."""
    if not (rows := [row for row in units if "card" in row]):
        return
    held = cards_of(books, faction)
    cards = {_likeness(card): card for card in held}
    wanted = [
        StatCard(
            faction_id=faction.pk, **{name: row[name] for name in FIGURES if name in row}, **row.pop("card")
        )
        for row in rows
    ]
    new = list({_likeness(card): card for card in wanted if _likeness(card) not in cards}.values())
    if len(held) + len(new) > MOST_CARDS:
        raise invalid(
            f"A Faction has room for {MOST_CARDS} stat cards, and this list makes {len(new)} more.", "units"
        )
    keys = keys_by_name(books, StatCard, [card.name for card in new])
    for card in new:
        card.key = keys[card.name].pop()
    cards |= {_likeness(card): card for card in books.add_all(new)}
    for row, card in zip(rows, wanted, strict=True):
        row["stat_card_id"] = cards[_likeness(card)].pk


def _likeness(card: StatCard) -> str:
    return json.dumps(
        [getattr(card, name) for name in (*FIGURES, *CARD_TEXT)], default=figure, sort_keys=True
    )


def with_figures(books: Books, faction: Faction, rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    return [_with_figures(books, faction, row, f"units.{at}.stat_card") for at, row in enumerate(rows)]


def _with_figures(books: Books, faction: Faction, row: dict[str, Any], field: str) -> dict[str, Any]:
    """A row's count and its units' columns. A2: a stat card gives those."""
    own = {name: value for name, value in row.items() if name != "stat_card"}
    if row.get("stat_card") is None:
        return own
    [card] = StatCardKey().rows(books, [row["stat_card"]], field)
    return own | recruit_figures(faction, card, field)


def keys_by_name(books: Books, model: type[Named], names: list[str]) -> dict[str, list[str]]:
    """Free keys for each name, last first, in one query. Names with the same stem share a list."""
    stems = {name: stem_of(name, model.__name__.lower()) for name in dict.fromkeys(names)}
    wanted = Counter(stems[name] for name in names)
    free = {stem: keys[::-1] for stem, keys in new_keys_by_stem(books, model, wanted).items()}
    return {name: free[stem] for name, stem in stems.items()}
