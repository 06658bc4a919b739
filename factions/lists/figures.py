"""Counts, Sizes and values, as people write them. One that is left out is 1."""

from decimal import Decimal

from playbook.numbers import FRACTIONS, Unreadable, read_number, tidied

MOST_ALIKE = 500
LARGEST_SIZE = 100
LEAST_VALUE, MOST_VALUE = Decimal("0.25"), 1000

# A figure inside a sentence.
NUMBER = rf"(?:(?:\d+[ -])?\d+[/⁄]\d+|\d* ?[{FRACTIONS}]|\d+(?:[.,]\d+)*|[.]\d+)"
INCHES = r"""(?:["″”“]|''|’’|inch(?:es)?\b|in\b\.?)"""
MONEY = r"(?:unit[ -]?inch(?:es)?|ü|ue|u|points?|pts?|cp)"
EACH = r"(?:each|ea\b\.?|apiece|per (?:unit|model|minifig))"
_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
WORDS = {word: number for number, word in enumerate(f"{_ONES} seventeen eighteen nineteen twenty".split(), 1)}
WORDS |= {"a dozen": 12, "dozen": 12, "thirty": 30, "forty": 40, "fifty": 50}


def count_of(text: str) -> int:
    count = number(text, "Count", r"[x×*]|pcs?\.?|units?|models?|minifigs?")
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


def number(text: str, label: str, marks: str) -> Decimal:
    """`marks` may stand before or after the figure."""
    if text in ("", "-", "–", "—"):
        return Decimal(1)
    word = WORDS.get(tidied(text))
    return Decimal(word) if word else read_number(text, label, marks)
