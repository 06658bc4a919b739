"""Matching an army's lines across a merge. Fields name a line by its number, which shifts when one is removed."""

import re
from collections import defaultdict
from collections.abc import Callable

from ledger.views.controls import Values
from ledger.views.merging import Merge

FIELD = re.compile(r"lines\.([0-9]{1,3})\.(.+)")
BUTTON = re.compile(r"(remove|twin|keep|row):([0-9]{1,3})(.*)", re.DOTALL)
# A line is known again by all of it; failing that by its name; failing that by its profile.
LIKENESSES: tuple[Callable[[str], bool], ...] = (
    lambda name: True,
    lambda name: name in ("kind", "name"),
    lambda name: name not in ("name", "count"),
)


def align_lines(merge: Merge) -> None:
    """Give each line that was drawn and sent the number that it has now."""
    was, sent, now = _lines(merge.was), _lines(merge.sent), _lines(merge.now.values)
    if was == now:
        return
    numbers: dict[int, int] = {}
    if _kinds(sent) != _kinds(was):  # a refused save added or removed one, so the list is one answer
        merge.groups.append("lines")
    else:
        numbers = _matches(was, now)
        # Lines that were changed here and removed there go last, if the user keeps them.
        orphans = [n for n in was if n not in numbers and sent[n] != was[n]]
        numbers |= {n: len(now) + extra for extra, n in enumerate(orphans)}
        merge.groups.append(" ".join(f"lines.{numbers[n]}" for n in orphans))
        merge.was, merge.sent = _renumbered(merge.was, numbers), _renumbered(merge.sent, numbers)
    if button := BUTTON.fullmatch("".join(merge.sent.get("do", ()))):
        number = numbers.get(int(button[2]), len(now))
        gone = "save" if button[1] == "remove" and numbers else f"{button[1]}:"
        merge.sent["do"] = [f"{button[1]}:{number}{button[3]}" if number < len(now) else gone]


def _lines(values: Values) -> dict[int, Values]:
    lines: dict[int, Values] = defaultdict(dict)
    for name, texts in values.items():
        if texts and (field := FIELD.fullmatch(name)):
            lines[int(field[1])][field[2]] = texts
    return dict(lines)


def _kinds(lines: dict[int, Values]) -> dict[int, object]:
    return {number: line.get("kind") for number, line in lines.items()}


def _matches(was: dict[int, Values], now: dict[int, Values]) -> dict[int, int]:
    numbers: dict[int, int] = {}
    for counts in LIKENESSES:
        free = defaultdict(list)
        for number, line in now.items():
            if number not in numbers.values():
                free[_likeness(line, counts)].append(number)
        for number, line in was.items():
            if number not in numbers and (alike := free[_likeness(line, counts)]):
                numbers[number] = number if number in alike else alike[0]
                alike.remove(numbers[number])
    return numbers


def _likeness(line: Values, counts: Callable[[str], bool]) -> frozenset[object]:
    return frozenset((name, *texts) for name, texts in line.items() if counts(name))


def _renumbered(values: Values, numbers: dict[int, int]) -> Values:
    renumbered = {}
    for name, texts in values.items():
        if not (field := FIELD.fullmatch(name)):
            renumbered[name] = texts
        elif int(field[1]) in numbers:
            renumbered[f"lines.{numbers[int(field[1])]}.{field[2]}"] = texts
    return renumbered
