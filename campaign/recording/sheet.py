"""The commands that the form comes to, played on trial books, and every problem met on the way."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from battles.forms.casualties import whole
from battles.models import Battle
from campaign.recording.form import USUAL_REASON, RecordForm
from factions.commands.base import faction_keyed
from factions.models import Faction
from ledger import work
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.snapshots import plain
from ledger.views.parsing import parse_number
from playbook.refusal import Refusal

Step = dict[str, Any]  # one command of a batch


@dataclass
class Offer:
    """A way out: what a GM can do so that what the table played stands."""

    label: str
    steps: Sequence[Step] = ()
    earlier: bool = False  # S7: no ruling touches an open battle, so the steps go before it is declared
    waives: str = ""
    amend: Callable[[], object] | None = None  # changes the refused step. One that is emptied is not given
    key: str = ""  # stands for the words shown, so that a tick allows nothing else


@dataclass
class Problem:
    name: str  # of the field, row or force at fault
    refusal: Refusal
    offers: Sequence[Offer]
    allowed: Offer | None = None
    is_placed: bool = False  # whether the form shows it there too

    @property
    def message(self) -> str:
        return self.refusal.message


WayOut = Callable[["Sheet", Step, Refusal], list[Offer]]
WaysOut = Mapping[tuple[str, str], WayOut]  # by a command's type and a refusal's code


class Sheet:
    """A way out that is not yet allowed is tried all the same, so that the rest is judged too."""

    def __init__(self, form: RecordForm, ways_out: WaysOut) -> None:
        self.form, self.fields, self.ways_out = form, form.fields, ways_out
        self.reason = self.fields.text("reason") or USUAL_REASON
        self.problems: list[Problem] = []
        self.steps: list[Step] = []
        self.declaration: Step = {}
        self.battle_key = ""
        self._remarks: list[str] = []
        self.trial = self._played([])

    @property
    def battle(self) -> Battle:
        return self.trial.keyed(Battle, [self.battle_key])[self.battle_key]

    def faction(self, key: str) -> Faction:
        return faction_keyed(self.trial, key, "faction")

    @property
    def unsolved(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.allowed]

    @property
    def commands(self) -> list[Step]:
        """A way out that has no command of its own is told in a remark."""
        remark = {"type": "remark", "text": " ".join([*self._remarks, f"Why: {self.reason}"])}
        return list(plain([*self.steps, remark] if self._remarks else self.steps))

    def step(self, type: str, **fields: Any) -> Step:
        """A command for the battle that is being recorded."""
        return {"type": type, "battle": self.battle_key, **fields}

    def ruling(self, **figures: Any) -> Step:
        return {"type": "ruling", "reason": self.reason, **figures}

    def grant(self, faction: str, **goods: Any) -> Step:
        return {"type": "grant", "faction": faction, "reason": self.reason, **goods}

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """Flag what cannot be read, and go on without it."""
        try:
            yield
        except Refusal as refusal:
            self.flag(name, refusal)

    def count(self, name: str, label: str, blank: int = 0) -> int:
        with self.reading(name):
            return whole(self.fields.text(name) or str(blank), name, label)
        return blank

    def amount(self, name: str, label: str, blank: Decimal | int = 0) -> Decimal:
        with self.reading(name):
            return parse_number(self.fields.text(name) or str(blank), name, label)
        return Decimal(blank)

    def named(self, name: str) -> str | None:
        """The key of the Faction that a field names."""
        with self.reading(name):
            return self.fields.credits.key_of(self.fields.text(name), name)
        return None

    def give(
        self, step: Step, place: str | Callable[[Refusal], str], check: Callable[[], None] | None = None
    ) -> bool:
        """Add a command to the batch, taking the way out of each refusal. False if one has none.

        `place` is where on the form its problems belong. `check` may refuse before the command does.
        """
        tried: set[tuple[str, str]] = set()
        while step:
            try:
                if check:
                    check()
                _play(self.trial, step)
            except Refusal as refusal:
                way_out = self.ways_out.get((step["type"], refusal.code))
                offers = way_out(self, step, refusal) if way_out else []
                offers = [each for each in offers if (refusal.message, each.label) not in tried]
                tried.update((refusal.message, each.label) for each in offers)
                if not self.flag(place if isinstance(place, str) else place(refusal), refusal, offers):
                    return False
            else:
                self.steps.append(step)
                break
        return True

    def flag(self, name: str, refusal: Refusal, offers: Sequence[Offer] = ()) -> bool:
        """Note a problem, and take the way out that is ticked, or else the first. False if none can be taken."""
        problem = Problem(name, refusal, offers)
        self.problems.append(problem)
        if not offers:
            return False
        for offer in offers:
            offer.key = hashlib.sha256(ascii((refusal.message, offer.label)).encode()).hexdigest()[:12]
        ticked = self.fields.text(f"allow.{offers[0].key}").split() or self.fields.text("allow").split()
        problem.allowed = next((offer for offer in offers if offer.key in ticked), None)
        return self._take(problem.allowed or offers[0], problem)

    def _take(self, offer: Offer, problem: Problem) -> bool:
        if not offer.steps:
            self._remarks.append(f"{problem.message} {offer.label}")
        if offer.amend:
            offer.amend()
        if offer.waives:
            self.declaration["waive"] = [*self.declaration.get("waive", ()), offer.waives]
            if self.battle_key:
                self.battle.waived = self.declaration["waive"]
        if not offer.earlier:
            return all(self.give(step, problem.name) for step in offer.steps)
        at = self.steps.index(self.declaration)
        steps = [*self.steps[:at], *offer.steps, *self.steps[at:]]
        with self.reading(problem.name):
            self.trial, self.steps = self._played(steps), steps
            return True
        return False

    def _played(self, steps: list[Step]) -> Books:
        trial = self.form.books.trial()
        work.run_pending(trial)
        for step in steps:
            _play(trial, step)
        return trial


def _play(trial: Books, step: Step) -> None:
    """As a batch would."""
    command = COMMANDS[step["type"]]
    given = {name: value for name, value in step.items() if name != "type"}
    work.with_follow_ups(trial, command.give(trial, given))
    work.run_pending(trial)
