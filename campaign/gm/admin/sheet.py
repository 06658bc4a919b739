"""A sheet of rows to mend: what it shows, and the commands that follow from what was changed on it."""

from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from campaign.commands.rulings import RulingFields, figures_of
from campaign.gm.views.rulings import LABELS, Thing, choices_for
from factions.commands.editing import EditFields
from factions.models import Faction, Unit
from ledger.admin.base import address
from ledger.books import Books
from ledger.snapshots import plain
from ledger.views.forms import CommandForm, command_form
from ledger.views.parsing import parse_form
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, invalid

FORM = "mend"
WORDS = ("name", "colour", "notes")  # what `edit` sets; the rest takes a `ruling`


class SheetFields(RulingFields, EditFields):
    pass


@dataclass
class RowFields:
    """One row's fields. Those of a row shown inline have a prefix."""

    thing: Thing
    names: tuple[str, ...] = ()
    prefix: str = ""
    refusal: Refusal | None = None
    form: CommandForm = field(init=False)

    def __post_init__(self) -> None:
        self.kind = type(self.thing).__name__.lower()
        self.values = {name: getattr(self.thing, name) for name in WORDS if hasattr(self.thing, name)}
        self.values |= figures_of(self.thing)
        if isinstance(self.thing, Unit) and not self.thing.hero:
            del self.values["defeated"]
        self.names = self.names or tuple(sorted(self.values, key=lambda name: name == "notes"))

    @property
    def address(self) -> str:
        return address(type(self.thing), "change", self.thing.pk)

    @property
    def refused_whole(self) -> bool:
        """Whether it was refused for no one field's sake."""
        return self.refusal is not None and self.refusal.field not in self.names

    def posted_as(self, name: str) -> str:
        return f"{self.prefix}-{name}" if self.prefix else name

    def changes(self, changed: QueryDict) -> dict[str, Any]:
        own = QueryDict(mutable=True)
        for name in self.names:
            if (text := changed.get(self.posted_as(name))) is not None:
                own[name] = text
        wanted = parse_form(SheetFields, own)
        for name in own:
            if name not in wanted:
                raise invalid(f"{name.capitalize()}: This cannot be left blank.", name)
        return wanted

    def commands(self, posted: QueryDict) -> list[dict[str, Any]]:
        changes, about = self.changes(posted), {self.kind: self.thing.key}
        words = {name: changes.pop(name) for name in WORDS if name in changes}
        by_command = {"edit": words, "ruling": changes}
        steps = [{"type": type, **about, **fields} for type, fields in by_command.items() if fields]
        # Only the living can be renamed: before they go, or after they are back.
        return steps[::-1] if getattr(self.thing, "gone", "") else steps

    def draw(self, books: Books, attempt: Attempt) -> None:
        self.form = command_form(
            Attempt(attempt.form, attempt.posted),
            FORM,
            SheetFields,
            self.names,
            initial=self.values,
            choices=None if self.prefix else choices_for(books, self.thing),
            labels=LABELS,
        )
        self.form.prefix = self.prefix or None
        if self.prefix:
            for each in self.form.fields.values():
                each.widget.attrs["aria-label"] = f"{self.thing}: {each.label}"
        if self.refusal and not self.refused_whole:
            self.form.blame(str(self.refusal.field), self.refusal)


@dataclass
class Sheet:
    lines: list[RowFields]
    _steps: list[RowFields] = field(default_factory=list)  # the line that each command came from

    def read(self, posted: QueryDict) -> tuple[str, dict[str, Any]]:
        """One command, or a batch of them, from the fields that were changed."""
        commands = []
        # A Faction's own figures come last, so that they stand whatever its other rows set off.
        for line in sorted(self.lines, key=lambda line: isinstance(line.thing, Faction)):
            try:
                steps = line.commands(posted)
            except Refusal as refusal:
                line.refusal = refusal
                raise
            commands += steps
            self._steps += [line] * len(steps)
        if not commands:
            raise invalid("Everything is as it was. Change at least one thing.")
        if not (reason := posted.get("reason", "")).strip():
            raise invalid("Say why. Everyone will see the reason in the history.", "reason", "S7")
        for command in [each for each in commands if each["type"] == "ruling"] or commands[-1:]:
            command["reason"] = reason
        if len(commands) > 1:
            return "batch", {"commands": plain(commands)}
        return commands[0].pop("type"), commands[0]

    def draw(self, books: Books, attempt: Attempt) -> None:
        """Build each line's form, with any refusal on the line whose command was refused."""
        refusal = attempt.refusal
        if refusal and refusal.field != "reason" and not any(line.refusal for line in self.lines):
            step = 0 if len(self._steps) == 1 else refusal.step
            if step is not None:
                self._steps[step].refusal = refusal
        for line in self.lines:
            line.draw(books, attempt)
