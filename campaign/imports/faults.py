"""Refusals that name a place in an export, such as `units.3.size`, and what is wrong there."""

import re
from typing import Any

from pydantic import TypeAdapter, ValidationError

from playbook.refusal import Refusal, invalid

# Pydantic's errors, in our words. The others are worded in `values`.
CAUSES = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such field, unless the file is from a newer Glorybrick than this one",
    "dict_type": "this must be an object",
    "list_type": "this must be a list",
    "bool_type": "this must be true or false",
    "string_type": "this must be text",
    "string_too_long": "this is longer than {max_length} characters",
    "string_unicode": "text may not hold half of a surrogate pair",
    "value_error": "{error}",
}


def fault(place: str, cause: str) -> Refusal:
    place = re.sub("[\0\ud800-\udfff]", "?", place.strip("."))[:300]
    return invalid(f"This export is damaged at {place}: {cause}.", place)


def need(holds: object, place: str, cause: str) -> None:
    if not holds:
        raise fault(place, cause)


def validated(adapter: TypeAdapter[Any], value: Any, place: str = "") -> Any:
    """The value as it is stored."""
    try:
        return adapter.validate_python(value)
    except ValidationError as errors:
        error = errors.errors(include_url=False, include_input=False)[0]
    steps, details = [place, *(str(step) for step in error["loc"] if step != "[key]")], error.get("ctx", {})
    if isinstance(refusal := getattr(details.get("error"), "__cause__", None), Refusal):
        steps.append(refusal.field or "")
    raise fault(".".join(steps), CAUSES.get(error["type"], "").format_map(details) or error["msg"])
