"""A Django form drawn from a command's fields. It only shows: the command does all the checking."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.text import slugify
from rest_framework import serializers
from rest_framework.fields import empty

from ledger.fields import Choice, Day, Fields, Flag, Name, Stepped, Text, fields_of
from ledger.views.submitting import Attempt
from playbook.words import figure

Options = Iterable[tuple[Any, str]]


class CheckboxInput(forms.CheckboxInput):
    """Says "false" when it is not ticked, where a bare box says nothing. Templates know it by this name."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        return forms.HiddenInput().render(name, "false") + super().render(name, value, attrs, renderer)


class ShownForm(forms.Form):
    def full_clean(self) -> None:
        self._errors = forms.utils.ErrorDict()
        self.cleaned_data = {}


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
) -> forms.Form:
    """The named fields (`settings.hero_cost` for a nested one), as typed if this form was refused."""
    sent = attempt.form == form
    shown = ShownForm(attempt.posted if sent else None, auto_id=f"{slugify(form)}-%s", label_suffix="")
    for name in names:
        declared = _declared(fields, name)
        default = None if declared.default is empty or callable(declared.default) else declared.default
        shown.fields[name] = field = _field(declared, (choices or {}).get(name))
        field.required = declared.required and not isinstance(declared, Flag)
        field.initial = _as_typed((initial or {}).get(name, default))
        field.label = (labels or {}).get(name, name.rpartition(".")[2].replace("_", " ").capitalize())
        field.help_text = (hints or {}).get(name, "")
    if sent and attempt.refusal:
        at_fault = attempt.refusal.field or ""
        if name := next((name for name in shown.fields if f"{at_fault}.".startswith(f"{name}.")), ""):
            shown.add_error(name, attempt.refusal.message)
    return shown


def _declared(fields: Any, path: str) -> Any:
    for step in path.split("."):
        fields = fields_of(fields if isinstance(fields, type) else type(fields))[step]
    return fields


def _as_typed(value: Any) -> Any:
    if isinstance(value, tuple) and all(isinstance(each, Decimal) for each in value):
        return ", ".join(map(figure, value))
    return figure(value) if isinstance(value, Decimal) else getattr(value, "key", value)


def _field(declared: Any, options: Options | None) -> forms.Field:
    if options is not None and isinstance(declared, serializers.ListField):
        return forms.MultipleChoiceField(choices=list(options), widget=forms.CheckboxSelectMultiple)
    if options is None and isinstance(declared, Choice):
        options = [
            *([("", "None")] if declared.allow_null else []),
            *((each, str(each)) for each in declared.choices),
        ]
    if options is not None:
        return forms.ChoiceField(choices=list(options))
    if isinstance(declared, Flag):
        return forms.BooleanField(widget=CheckboxInput)
    if isinstance(declared, Day):
        return forms.CharField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    if isinstance(declared, Text) and not isinstance(declared, Name):
        return forms.CharField(widget=forms.Textarea({"rows": 3}))
    # Text boxes rather than number boxes, which drop a decimal comma or a ½ without a word.
    if isinstance(declared, Stepped | serializers.IntegerField):
        mode = "decimal" if isinstance(declared, Stepped) else "numeric"
        return forms.CharField(widget=forms.TextInput({"inputmode": mode, "autocomplete": "off"}))
    return forms.CharField()
