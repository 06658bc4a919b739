"""How one line was read, once the player has had a say."""

from dataclasses import dataclass, field

from factions.lists.lines import Doubt, Kind, Line
from factions.lists.rows import Row


@dataclass
class Reading:
    line: Line
    kind: Kind
    chosen: bool = False  # the player said what it is
    typed: dict[str, str] = field(default_factory=dict)  # the cells that the player corrected
    row: Row | None = None  # if it is a unit
    doubts: list[Doubt] = field(default_factory=list)
    account: str = ""  # what became of it, where that is no cause for a warning

    @property
    def warnings(self) -> list[str]:
        place = self.line.place
        if self.row and self.row.problems:
            return [f"{place} was left out. {' '.join(self.row.problems.values())}"]
        opening = f"{place} was left out." if self.kind is Kind.UNREAD else f"{place}:"
        return [f"{opening} {doubt.text}" for doubt in self.doubts]
