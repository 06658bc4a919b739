"""No field of any form or serializer can answer in Django's or DRF's stock words."""

import re

import pytest
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.urls import get_resolver
from rest_framework import serializers

from ledger.commands import COMMANDS
from tests.glorybrick.test_manual import WHEEL

STOCK = re.compile(
    r"Ensure |Enter a|Select a valid|This field |This value |This (list|dictionary|selection) may|A valid |"
    r"Not a valid|not a valid|Must be a valid|Value must be|Expected a|Invalid data|has wrong format|"
    r"are not allowed|was submitted|The submitted|String value|Please |didn’t match|This password"
)


def ours(base):
    get_resolver().url_patterns  # noqa: B018  # imports every view, and so every form
    for kind in base.__subclasses__():
        if kind.__module__.partition(".")[0] in WHEEL["packages"]:
            yield kind
        yield from ours(kind)


def messages_of(field):
    """All that a field, its validators and the fields inside it can say."""
    yield from field.error_messages.values()
    for validator in field.validators:
        message = getattr(validator, "message", "")
        # Django's message about a length is not text until it is given the length.
        yield message if isinstance(message, str) else message % {"limit_value": 2, "show_value": 3}
        yield from getattr(validator, "messages", {}).values()
    inner = getattr(field, "_declared_fields", {})
    for each in (*inner.values(), *filter(None, [getattr(field, "child", None)])):
        yield from messages_of(each)


def stock_in(fields):
    return {
        f"{name}: {words}"
        for name, field in fields
        for words in messages_of(field)
        if STOCK.search(str(words))
    }


def test_no_declared_field_has_a_stock_message():
    of_forms = [
        (f"{form.__name__}.{name}", field)
        for form in ours(forms.BaseForm)
        for name, field in form.base_fields.items()
    ]
    of_api = [
        (f"{kind.__name__}.{name}", field)
        for kind in {*ours(serializers.Serializer), *(command.fields for command in COMMANDS.values())}
        for name, field in kind._declared_fields.items()
        if not field.read_only
    ]
    assert len(of_forms) > 20 and len(of_api) > 200
    assert not stock_in([*of_forms, *of_api])


def test_nor_has_a_field_that_a_page_adds_as_it_goes():
    made = [
        forms.CharField(max_length=2, min_length=1),
        forms.IntegerField(min_value=0, max_value=9),
        forms.DecimalField(max_digits=4, decimal_places=2),
        *(kind() for kind in (forms.DateField, forms.TimeField, forms.EmailField, forms.FileField)),
        *(kind() for kind in (forms.ChoiceField, forms.MultipleChoiceField, forms.BooleanField)),
    ]
    assert not stock_in((type(field).__name__, field) for field in made)
    assert stock_in([("a control", forms.UUIDField())])


def test_a_page_and_the_api_name_the_limit(war):
    war.to_development()
    refusal = war.refused("recruit", faction="lions", name="x" * 81)
    assert (refusal.code, refusal.message) == (
        "invalid",
        "Name: This is too long: the most is 80 characters.",
    )
    sent = {"command": "recruit", "faction": "lions", "name": "Tank", "count": "0"}
    assert (
        "Count: This must be at least 1."
        in war.client().post(f"/c/{war.slug}/factions/lions/develop/", sent).text
    )


def test_a_weak_password_is_told_plainly():
    with pytest.raises(ValidationError) as caught:
        validate_password("123456")
    assert [message.split()[:2] for message in caught.value.messages] == [["That", "password"]] * 3
