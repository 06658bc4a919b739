"""The form as typed, the commands that it comes to, and every problem found on the way."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string

from ledger import work
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.snapshots import plain
from ledger.views.forms import PlainForm
from playbook.names import told_apart
from playbook.refusal import Refusal

Step = dict[str, Any]  # one command of a batch
USUAL_REASON = "It was played that way at the table."


@dataclass
class Offer:
    """What a GM can do so that a broken rule stands."""

    key: str
    label: str
    first: list[Step] = field(default_factory=list)  # S7: given before the battle is open


@dataclass
class Problem:
    name: str  # of the field at fault
    message: str
    rule: str | None = None
    offer: Offer | None = None
    allowed: bool = False
    advice: str = ""
    number: int = 0  # of its place on the page; a row of casualties has none


class Sheet:
    """The form's commands and problems.

    Each part is played on trial books. A broken rule is noted and stepped over, so the rest is judged too.
    """

    def __init__(self, books: Books, posted: QueryDict) -> None:
        self.posted, self.trial = posted, books.trial()
        work.run_pending(self.trial)
        self.form = PlainForm(posted, auto_id="record-%s")
        self.problems: list[Problem] = []
        self.beside: dict[str, list[Problem]] = defaultdict(list)
        self.steps: list[Step] = []
        self.after_muster: list[Step] = []
        self.old_fortification: int | None = None

    @property
    def unsolved(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.allowed]

    @property
    def commands(self) -> list[Step]:
        first = [step for each in self.problems if each.offer for step in each.offer.first]
        return list(plain(first + self.steps))

    def text(self, name: str) -> str:
        return str(self.posted.get(name, "")).strip()

    def add(self, name: str, label: str, shown: forms.Field, hint: str = "") -> forms.BoundField:
        self.form.add(name, label, shown).help_text = hint
        return self.form[name]

    def pick(self, name: str, label: str, options: Iterable[tuple[str, str]]) -> forms.BoundField:
        return self.add(name, label, forms.ChoiceField(choices=told_apart(options)))

    def box(self, name: str, label: str, placeholder: str = "", mode: str = "text") -> forms.BoundField:
        attributes = {"inputmode": mode, "autocomplete": "off", "placeholder": placeholder}
        return self.add(name, label, forms.CharField(widget=forms.TextInput(attributes)))

    def ruling(self, **figures: Any) -> Step:
        return {"type": "ruling", "reason": self.text("reason") or USUAL_REASON, **figures}

    def play(self, step: Step) -> None:
        """Perform a command on the trial books alone."""
        command = COMMANDS[step["type"]]
        given = {name: value for name, value in step.items() if name != "type"}
        command.perform(self.trial, command.read(self.trial, given))

    def give(self, step: Step) -> None:
        """Perform a command on the trial books, and add it to the batch."""
        self.play(step)
        self.steps.append(step)

    def flag(
        self,
        name: str,
        refusal: Refusal,
        offer: Offer | None = None,
        advice: str = "",
        form: forms.Form | None = None,
    ) -> None:
        allowed = offer is not None and f"allow.{offer.key}" in self.posted
        problem = Problem(name, refusal.message, refusal.rule, offer, allowed, advice, len(self.problems) + 1)
        self.problems.append(problem)
        form = self.form if form is None else form
        self.beside[name].append(problem)
        if name in form.fields:
            # A field's hint is the one place under it that takes markup, and it is read out with the field.
            found = self.beside[name]
            form[name].help_text = render_to_string("recording/problems.html", {"problems": found})
            if not allowed:
                form.fields[name].widget.attrs["aria-invalid"] = "true"
