"""A question that a game puts to its players. Forms, API fields and their checks all follow from it."""

import unicodedata
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal

from playbook.refusal import Refusal, invalid
from playbook.words import listed

Answers = dict[str, Any]
Source = Literal["book", "reading", "house"]
LONGEST_LIST = 400


@dataclass(frozen=True)
class Ask:
    """`choices` is any number of the options, `wholes` a table of figures, and `rows` a list of records."""

    name: str
    label: str
    kind: Literal["flag", "whole", "number", "text", "choice", "choices", "wholes", "rows"]
    default: Any = None
    required: bool = False
    options: Mapping[str, str] = field(default_factory=dict)  # value: label
    least: float = 0
    most: float = 1000  # of a figure, of a text's length, or of rows
    columns: tuple["Ask", ...] = ()  # of `rows`
    hint: str = ""
    extra: bool = False  # seldom needed, so a page folds it away
    rule: str = ""
    source: Source = "book"

    def read(self, value: Any, place: str) -> Any:
        if value is None:
            if self.required:
                raise self._fault(place, "This is needed")
            blank: dict[str, Any] = {"flag": False, "text": "", "choices": [], "wholes": [], "rows": []}
            return deepcopy(blank.get(self.kind) if self.default is None else self.default)
        if self.kind == "flag":
            if not isinstance(value, bool):
                raise self._fault(place, "This must be true or false")
            return value
        if self.kind in ("whole", "number"):
            return self._figure(value, place)
        if self.kind == "text":
            return self._text(value, place)
        if self.kind == "choice":
            return self._option(value, place)
        return self._list(value, place)

    def _fault(self, place: str, cause: str) -> Refusal:
        return invalid(f"{self.label}: {cause}.", place, self.rule or None)

    def _figure(self, value: Any, place: str) -> int | float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            example = ", written like 12 or 2500" if isinstance(value, str) else ""
            raise self._fault(place, f"This must be a number{example}")
        if not self.least <= value <= self.most:
            raise self._fault(place, f"This must be from {self.least:g} to {self.most:g}")
        if self.kind != "number" and value % 1:
            raise self._fault(place, f"This must be a whole number, not {value}")
        return value if value % 1 else int(value)

    def _text(self, value: Any, place: str) -> str:
        if not isinstance(value, str):
            raise self._fault(place, "This must be text")
        if len(value) > self.most:
            raise self._fault(place, f"This may be {self.most:g} characters at most")
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in value):
            raise self._fault(place, "This must be one line, with no tabs or control characters")
        if self.required and not value.strip():
            raise self._fault(place, "This is needed")
        return value.strip()

    def _option(self, value: Any, place: str) -> str:
        if not isinstance(value, str) or value not in self.options:
            some = listed(list(self.options)[:20], "or") + ("…" if len(self.options) > 20 else "")
            raise self._fault(place, f"This must be {some}" if self.options else "There is none to pick")
        return value

    def _list(self, value: Any, place: str) -> list[Any]:
        longest = min(self.most, LONGEST_LIST) if self.kind == "rows" else LONGEST_LIST
        if not isinstance(value, list) or len(value) > longest:
            raise self._fault(place, f"This must be a list of {longest:g} at most")
        if self.required and not value:
            raise self._fault(place, "At least one is needed")
        if self.kind == "rows":
            return [read_answers(self.columns, row, f"{place}.{n}.") for n, row in enumerate(value)]
        if self.kind == "wholes":
            return [self._figure(each, place) for each in value]
        picked = [self._option(each, place) for each in value]
        if len(set(picked)) < len(picked):
            raise self._fault(place, "One of these is picked twice")
        return picked


def read_answers(asks: Iterable[Ask], given: Any, prefix: str = "") -> Answers:
    """An answer for every ask, with defaults filled in."""
    known = {ask.name: ask for ask in asks}
    if not isinstance(given, Mapping):
        raise invalid("This must be an object.", prefix.rstrip(".") or None)
    for name in given:
        if name not in known:
            instead = f"use {listed(known, 'or')}" if known else "this takes none"
            raise invalid(f"There is no field “{name[:80]}”; {instead}.", prefix + name[:80])
    return {name: ask.read(given.get(name), prefix + name) for name, ask in known.items()}
