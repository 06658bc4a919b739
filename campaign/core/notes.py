"""Notes as they stand today. Entries and the founding keep copies, which must not bring erased words back."""

from typing import Any

from factions.models import Battlefield, Faction, Loot, Named, StatCard, Unit
from ledger.models import Campaign

NOTED: dict[str, type[Named]] = {
    "factions": Faction,
    "battlefields": Battlefield,
    "stat_cards": StatCard,
    "units": Unit,
    "loot": Loot,
}


class CurrentNotes:
    def __init__(self, campaign: Campaign) -> None:
        self._by_key = {
            name: dict(model.objects.filter(campaign=campaign).exclude(notes="").values_list("key", "notes"))
            for name, model in NOTED.items()
        }
        self._texts = {"", *(text for notes in self._by_key.values() for text in notes.values())}
        armouries = StatCard.objects.filter(campaign=campaign).values_list("weapons", flat=True)
        self._texts.update(weapon["notes"] for weapons in armouries for weapon in weapons)

    def in_founding(self, founding: dict[str, Any]) -> dict[str, Any]:
        """The record of a founding, with today's notes in place of its own."""
        return founding | {
            name: [row | {"notes": notes.get(row["key"], "")} for row in founding[name]]
            for name, notes in self._by_key.items()
            if name in founding  # one from before stat cards has none
        }

    def in_inputs(self, inputs: Any) -> Any:
        """A command's inputs, without the notes that have since been changed, erased or undone."""
        if isinstance(inputs, list):
            return [self.in_inputs(each) for each in inputs]
        if not isinstance(inputs, dict):
            return inputs
        return {
            name: self.in_inputs(value)
            for name, value in inputs.items()
            if name != "notes" or not isinstance(value, str) or value in self._texts
        }
