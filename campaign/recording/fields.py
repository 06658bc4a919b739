"""The kinds of field that the recording form is made of."""

from collections.abc import Iterable
from dataclasses import dataclass

from django import forms
from django.http import QueryDict

from battles.forms.credits import Credits
from factions.models import Faction
from ledger.views.forms import PlainForm
from playbook.names import told_apart

MOST_IN_A_MENU = 8


class RecordFields(PlainForm):
    """A form that is always bound: to nothing, at first."""

    def __init__(self, posted: QueryDict, playing: list[Faction]) -> None:
        super().__init__(posted, auto_id="record-%s")
        self.posted = posted
        self.credits = Credits((each.key, each.name) for each in playing)
        self.credits.typed = True  # any Faction may turn out to have fought

    def text(self, name: str) -> str:
        return str(self.posted.get(name, "")).strip()

    def says(self, name: str) -> bool:
        return self.text(name) not in ("", "0")

    def filled(self, parent: str) -> list[str]:
        """The last part of the name of each field `parent.KEY` that says something."""
        names = (name for name in self.fields if name.startswith(f"{parent}.") and self.says(name))
        return [name.removeprefix(f"{parent}.") for name in names]

    def pick(self, name: str, label: str, options: Iterable[tuple[str, str]]) -> forms.BoundField:
        self.add(name, label, forms.ChoiceField(choices=told_apart(options)))
        return self[name]

    def tick(self, name: str, label: str) -> forms.BoundField:
        self.add(name, label, forms.BooleanField())
        return self[name]

    def box(self, name: str, label: str, placeholder: str = "", **attributes: str) -> forms.BoundField:
        attributes |= {"autocomplete": "off", "placeholder": placeholder}
        self.add(name, label, forms.CharField(widget=forms.TextInput(attributes)))
        return self[name]

    def figure(
        self, name: str, label: str, placeholder: str = "0", mode: str = "numeric"
    ) -> forms.BoundField:
        return self.box(name, label, placeholder, inputmode=mode)

    def who(self, name: str, label: str, blank: str = "Nobody") -> forms.BoundField:
        """A choice of Faction. In a big campaign it is typed, or the menus would grow with its square."""
        if len(self.credits.names) > MOST_IN_A_MENU:
            return self.box(name, label, blank, list=Credits.LIST)
        return self.pick(name, label, [("", blank), *self.credits.names.items()])


@dataclass
class Fold:
    """Fields that few battles need. `when` names those battles, for `record.js`."""

    title: str
    fields: list[forms.BoundField]
    when: str = ""
    hint: str = ""

    @property
    def in_use(self) -> bool:
        return any(field.value() or field.errors for field in self.fields)
