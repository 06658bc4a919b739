"""What a form or the API says of a bad value, in place of Django's and DRF's stock messages.

A field copies its messages from its class when it is made, so `install` runs before any form is imported.
The site has no translations, which would be the other way to reach them all.
"""

from typing import Any

from django import forms
from django.core import validators
from django.db import models
from rest_framework import serializers
from rest_framework.validators import ProhibitSurrogateCharactersValidator

BLANK = "This cannot be left blank."
WHOLE = "This must be a whole number, such as 3."
NUMBER = "This must be a number, such as 2.5."
DATE = "This must be a date, such as 2026-03-14."
TIME = "This must be a time, such as 18:30."
MOMENT = "This must be a date and a time, such as 2026-03-14 18:30."
GONE = "What you picked is no longer one of the choices. Pick again."
LIST = "This must be a list."
NO_FILE = "Pick a file first."
ODD_LETTER = "This has an invisible character in it. Type it again."
TOO_LONG = "This number is far too large."
AT_MOST, AT_LEAST = "This can be {max_value:,} at most.", "This must be at least {min_value:,}."
RANGE = {"max_value": AT_MOST, "min_value": AT_LEAST, "max_string_length": TOO_LONG}
COUNT = {
    "not_a_list": LIST,
    "empty": "This needs at least one item.",
    "min_length": "This needs more items: at least {min_length:,}.",
    "max_length": "This has too many items: the most is {max_length:,}.",
}

FIELDS: dict[Any, dict[str, str]] = {
    forms.Field: {"required": BLANK},
    forms.IntegerField: {"invalid": WHOLE},
    forms.FloatField: {"invalid": NUMBER},
    forms.DecimalField: {"invalid": NUMBER},
    forms.DateField: {"invalid": DATE},
    forms.TimeField: {"invalid": TIME},
    forms.DateTimeField: {"invalid": MOMENT},
    forms.SplitDateTimeField: {"invalid_date": DATE, "invalid_time": TIME},
    forms.MultiValueField: {"invalid": LIST, "incomplete": "Fill in every part of this."},
    forms.JSONField: {"invalid": "This must be JSON."},
    forms.ChoiceField: {"invalid_choice": GONE},
    forms.MultipleChoiceField: {"invalid_choice": GONE, "invalid_list": LIST},
    forms.ModelChoiceField: {"invalid_choice": GONE},
    forms.ModelMultipleChoiceField: {"invalid_choice": GONE, "invalid_pk_value": GONE, "invalid_list": LIST},
    forms.FileField: {
        "invalid": NO_FILE,
        "missing": NO_FILE,
        "empty": "That file is empty. Pick another.",
        "max_length": "That file’s name is too long: the most is %(max)d characters.",
        "contradiction": "Pick a file or clear it, not both.",
    },
    models.Field: {"blank": BLANK, "null": BLANK, "invalid_choice": GONE},
    serializers.Field: {"required": BLANK, "null": BLANK},
    serializers.Serializer: {"invalid": "This must be a JSON object."},
    serializers.BooleanField: {"invalid": "This must be true or false."},
    serializers.CharField: {
        "invalid": "This must be text.",
        "blank": BLANK,
        "max_length": "This is too long: the most is {max_length:,} characters.",
        "min_length": "This is too short: it needs {min_length:,} characters or more.",
    },
    serializers.IntegerField: {"invalid": WHOLE, **RANGE},
    serializers.FloatField: {"invalid": NUMBER, "overflow": TOO_LONG, **RANGE},
    serializers.DateField: {"invalid": DATE, "datetime": DATE},
    serializers.DateTimeField: dict.fromkeys(("invalid", "date", "make_aware", "overflow"), MOMENT),
    serializers.ChoiceField: {"invalid_choice": "“{input}” is not one of the choices."},
    serializers.ListField: COUNT,
    serializers.ListSerializer: COUNT,
    serializers.DictField: {"not_a_dict": "This must be a JSON object.", "empty": COUNT["empty"]},
    serializers.JSONField: {"invalid": "This must be JSON."},
}
VALIDATORS: dict[Any, str] = {
    validators.MaxValueValidator: "This can be %(limit_value)s at most.",
    validators.MinValueValidator: "This must be at least %(limit_value)s.",
    validators.MaxLengthValidator: "This is too long: the most is %(limit_value)d characters, not %(show_value)d.",
    validators.MinLengthValidator: "This is too short: it needs %(limit_value)d characters or more.",
    validators.EmailValidator: "That does not look like an email address.",
    validators.ProhibitNullCharactersValidator: ODD_LETTER,
    ProhibitSurrogateCharactersValidator: ODD_LETTER,
}
DECIMALS = {
    "invalid": NUMBER,
    "max_digits": TOO_LONG,
    "max_whole_digits": TOO_LONG,
    "max_decimal_places": "This can have %(max)s decimal places at most.",
}


def install() -> None:
    for field, messages in FIELDS.items():
        field.default_error_messages = {**vars(field).get("default_error_messages", {}), **messages}
    for validator, message in VALIDATORS.items():
        validator.message = message
    validators.DecimalValidator.messages.update(DECIMALS)
    _install_for_accounts()


def _install_for_accounts() -> None:
    # Importing these makes fields, so it comes after the fields' classes have their words.
    from django.contrib.auth import forms as account_forms
    from django.contrib.auth.validators import UnicodeUsernameValidator

    UnicodeUsernameValidator.message = "A name can have letters, digits and @ . + - _ in it, but no spaces."
    mismatch = {"password_mismatch": "The two passwords are not the same. Type them again."}
    account_forms.SetPasswordMixin.error_messages.update(mismatch)
    account_forms.PasswordChangeForm.error_messages.update(
        mismatch, password_incorrect="That is not your old password. Try again."
    )
