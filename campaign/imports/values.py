"""Pydantic types for the values in an export. It has millions, too many for a serializer's fields."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, FailFast, Field, GetPydanticSchema, StrictStr, with_config
from pydantic_core.core_schema import custom_error_schema
from typing_extensions import TypedDict

from ledger.fields import LONGEST_TEXT, Fields, read
from ledger.snapshots import plain
from playbook.refusal import Refusal
from playbook.words import listed

DEEPEST = 20
LARGEST = 10**14
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
NOT_IN_A_LINE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")


def must_be(meaning: str, kind: Any) -> Any:
    """A type that gives one cause, whichever of its constraints fails."""

    def worded(source: Any, build: Any) -> Any:
        return custom_error_schema(build(source), "worded", custom_error_message=f"this must be {meaning}")

    return Annotated[kind, GetPydanticSchema(worded)]


def storable(value: Any, levels: int = DEEPEST) -> Any:
    """Whatever a database can hold."""
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise ValueError("text may not hold a NUL or half of a surrogate pair")
    elif isinstance(value, dict | list):
        if not levels:
            raise ValueError("this is nested too deep")
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            storable(each, levels - 1)
    elif value is not None and not abs(value) <= LARGEST:
        raise ValueError("a number here is far too large")
    return value


def text(longest: int = LONGEST_TEXT) -> Any:
    return Annotated[StrictStr, Field(max_length=longest), AfterValidator(storable)]


def line(longest: int = 80, *, blank: bool = False) -> Any:
    def check(value: str) -> str:
        if NOT_IN_A_LINE.search(value):
            raise ValueError("this must be one line of text")
        if not (blank or value.strip()):
            raise ValueError("this may not be blank")
        return value

    return Annotated[text(longest), AfterValidator(check)]


def spelt(pattern: str, meaning: str, longest: int | None = None) -> Any:
    return must_be(meaning, Annotated[StrictStr, Field(pattern=f"^(?:{pattern})$", max_length=longest)])


def number(least: int, most: int, *, quarters: bool = False) -> Any:
    """JSON has one kind of number, so 2.0 is 2."""
    within = Field(strict=True, ge=least, le=most, multiple_of=0.25 if quarters else 1)
    settled = AfterValidator(lambda value: round(value * 4) / 4 if round(value * 4) % 4 else round(value))
    meaning = f"a {'number in quarters' if quarters else 'whole number'} from {least} to {most}"
    return must_be(meaning, Annotated[float, within, settled])


def one_of(choices: Iterable[Any]) -> Any:
    known = tuple(choices)
    return must_be(listed((f"“{each}”" for each in known), "or"), Literal[known])


def list_of(kind: Any) -> Any:
    return Annotated[list[kind], FailFast()]


def by_name(name: Any, kind: Any) -> Any:
    return Annotated[dict[name, kind], FailFast()]


def record(fields: Mapping[str, Any], optional: Iterable[str] = ()) -> Any:
    kinds = {**fields, **{name: NotRequired[fields[name]] for name in optional}}
    return with_config(extra="forbid")(TypedDict("Record", kinds))  # type: ignore[operator]


def like_command(fields: type[Fields]) -> Any:
    """What a command stored is read by that command's own fields."""

    def check(value: Any) -> Any:
        try:
            return plain(read(fields, storable(value)))
        except Refusal as refusal:
            raise ValueError(refusal.message.rstrip(".")) from refusal

    return Annotated[dict[Any, Any], AfterValidator(check)]


def _moment(value: str) -> datetime:
    found = datetime.fromisoformat(value)
    if not (found.tzinfo and 1970 <= found.year < 9000):
        raise ValueError
    return found.astimezone(UTC)


anything = Annotated[Any, AfterValidator(storable)]
day = must_be("a date, such as 2026-03-14", Annotated[StrictStr, AfterValidator(date.fromisoformat)])
moment = must_be(
    "a time with its offset, such as 2026-03-14T19:30:00+00:00", Annotated[StrictStr, AfterValidator(_moment)]
)
