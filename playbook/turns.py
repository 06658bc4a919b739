"""Whose turn it is: first those that rush (D1), then round and round in turn order (U4)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from playbook.table import Table


@dataclass(frozen=True)
class TurnOrder:
    """An endless line of turns. A place in it counts from 0, and also counts the turns that were passed over."""

    order: Sequence[str]
    rushing: Collection[str] = ()

    @property
    def _rushers(self) -> list[str]:
        return [key for key in self.order if key in self.rushing]

    def is_rush(self, place: int) -> bool:
        return place < len(self._rushers)

    def owner(self, place: int) -> str:
        rushers = self._rushers
        return (
            rushers[place] if place < len(rushers) else self.order[(place - len(rushers)) % len(self.order)]
        )

    def place_after(self, place: int, able: Collection[str]) -> int | None:
        """The next place that belongs to one of the `able`, if there is any. The first comes after -1."""
        ahead = range(place + 1, place + 1 + 2 * len(self.order))
        return next((each for each in ahead if self.owner(each) in able), None)


def able_to_act(table: Table) -> set[str]:
    """Those with an active unit, and the locals while any are left."""
    return {each.key for each in table.contingents if each.active_value}
