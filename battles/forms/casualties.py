"""The result form's casualties: counts for each row of like units, to and from `casualties`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat

from django.http import QueryDict

from battles.casualties import Casualty
from battles.display.ranks import Plight, Rank
from battles.forms.credits import Credits
from factions.drawn_rows import RowFields
from factions.models import Faction
from ledger.views.controls import Values
from ledger.views.parsing import parse_number
from playbook.refusal import Refusal, invalid
from playbook.table import ACTIVE, CAPTURED, DESTROYED


def whole(text: str, field: str, label: str) -> int:
    """A typed count. A blank is none."""
    count = parse_number(text, field, label) if text.strip() else 0
    if count < 0 or count != int(count):
        raise invalid(f"{label}: “{text[:40]}” must be a whole number, 0 or more.", field)
    return int(count)


@dataclass
class FateCount:
    """So many units met this fate with this damage, as typed."""

    count: str
    fate: str
    damage: str
    by: str = ""  # a name, where `Credits` are typed
    uncounted: bool = False  # a fate or damage was chosen here, and for nobody

    @classmethod
    def empty(cls, plight: Plight) -> "FateCount":
        return cls("0", plight.choice, str(plight.damage))

    @property
    def used(self) -> bool:
        """Whether it counts anybody. What cannot be read does, so that it is refused."""
        try:
            return bool(whole(self.count, "count", "Count"))
        except Refusal:
            return True

    @property
    def chosen(self) -> str:
        """The fate and damage as one value. The page sends this back for each line that it drew empty."""
        return f"{self.fate} {self.damage.strip()} {self.by}".strip()


def _has_a_casualty(fields: Values) -> bool:
    columns = {name.rpartition(".")[2]: texts for name, texts in fields.items()}
    lines = zip(columns.get("count", []), columns.get("fate", []), strict=False)
    return any(FateCount(count, fate, "").used and fate != ACTIVE for count, fate in lines)


CASUALTY_ROWS = RowFields("ranks", ["units"], _has_a_casualty)


class RankCount:
    """One row of like units. Those that no line counts are standing, as they came."""

    def __init__(
        self, rank: Rank, enemies: list[Faction], called: Mapping[str, str], credits: Credits
    ) -> None:
        self.rank, self.called, self.credits = rank, called, credits
        self.possible = rank.possible(None if credits.typed else enemies)
        self.name = f"units.{rank.first.key}"
        self.lines: list[FateCount] = []
        self.error = ""

    def fill(self, casualties: Mapping[str, Casualty]) -> None:
        """Fill the lines from what was tracked, with these casualties laid over it."""
        counts: Counter[Plight] = Counter()
        for fighter in self.rank.fighters:
            if told := casualties.get(fighter.key):
                damage = fighter.damage if told.get("damage") is None else int(told["damage"])
                fighter = replace(fighter, fate=told.get("fate", ACTIVE), by=told.get("by"), damage=damage)
            counts[Plight.of(fighter)] += 1
        del counts[self.rank.unharmed]
        self.lines = [self._line(str(count), each.choice, str(each.damage)) for each, count in counts.items()]

    def _line(self, count: str, choice: str, damage: str, by: str = "") -> FateCount:
        if not self.credits.typed:
            return FateCount(count, choice, damage, by)
        plight = Plight.chosen(choice, 0)
        return FateCount(count, plight.fate, damage, by or self.credits.name_of(plight.by))

    def take(self, posted: QueryDict) -> None:
        columns = (posted.getlist(f"{self.name}.{column}") for column in ("count", "fate", "damage"))
        doers = chain(posted.getlist(f"{self.name}.by"), repeat(""))
        lines = [self._line(*typed) for typed in zip(*columns, doers, strict=False)]
        drawn = posted.getlist(f"{self.name}.drawn")
        offered = Counter(drawn)  # in any order, since a restored draft may have moved the lines
        for line, drawn_empty in zip(lines, drawn, strict=False):
            if drawn_empty and not line.used:
                offered[line.chosen] -= 1
                line.uncounted = offered[line.chosen] < 0
        self.lines = [line for line in lines if line.used or line.uncounted]

    def read(self) -> list[dict[str, object]]:
        """The row's casualties, as typed.

        Only what differs from the tracker, so a unit that is already accounted for keeps its fate.
        """
        rank, wanted = self.rank, Counter[Plight]()
        for line in self.lines:
            damage = whole(line.damage.strip() or str(rank.first.brought), self.name, "Damage")
            plight = Plight.chosen(line.fate, damage)
            if plight.fate in (DESTROYED, CAPTURED) and (by := self.credits.key_of(line.by, self.name)):
                plight = plight._replace(by=by)
            if line.uncounted:
                chosen = plight.words(self.called)
                message = f"{rank.first.name}: “{chosen[:120]}” counts 0. Say how many, or go on if there were none."
                raise invalid(message, self.name, "C1")
            wanted[plight] += whole(line.count, self.name, rank.first.name)
        if (total := wanted.total()) > rank.count:
            message = f"{rank.first.name}: these lines count {total}, and the battle has only {rank.count}."
            raise invalid(message, self.name, "C1")
        wanted[rank.unharmed] += rank.count - total
        changed = []
        for fighter in rank.fighters:
            if wanted[Plight.of(fighter)]:
                wanted[Plight.of(fighter)] -= 1
            else:
                changed.append(fighter.key)
        return [plight.casualty(key) for key, plight in zip(changed, wanted.elements(), strict=True)]

    @cached_property
    def options(self) -> list[tuple[str, str]]:
        plights = [*self.possible, *(Plight.chosen(line.fate, 0) for line in self.lines)]
        return list({plight.choice: plight.label(self.called) for plight in plights}.items())

    @property
    def shown(self) -> list[FateCount]:
        """The lines to draw.

        A lone unit has one line. A row has those in use, and always one for the destroyed.
        """
        brought = str(self.rank.first.brought)
        if self.rank.count == 1:
            return self.lines or [FateCount("1", ACTIVE, brought)]
        if any(line.fate.startswith(DESTROYED) for line in self.lines):
            return self.lines
        return [FateCount.empty(self.rank.unharmed._replace(fate=DESTROYED)), *self.lines]

    @property
    def spare(self) -> list[FateCount]:
        """Empty lines for the other fates. Where damage or a typed name can differ, a fate may be needed twice."""
        if self.rank.count == 1:
            return []
        taken = set() if self.rank.takes_damage else {ACTIVE, *(line.fate for line in self.shown)}
        if self.credits.typed:
            taken -= {DESTROYED, CAPTURED}
        return [FateCount.empty(each) for each in self.possible if each.choice not in taken]
