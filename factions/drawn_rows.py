"""Matching a form's rows of like units to the rows as they are now.

A row's fields are named for its first unit, which may since have been dismissed, upgraded or given away.
So a form also says, in a hidden field, what each row's units had in common, and its counts follow that.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from django.http import QueryDict

from factions.selectors import LikeUnits, likeness
from ledger.views.controls import Values
from ledger.views.merging import Merge, View, merging
from playbook.words import listed

# By each row's key: a digest of its likeness, and its units' name.
Marks = dict[str, tuple[str, str]]
MOST_NAMED = 10


class DrawnRow(NamedTuple):
    key: str  # of its first unit
    name: str
    likeness: object


def army_rows(rows: Iterable[LikeUnits]) -> list[DrawnRow]:
    return [DrawnRow(row.first.key, row.first.name, likeness(row.first)) for row in rows]


def _has_a_count(fields: Values) -> bool:
    return any(text.strip() not in ("", "0") for texts in fields.values() for text in texts)


class RowFields(NamedTuple):
    """How a form names its rows: `PREFIX.KEY` or `PREFIX.KEY.anything`, with their marks in `hidden`."""

    hidden: str
    prefixes: Collection[str]
    is_counted: Callable[[Values], bool] = _has_a_count  # given one row's fields

    def renamed(self, values: Values, today: Marks) -> tuple[Values, dict[str, Values]]:
        """The values under today's names; and, by their old keys, those of rows that are no more."""
        drawn, keys = self.marks(values), {mark: key for key, (mark, _) in today.items()}
        renamed: Values = {}
        gone: dict[str, Values] = defaultdict(dict)
        for name, texts in values.items():
            prefix, _, rest = name.partition(".")
            key, dot, column = rest.partition(".")
            if prefix not in self.prefixes or not key:
                renamed[name] = texts
            elif (now := keys.get(drawn[key][0]) if key in drawn else key) in today:
                renamed[f"{prefix}.{now}{dot}{column}"] = texts
            else:
                gone[key][name] = texts
        if self.hidden in renamed:
            renamed[self.hidden] = [_written(today)]
        return renamed, gone

    def marks(self, values: Values) -> Marks:
        try:
            marks = json.loads(values[self.hidden][-1])
            return {key: (str(mark), str(name)[:80]) for key, (mark, name) in marks.items()}
        except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
            return {}  # then each field must name a row of today's

    def align(self, merge: Merge) -> None:
        """A row that has gone is left for the view to refuse, if the user changed it."""
        today, drawn = self.marks(merge.now.values), self.marks(merge.sent)
        if not drawn or drawn == today:
            return
        merge.was, untouched = self.renamed(merge.was, today)
        merge.sent, gone = self.renamed(merge.sent, today)
        for key, fields in gone.items():
            if fields != untouched.get(key) and key in drawn:
                today[f"({key})"] = drawn[key]  # no key has brackets
                merge.sent |= {
                    name.replace(f".{key}", f".({key})", 1): texts for name, texts in fields.items()
                }
        merge.sent[self.hidden] = [_written(today)]


def merging_rows(*row_fields: RowFields) -> Callable[[View], View]:
    """`merging`, for a form with rows of like units."""

    def align(merge: Merge) -> None:
        for each in row_fields:
            each.align(merge)

    return lambda view: merging(view, align)


class DrawnRows:
    """Today's rows, and the form that was sent, renamed to match. `parts/drawn_rows.html` draws the marks."""

    def __init__(self, fields: RowFields, rows: Iterable[DrawnRow], posted: QueryDict | None) -> None:
        today = {row.key: (_digest(row.likeness), row.name) for row in rows}
        self.name, self.value = fields.hidden, _written(today)
        sent = dict(posted.lists()) if posted else {}
        values, gone = fields.renamed(sent, today)
        self.posted = QueryDict(mutable=True)
        for name in values:
            self.posted.setlist(name, values[name])
        drawn = fields.marks(sent)
        lost = (drawn[key][1] if key in drawn else key[:80] for key in gone if fields.is_counted(gone[key]))
        self.lost = list(dict.fromkeys(lost))

    @property
    def why(self) -> str:
        """The first sentence of a refusal: a count is never dropped unsaid."""
        return f"The units counted as {listed(self.lost[:MOST_NAMED])} have since changed or gone."


def _digest(likeness: object) -> str:
    # As floats, 1 and 1.00 are one figure.
    return hashlib.sha256(json.dumps(likeness, default=float).encode()).hexdigest()[:12]


def _written(marks: Marks) -> str:
    return json.dumps(marks, separators=(",", ":"))
