"""A command's fields. They take JSON's own types and nothing else, and know no unknown field."""

import unicodedata
from collections.abc import Mapping, Sized
from decimal import Decimal
from functools import lru_cache
from typing import Any

from rest_framework import serializers
from rest_framework.fields import empty

from playbook.refusal import Refusal, invalid
from playbook.words import figure, listed

MOST_INCHES = 1_000_000
MOST_BRICKS = 1_000_000
HIGHEST_LEVEL = 1_000
LONGEST_TEXT = 20_000
MOST_KEYS = 20_000
QUARTER = Decimal("0.25")


class Fields(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise serializers.ValidationError({"": ["This must be a JSON object."]})
        for name in data:
            if name not in self.fields:
                known = listed(self.fields, "or")
                raise serializers.ValidationError({name: [f"There is no such field; use {known}."]})
        return super().to_internal_value(data)


def read(fields: type[Fields], given: Any) -> dict[str, Any]:
    """The validated values, or an `invalid` refusal that names the first field at fault."""
    try:
        return dict(_reader(fields).run_validation({} if given is empty else given))
    except serializers.ValidationError as error:
        raise refusal_for(error.detail) from None


@lru_cache(maxsize=512)
def _reader(fields: type[Fields]) -> Fields:
    """A cached serializer.

    Making one copies all its fields, and reading leaves nothing in it, so one serves every request.
    """
    return fields()


def fields_of(fields: type[Fields]) -> Mapping[str, Any]:
    """The serializer's fields, by name."""
    return _reader(fields).fields


def refusal_for(detail: Any) -> Refusal:
    path = []
    while isinstance(detail, dict | list):
        if isinstance(detail, dict):
            step, detail = next(iter(detail.items()))
            path += [] if step in ("", "non_field_errors") else [str(step)[:80]]
        else:
            index, detail = next((index, each) for index, each in enumerate(detail) if each)
            path += [str(index)] if isinstance(detail, dict) else []
    field = ".".join(path) or None
    label = next((step for step in reversed(path) if not step.isdigit()), "").replace("_", " ").capitalize()
    return invalid(f"{label}: {detail}" if label else str(detail), field)


class Text(serializers.CharField):
    """A story or a note."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": LONGEST_TEXT, "allow_blank": True, **options})

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise serializers.ValidationError("This must be text.")
        return super().to_internal_value(data.replace("\r\n", "\n"))


class Name(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": 80, "allow_blank": False, **options})

    def to_internal_value(self, data: Any) -> str:
        name = super().to_internal_value(data)
        if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in name):
            raise serializers.ValidationError("This must be one line, with no tabs or control characters.")
        return name


class Password(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=1000, allow_blank=False, trim_whitespace=False, **options)


class Key(Name):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": 270, "trim_whitespace": False, **options})


class Whole(serializers.IntegerField):
    def __init__(self, least: int = 0, most: int = MOST_BRICKS, **options: Any) -> None:
        super().__init__(min_value=least, max_value=most, **options)

    def to_internal_value(self, data: Any) -> int:
        number = _number(data)
        if number != number.to_integral_value():
            raise serializers.ValidationError(f"This must be a whole number, not {data}.")
        return int(number)


class Level(Whole):
    """An Alert, a Production, a Fortification."""

    def __init__(self, least: int = 0, **options: Any) -> None:
        super().__init__(least, HIGHEST_LEVEL, **options)


class Stepped(serializers.FloatField):
    """A JSON number that is read as an exact Decimal."""

    step: Decimal

    def to_internal_value(self, data: Any) -> Any:
        number = _number(data)
        if number % self.step:
            raise serializers.ValidationError(
                f"This goes in steps of {figure(self.step)}, and {data} does not."
            )
        return number + 0  # turns -0 into 0


class Inches(Stepped):
    step = QUARTER

    def __init__(self, least: float = 0, most: int = MOST_INCHES, **options: Any) -> None:
        super().__init__(min_value=least, max_value=most, **options)


class Share(Stepped):
    step = Decimal("1e-20")

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=1, **options)


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise serializers.ValidationError("This must be true or false.")
        return data


class Choice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        for choice in self.choices:
            if data == choice and not isinstance(data, bool):
                return choice
        raise serializers.ValidationError(f"This must be {listed(map(str, self.choices), 'or')}.")


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> Any:
        if not isinstance(value, str):
            raise serializers.ValidationError("This must be a date, such as 2026-03-14.")
        return super().to_internal_value(value)


class Several(serializers.ListField):
    """A list field with a limit.

    Counts its items first. A plain ListField reads them all, and keeps an error for each.
    """

    def __init__(self, *, max_length: int, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)
        self.most = max_length

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list):
            _check_count(data, self.most)
        return super().to_internal_value(data)


class Names(Several):
    """A form asks for them in one box, one to a line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(child=Name(), **options)


class ByKey(serializers.DictField):
    """An object whose names are keys."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict):
            _check_count(data, MOST_KEYS)
            for key in data:
                Key().run_validation(key)
        return super().to_internal_value(data)


def _check_count(items: Sized, most: int) -> None:
    if len(items) > most:
        raise serializers.ValidationError(f"This holds {len(items):,} items, and the most is {most:,}.")


def _number(data: Any) -> Decimal:
    if isinstance(data, bool) or not isinstance(data, int | float | Decimal):
        raise serializers.ValidationError("This must be a number.")
    number = Decimal(str(data) if isinstance(data, float) else data)
    if not number.is_finite() or abs(number) >= 10**8:
        raise serializers.ValidationError("This number is far too large.")
    return number
