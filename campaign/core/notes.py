"""Notes and stat cards' words as they stand today.

Entries and the founding keep copies, which must not bring erased words back.
"""

from collections.abc import Iterator
from typing import Any

from factions.models import Battlefield, Faction, Loot, Named, StatCard, Unit
from factions.stat_cards import OWN_WORDS
from ledger.models import Campaign

NOTES = ("notes",)
ERASABLE: dict[str, tuple[type[Named], tuple[str, ...]]] = {
    "factions": (Faction, NOTES),
    "battlefields": (Battlefield, NOTES),
    "stat_cards": (StatCard, OWN_WORDS),
    "units": (Unit, NOTES),
    "loot": (Loot, NOTES),
}
# The command, and the field of an army list's row, whose inputs are a stat card's.
CARDS = ("set-stat-card", "card")


class CurrentNotes:
    def __init__(self, campaign: Campaign) -> None:
        self._by_key: dict[str, dict[str, dict[str, Any]]] = {}
        for name, (model, fields) in ERASABLE.items():
            rows = model.objects.filter(campaign=campaign)
            written = rows.exclude(notes="") if fields == NOTES else rows
            self._by_key[name] = {row.pop("key"): row for row in written.values("key", *fields)}
        self._texts = {"", *_texts_in(self._by_key)}

    def in_founding(self, founding: dict[str, Any]) -> dict[str, Any]:
        """The record of a founding, with today's notes, and today's words in place of any that have gone."""
        return founding | {
            name: [self._in_row(row, words.get(row["key"], {"notes": ""})) for row in founding[name]]
            for name, words in self._by_key.items()
            if name in founding  # one from before stat cards has none
        }

    def in_inputs(self, inputs: Any, of: str) -> Any:
        """The inputs of a command or a field, without words that have since been changed, erased or undone."""
        if isinstance(inputs, list):
            return [self.in_inputs(each, of) for each in inputs]
        if not isinstance(inputs, dict):
            return inputs
        erasable = OWN_WORDS if inputs.get("type", of) in CARDS else NOTES
        return {
            name: self.in_inputs(value, name)
            for name, value in inputs.items()
            if name not in erasable or self._stands(value)
        }

    def _in_row(self, row: dict[str, Any], today: dict[str, Any]) -> dict[str, Any]:
        return row | {
            name: value for name, value in today.items() if name in NOTES or not self._stands(row.get(name))
        }

    def _stands(self, value: Any) -> bool:
        return self._texts.issuperset(_texts_in(value))


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)
