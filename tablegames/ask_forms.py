"""A game's asks as a form: what `tablegames/parts/asks.html` draws, and the reading of what was typed in it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.http import QueryDict

from ledger.views.parsing import parse_number
from playbook.refusal import Refusal
from playbook.skirmish.asks import LONGEST_LIST, Answers, Ask

SPARE_ROWS = 3
# A browser sends nothing for an empty box, so a hidden field says that it was there to be ticked.
SHOWN = ".shown"
# As our pages write a cost. In a box for a whole number, 1,200 cannot mean 1.2.
THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[,\s][0-9]{3}){1,5}")


@dataclass
class Row:
    name: str
    title: str
    boxes: list["Box"]
    spare: bool = False

    @property
    def faulty(self) -> bool:
        return any(box.faulty for box in self.boxes)


@dataclass
class Box:
    ask: Ask
    name: str
    value: Any  # text, but for a flag or `choices`
    error: str = ""
    changed: bool = False
    in_row: bool = False
    rows: list[Row] = field(default_factory=list)

    @property
    def id(self) -> str:
        return "ask-" + re.sub(r"[^\w-]", "-", self.name)

    @property
    def faulty(self) -> bool:
        return bool(self.error) or any(row.faulty for row in self.rows)

    @property
    def tapped(self) -> bool:
        """A choice that must be made is laid out, to take one tap."""
        return self.ask.kind == "choice" and self.ask.required and not self.in_row

    @property
    def default(self) -> str:
        if self.ask.kind == "flag":
            return "on" if self.ask.default else "off"
        if self.ask.kind == "choice":
            return self.ask.options.get(self.ask.default, "")
        return "" if self.ask.kind in ("rows", "choices") else as_text(self.ask.default)


@dataclass
class Drawn:
    boxes: list[Box]
    extras: list[Box]

    @property
    def unfolded(self) -> bool:
        return any(box.faulty or box.changed for box in self.extras)

    @property
    def rules(self) -> list[str]:
        """The rules behind its asks and their columns, for one "Why?"."""
        asks = (ask for box in (*self.boxes, *self.extras) for ask in (box.ask, *box.ask.columns))
        return [ask.rule for ask in asks if ask.rule]

    def __bool__(self) -> bool:
        return bool(self.boxes or self.extras)


def drawn(
    asks: Iterable[Ask], values: Mapping[str, Any] | None, prefix: str = "", refusal: Refusal | None = None
) -> Drawn:
    """`values` are answers, or what `typed` gave, or the POST itself. What they leave out shows its default."""
    asks = tuple(asks)
    given = typed(asks, values, prefix) if isinstance(values, QueryDict) else values or {}
    faults = {}
    if refusal and refusal.field:
        faults = {refusal.field: refusal.message, prefix + refusal.field: refusal.message}
    boxes = [_box(ask, given.get(ask.name), prefix + ask.name, faults) for ask in asks]
    return Drawn([box for box in boxes if not box.ask.extra], [box for box in boxes if box.ask.extra])


def _box(ask: Ask, given: Any, name: str, faults: Mapping[str, str], in_row: bool = False) -> Box:
    value = ask.default if given is None else given
    changed = as_text(value or "") != as_text(ask.default or "")
    box = Box(ask, name, as_text(value), faults.get(name, ""), changed, in_row)
    if ask.kind == "flag":
        box.value = value is True
    elif ask.kind == "choices":
        box.value = list(value or ())
    elif ask.kind == "rows":
        box.rows = _rows(ask, value or (), name, faults)
    elif box.tapped and value is None and len(ask.options) == 1:
        box.value = next(iter(ask.options))
    return box


def _rows(ask: Ask, records: Iterable[Answers], name: str, faults: Mapping[str, str]) -> list[Row]:
    rows = []
    for n, record in enumerate(records):
        boxes = [_box(c, record.get(c.name), f"{name}.{n}.{c.name}", faults, True) for c in ask.columns]
        rows.append(Row(f"{name}.{n}", row_title(ask, record) or f"Row {n + 1}", boxes))
    for n in range(len(rows), min(len(rows) + SPARE_ROWS, int(ask.most))):
        boxes = [
            _box(c, None if c.kind == "flag" else "", f"{name}.{n}.{c.name}", {}, True) for c in ask.columns
        ]
        rows.append(Row(f"{name}.{n}", "", boxes, spare=True))
    return rows


def row_title(ask: Ask, record: Answers) -> str:
    first = ask.columns[0]
    text = as_text(record.get(first.name))
    if first.kind == "choice":
        return first.options.get(text, "")
    return text if first.kind == "text" or not text else f"{first.label}: {text}"


def as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(as_text, value))
    if isinstance(value, float):
        text = f"{Decimal(repr(value)):f}".removesuffix(".0")
        # 1.125 would be read back as ambiguous: it could be a thousand and more.
        return text + "0" if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text) else text
    return "" if value is None else str(value)


def typed(asks: Iterable[Ask], posted: QueryDict, prefix: str = "") -> Answers:
    """For `read_answers`. It never refuses: what is not a number stays text, to be refused there and drawn again."""
    given = {ask.name: _read(ask, posted, prefix + ask.name) for ask in asks}
    return {name: value for name, value in given.items() if value is not None}


def _read(ask: Ask, posted: QueryDict, name: str) -> Any:
    if name not in posted and name + SHOWN not in posted and ask.kind != "rows":
        return None
    text = posted.get(name) or ""
    if ask.kind == "flag":
        return text.lower() not in ("", "false", "off", "0")
    if ask.kind == "text":
        return text
    if ask.kind == "choices":
        return posted.getlist(name)
    if ask.kind == "wholes":
        return [_figure(each) for each in re.split(r"[\s,;]+", text, maxsplit=LONGEST_LIST + 1) if each]
    if ask.kind == "rows":
        return _records(ask, posted, name)
    if not text.strip():
        return None
    if ask.kind == "whole" and THOUSANDS.fullmatch(text.strip()):
        return int(re.sub(r"\D", "", text))
    return text if ask.kind == "choice" else _figure(text)


def _records(ask: Ask, posted: QueryDict, name: str) -> list[Answers] | None:
    records = []
    untouched = {c.name: bool(c.default) for c in ask.columns if c.kind == "flag"}
    for n in range(LONGEST_LIST + 1):
        record = typed(ask.columns, posted, f"{name}.{n}.")
        if not record and f"{name}.{n}{SHOWN}" not in posted:
            break
        said = any(value != untouched.get(column, "") and value != [] for column, value in record.items())
        if said and not posted.get(f"{name}.{n}.remove-row"):
            records.append(record)
    return records if records or name + SHOWN in posted else None


def _figure(text: str) -> int | float | str:
    try:
        figure = parse_number(text, "figure")
    except Refusal:
        return text
    return int(figure) if figure == int(figure) else float(figure)
