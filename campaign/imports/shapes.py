"""Shapes check one JSON value each, and return it as it is stored.

An export has millions of values, which is too many for a serializer's fields.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any

from ledger.fields import LONGEST_TEXT, Fields, read
from ledger.snapshots import plain
from playbook.refusal import Refusal, invalid
from playbook.words import listed

# Given a value and its place in the file, such as `units.3.size`.
Shape = Callable[[Any, str], Any]
DEEPEST = 20
LARGEST = 10**14
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
NOT_IN_A_LINE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")


def fault(place: str, cause: str) -> Refusal:
    place = UNSTORABLE.sub("?", place.lstrip("."))[:300]
    return invalid(f"This export is damaged at {place}: {cause}.", place)


def need(holds: object, place: str, cause: str) -> None:
    if not holds:
        raise fault(place, cause)


def text(longest: int = LONGEST_TEXT) -> Shape:
    def check(value: Any, place: str) -> Any:
        need(isinstance(value, str), place, "this must be text")
        need(len(value) <= longest, place, f"this is longer than {longest} characters")
        need(not UNSTORABLE.search(value), place, "text may not hold a NUL or half of a surrogate pair")
        return value

    return check


def line(longest: int = 80, *, blank: bool = False) -> Shape:
    as_text = text(longest)

    def check(value: Any, place: str) -> Any:
        need(not NOT_IN_A_LINE.search(as_text(value, place)), place, "this must be one line of text")
        need(blank or value.strip(), place, "this may not be blank")
        return value

    return check


def spelt(pattern: str, meaning: str) -> Shape:
    matches, cause = re.compile(pattern).fullmatch, f"this must be {meaning}"

    def check(value: Any, place: str) -> Any:
        need(isinstance(value, str) and matches(value), place, cause)
        return value

    return check


def number(least: int, most: int, *, quarters: bool = False) -> Shape:
    cause = f"this must be a {'number in quarters' if quarters else 'whole number'} from {least} to {most}"
    step = 0.25 if quarters else 1

    def check(value: Any, place: str) -> Any:
        need(type(value) in (int, float) and least <= value <= most and not value % step, place, cause)
        return value if value % 1 else int(value)

    return check


def exact(shape: Shape) -> Shape:
    return lambda value, place: Decimal(shape(value, place))


def flag(value: Any, place: str) -> Any:
    need(isinstance(value, bool), place, "this must be true or false")
    return value


def one_of(choices: Iterable[Any]) -> Shape:
    known = list(choices)
    cause = f"this must be {listed((f'“{each}”' for each in known), 'or')}"

    def check(value: Any, place: str) -> Any:
        need(value in known, place, cause)
        return known[known.index(value)]

    return check


def day(value: Any, place: str) -> date:
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise fault(place, "this must be a date, such as 2026-03-14") from None


def moment(value: Any, place: str) -> datetime:
    cause = "this must be a time with its offset, such as 2026-03-14T19:30:00+00:00"
    try:
        found = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        raise fault(place, cause) from None
    need(found.tzinfo and 1970 <= found.year < 9000, place, cause)
    return found.astimezone(UTC)


def or_null(shape: Shape) -> Shape:
    return lambda value, place: None if value is None else shape(value, place)


def list_of(shape: Shape) -> Shape:
    def check(value: Any, place: str) -> Any:
        need(isinstance(value, list), place, "this must be a list")
        return [shape(each, f"{place}.{index}") for index, each in enumerate(value)]

    return check


def by_name(name_shape: Shape, shape: Shape) -> Shape:
    def check(value: Any, place: str) -> Any:
        need(isinstance(value, dict), place, "this must be an object")
        return {name_shape(name, place): shape(each, f"{place}.{name}") for name, each in value.items()}

    return check


def record(fields: Mapping[str, Shape], optional: Iterable[str] = ()) -> Shape:
    needed = fields.keys() - set(optional)

    def check(value: Any, place: str) -> Any:
        need(isinstance(value, dict), place, "this must be an object")
        if missing := needed - value.keys():
            raise fault(f"{place}.{min(missing)}", "this is missing")
        if unknown := value.keys() - fields.keys():
            cause = "there is no such field, unless the file is from a newer Glorybrick than this one"
            raise fault(f"{place}.{min(unknown)}", cause)
        return {
            name: shape(value[name], f"{place}.{name}") for name, shape in fields.items() if name in value
        }

    return check


_any_text = text(100 * LONGEST_TEXT)


def anything(value: Any, place: str, levels: int = DEEPEST) -> Any:
    """Whatever a database can hold."""
    if isinstance(value, str):
        _any_text(value, place)
    elif isinstance(value, dict | list):
        need(levels, place, "this is nested too deep")
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            anything(each, place, levels - 1)
    elif value is not None:
        need(abs(value) <= LARGEST, place, "a number here is far too large")
    return value


def like_command(fields: type[Fields]) -> Shape:
    """What a command stored is read by that command's own fields."""

    def check(value: Any, place: str) -> Any:
        need(isinstance(anything(value, place), dict), place, "this must be an object")
        try:
            return plain(read(fields, value))
        except Refusal as refusal:
            raise fault(f"{place}.{refusal.field}", refusal.message.rstrip(".")) from None

    return check
