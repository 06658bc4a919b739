"""Counts, Sizes and values, as people write them. One that is left out is 1."""

import re
from decimal import Decimal

from playbook.numbers import FRACTIONS, Unreadable, read_number, tidied
from playbook.words import figure

MOST_ALIKE = 500
LARGEST_SIZE = 100
BLANK = ("", "-", "–", "—")
LEAST_VALUE, MOST_VALUE = Decimal("0.25"), 1000

# A figure inside a sentence.
_DIGITS = r"\d{1,9}"
NUMBER = (
    rf"(?:(?:{_DIGITS}[ -])?{_DIGITS}[/⁄]{_DIGITS}|(?:{_DIGITS} ?)?[{FRACTIONS}]"
    rf"|{_DIGITS}(?:[.,]{_DIGITS}){{0,2}}|[.]{_DIGITS})"
)
DIGIT = re.compile(rf"[\d{FRACTIONS}]")
INCHES = r"""(?:["″”“]|''|’’|inch(?:es)?\b|in\b\.?)"""
# The book prints Ű, and keyboards offer their nearest.
MONEY = r"(?:unit[ -]?inch(?:es)?|[üűûúùū]s?|u[ei]|u(?!-\w)|points?|pts?\b\.?)"
EACH = r"(?:/ ?)?(?:each\b|ea\b\.?|a ?piece\b|(?:per |/ ?)(?:unit|model|minifig|fig|figure|man|head)\b|per\b(?! \w))"
HEADS = r"(?:pcs?\.?|units?|models?|minifigs?|minifigures?|figs?|figures?|men)"
_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
WORDS = {word: number for number, word in enumerate(f"{_ONES} seventeen eighteen nineteen twenty".split(), 1)}
WORDS |= {"a dozen": 12, "dozen": 12, "thirty": 30, "forty": 40, "fifty": 50}


def count_of(text: str) -> int:
    count = number(text, "Count", rf"[x×*]|{HEADS}")
    if count % 1 or not 1 <= count <= MOST_ALIKE:
        raise Unreadable(f"A count is a whole number from 1 to {MOST_ALIKE}, and “{text}” is not.")
    return int(count)


def size_of(text: str) -> int:
    size = number(text, "Size", f"size|{INCHES}")
    if size % 1 or not 0 <= size <= LARGEST_SIZE:
        raise Unreadable(f"A Size is a whole number from 0 to {LARGEST_SIZE}, and “{text}” is not.")
    return int(size)


def value_of(text: str) -> Decimal:
    value = amount(text)
    if value % LEAST_VALUE or not LEAST_VALUE <= value <= MOST_VALUE:
        raise Unreadable(f"A value goes in quarters from 0.25Ü to {MOST_VALUE}Ü, and “{text}” does not.")
    return value


def amount(text: str, label: str = "Value") -> Decimal:
    return number(text, label, f"(?:{MONEY}|{INCHES})(?: ?{EACH})?|{EACH}")


def amount_or_none(text: str) -> Decimal | None:
    """None if it is left out or cannot be read."""
    try:
        return amount(text) if text else None
    except Unreadable:
        return None


def share_of(total: str, count: str) -> str:
    """One unit's value, from the price of them all."""
    try:
        return figure(round(amount(total) / count_of(count), 6))
    except Unreadable:
        return total


def number(text: str, label: str, marks: str) -> Decimal:
    """Read a figure. `marks` may stand before or after the figure."""
    if text in BLANK:
        return Decimal(1)
    word = WORDS.get(tidied(text))
    return Decimal(word) if word else read_number(text, label, marks)
