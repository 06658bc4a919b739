"""A Django form drawn from a command's fields. It marks every field at fault; the rules are the command's."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.text import slugify
from rest_framework import serializers
from rest_framework.fields import empty

from ledger.fields import Choice, Day, Fields, Flag, Name, Names, Stepped, Text, fields_of, refusal_for
from ledger.views.parsing import parse_form
from ledger.views.submitting import Attempt
from playbook.names import told_apart
from playbook.refusal import Refusal
from playbook.words import figure

Options = Iterable[tuple[Any, str]]


class CheckboxInput(forms.CheckboxInput):
    """Says "false" when it is not ticked, where a bare box says nothing. Templates know it by this name."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        return forms.HiddenInput().render(name, "false") + super().render(name, value, attrs, renderer)


class PlainForm(forms.Form):
    """A form whose fields are added one by one."""

    def __init__(self, posted: QueryDict | None, **options: Any) -> None:
        super().__init__(posted, label_suffix="", **options)

    def add(self, name: str, label: str, field: forms.Field, *, required: bool = False) -> forms.Field:
        field.label, field.required = label, required
        self.fields[name] = field
        return field

    def blame(self, name: str, refusal: Refusal) -> None:
        """A refusal knows the cause best, so it takes the place of the field's own errors."""
        self.errors[name] = self.error_class(renderer=self.renderer)
        self.add_error(name, refusal.message)


class CommandForm(PlainForm):
    """A command stops at its first bad field. Its form tries each by the command's own declaration."""

    def __init__(self, command: type[Fields], attempt: Attempt | None, **options: Any) -> None:
        super().__init__(attempt.posted if attempt else None, **options)
        self.command, self.refusal = command, attempt.refusal if attempt else None

    def clean(self) -> None:
        for name in list(self.cleaned_data):
            try:
                self._check(name)
            except Refusal as refusal:
                self.blame(name, refusal)
        if self.refusal:
            at_fault = f"{self.refusal.field}."
            if name := next((name for name in self.fields if at_fault.startswith(f"{name}.")), ""):
                self.blame(name, self.refusal)

    def _check(self, name: str) -> None:
        alone = QueryDict(mutable=True)
        alone.setlist(name, cast(QueryDict, self.data).getlist(self.add_prefix(name)))
        value: Any = parse_form(self.command, alone) if alone.getlist(name) else {}
        for step in name.split("."):
            if step not in value:
                return
            value = value[step]
        try:
            _declared(self.command, name).run_validation(value)
        except serializers.ValidationError as error:
            raise refusal_for({name.rpartition(".")[2]: error.detail}) from None


def command_form(
    attempt: Attempt,
    form: str,
    fields: type[Fields],
    names: Iterable[str],
    *,
    initial: Mapping[str, Any] | None = None,
    choices: Mapping[str, Options] | None = None,
    labels: Mapping[str, str] | None = None,
    hints: Mapping[str, str] | None = None,
) -> CommandForm:
    """The named fields (`settings.hero_cost` for a nested one), as typed if this form was refused."""
    shown = CommandForm(fields, attempt if attempt.form == form else None, auto_id=f"{slugify(form)}-%s")
    for name in names:
        declared = _declared(fields, name)
        default = None if declared.default is empty or callable(declared.default) else declared.default
        field = shown.add(
            name,
            (labels or {}).get(name, name.rpartition(".")[2].replace("_", " ").capitalize()),
            _field(declared, (choices or {}).get(name)),
            required=declared.required and not isinstance(declared, Flag),
        )
        value = (initial or {}).get(name, default)
        field.initial = "\n".join(value or ()) if isinstance(declared, Names) else _as_typed(value)
        field.help_text = (hints or {}).get(name, "")
    return shown


def _declared(fields: Any, path: str) -> Any:
    for step in path.split("."):
        fields = fields_of(fields if isinstance(fields, type) else type(fields))[step]
    return fields


def _as_typed(value: Any) -> Any:
    if isinstance(value, tuple) and all(isinstance(each, Decimal | int) for each in value):
        return ", ".join(map(figure, value))
    return figure(value) if isinstance(value, Decimal) else getattr(value, "key", value)


def _field(declared: Any, options: Options | None) -> forms.Field:
    if options is not None and isinstance(declared, serializers.ListField):
        return forms.MultipleChoiceField(choices=told_apart(options), widget=forms.CheckboxSelectMultiple)
    if options is None and isinstance(declared, Choice):
        options = [
            *([("", "None")] if declared.allow_null else []),
            *((each, str(each)) for each in declared.choices),
        ]
    if options is not None:
        return forms.ChoiceField(choices=told_apart(options))
    if isinstance(declared, Flag):
        return forms.BooleanField(widget=CheckboxInput)
    if isinstance(declared, Day):
        return forms.CharField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    if isinstance(declared, Text | Names) and not isinstance(declared, Name):
        return forms.CharField(widget=forms.Textarea({"rows": 3}))
    if isinstance(declared, Stepped | serializers.IntegerField):
        return figure_box(whole=not isinstance(declared, Stepped))
    return forms.CharField()


def figure_box(*, whole: bool = True) -> forms.CharField:
    """A text box rather than a number box, which drops a decimal comma or a ½ without a word."""
    mode = "numeric" if whole else "decimal"
    return forms.CharField(widget=forms.TextInput({"inputmode": mode, "autocomplete": "off"}))
