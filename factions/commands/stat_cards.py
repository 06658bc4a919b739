"""A1, A2: stat cards, and what it means to name one in another command."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from rest_framework import serializers

from factions.commands.base import (
    FactionCommand,
    FactionFields,
    NamedKey,
    Size,
    UnitKey,
    UnitValue,
    check_own,
)
from factions.models import Faction, StatCard, Unit
from factions.stat_cards import OWN_WORDS, cards_of
from ledger.books import Books
from ledger.fields import MOST_KEYS, Choice, Fields, Flag, Name, Several, Text
from ledger.keys import new_key
from ledger.models import Phase
from playbook.refusal import Refusal, invalid
from playbook.units import COMMAND_DICE
from playbook.words import counted

MOST_CARDS = 500  # of one Faction
MOST_LINES = 30  # of weapons, of equipment, and of specialties
LONGEST_LINE = 500
UNTIL_THE_END = (Phase.SETUP, Phase.OFFENSIVE, Phase.DEVELOPMENT)
# What a recruit takes from its card.
FIGURES = ("name", "size", "value", "command_die", "scout")


class StatCardKey(NamedKey):
    model, word = StatCard, "stat card"


def check_own_card(faction: Faction, card: StatCard, field: str = "stat_card") -> None:
    if card.faction_id != faction.pk:
        raise Refusal("not-yours", f"The {card} card belongs to {card.faction}, not {faction}.", "A2", field)


def recruit_figures(faction: Faction, card: StatCard, field: str = "stat_card") -> dict[str, Any]:
    """A2: the columns of a unit that is recruited from this card."""
    check_own_card(faction, card, field)
    return {name: getattr(card, name) for name in FIGURES} | {"stat_card_id": card.pk}


class NameOrCard(Fields):
    """Fields with a `name` and figures, or a `stat_card` in their place."""

    def to_internal_value(self, data: Any) -> Any:
        values = super().to_internal_value(data)
        if values.get("stat_card") is None:
            if "name" not in values:
                raise serializers.ValidationError({"name": ["This cannot be left blank."]})
            return values
        for name in FIGURES:
            if data.get(name) is not None:
                raise serializers.ValidationError({name: ["The stat card gives this, so leave it out."]})
        # Without their defaults too, so that the entry's inputs can be given again.
        return {name: value for name, value in values.items() if name not in FIGURES}


class WeaponFields(Fields):
    name = Name()
    use = Name(allow_blank=True, default="")
    range = Name(allow_blank=True, default="")
    damage = Name(allow_blank=True, default="")
    notes = Name(allow_blank=True, default="", max_length=LONGEST_LINE)


class SetStatCardFields(FactionFields):
    stat_card = StatCardKey(required=False, help_text="Left out, a card is made. What is left out stays.")
    name = Name(required=False, help_text="A new card needs one.")
    size = Size(required=False, help_text="1 on a new card.")
    value = UnitValue(required=False, help_text="1 on a new card.")
    command_die = Choice(COMMAND_DICE, required=False, allow_null=True)
    scout = Flag(required=False)
    action = Name(allow_blank=True, required=False)
    move = Name(allow_blank=True, required=False)
    armor = Name(allow_blank=True, required=False)
    power = Name(allow_blank=True, required=False)
    deflection = Flag(required=False)
    weapons = Several(child=WeaponFields(), max_length=MOST_LINES, required=False)
    equipment = Several(child=Name(max_length=LONGEST_LINE), max_length=MOST_LINES, required=False)
    specialties = Several(child=Name(max_length=LONGEST_LINE), max_length=MOST_LINES, required=False)
    notes = Text(required=False)
    units = Several(child=UnitKey(), max_length=MOST_KEYS, required=False, help_text="To put on the card.")


def new_card(books: Books, faction: Faction, fields: Mapping[str, Any]) -> StatCard:
    """From `SetStatCardFields`' values, with a name."""
    if len(cards_of(books, faction)) >= MOST_CARDS:
        raise invalid(f"A Faction has room for {MOST_CARDS} stat cards. Discard one first.", "name")
    key = new_key(books, StatCard, fields["name"])
    return books.add(StatCard(key=key, faction_id=faction.pk, **{"value": Decimal(1), **fields}))


@FactionCommand("set-stat-card", SetStatCardFields, UNTIL_THE_END)
def set_stat_card(
    books: Books,
    faction: Faction,
    stat_card: StatCard | None = None,
    units: Sequence[Unit] = (),
    **fields: Any,
) -> str:
    """A1: make a stat card, or change one. A2: no living unit's figures change."""
    if stat_card:
        check_own_card(faction, stat_card)
        summary = _change(stat_card, fields)
    elif "name" in fields:
        stat_card = new_card(books, faction, fields)
        summary = f"{faction} made a stat card: {stat_card}."
    else:
        raise invalid("A new stat card needs a name.", "name")
    for unit in units:
        check_own(faction, unit, unit.faction, "A2")
        unit.stat_card = stat_card
    return f"{summary} {counted(len(set(units)), 'unit')} went onto it." if units else summary


def _change(card: StatCard, fields: Mapping[str, Any]) -> str:
    was = card.name
    changed = {name: value for name, value in fields.items() if getattr(card, name) != value}
    for name, value in changed.items():
        setattr(card, name, value)
    if not changed:
        return f"The {was} card was left as it was."
    return f"{card.faction} changed the {was} card{f', now called {card}' if 'name' in changed else ''}."


class DiscardStatCardFields(FactionFields):
    stat_card = StatCardKey()


@FactionCommand("discard-stat-card", DiscardStatCardFields, UNTIL_THE_END)
def discard_stat_card(books: Books, faction: Faction, stat_card: StatCard) -> str:
    """A1: throw a stat card away. Its units stay, on no card."""
    check_own_card(faction, stat_card)
    units = books.find(Unit, stat_card_id=stat_card.pk)
    for unit in units:
        if not unit.gone and unit.faction_id != faction.pk:
            message = f"{unit} of {unit.faction} is on the {stat_card} card, so it has to stay."
            raise Refusal("not-yours", message, "A1", "stat_card")
    for unit in units:
        unit.stat_card = None
    stat_card.gone, blank = StatCard.Gone.DISCARDED, StatCard()
    for name in OWN_WORDS:  # nobody could erase them afterwards
        setattr(stat_card, name, getattr(blank, name))
    return f"{faction} discarded the {stat_card} card."
