"""Counts, Sizes and values, as people write them. One that is left out is 1."""

import re
import unicodedata
from decimal import Decimal

MOST_ALIKE = 500
LARGEST_SIZE = 100
LEAST_VALUE, MOST_VALUE = Decimal("0.25"), 1000

FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞"
# A figure inside a sentence.
NUMBER = rf"(?:(?:\d+[ -])?\d+[/⁄]\d+|\d* ?[{FRACTIONS}]|\d+(?:[.,]\d+)*|[.]\d+)"
INCHES = r"""(?:["″”“]|''|’’|inch(?:es)?\b|in\b\.?)"""
MONEY = r"(?:unit[ -]?inch(?:es)?|ü|ue|u|points?|pts?|cp)"
EACH = r"(?:each|ea\b\.?|apiece|per (?:unit|model|minifig))"
_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
WORDS = {word: number for number, word in enumerate(f"{_ONES} seventeen eighteen nineteen twenty".split(), 1)}
WORDS |= {"a dozen": 12, "dozen": 12, "thirty": 30, "forty": 40, "fifty": 50}


class Unreadable(Exception):
    """Says why, in a sentence for the player."""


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
    spaced = re.sub(f"([{FRACTIONS}])", r" \1", text[:60].lower().replace("″", '"'))
    bare = " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").replace("−", "-").split())
    # A spreadsheet marks a figure as text with '12 or ="12".
    bare = re.sub(r"""^(?:'(.+)|="(.+)")$""", lambda found: found[1] or found[2], bare)
    if bare in WORDS:
        return Decimal(WORDS[bare])
    bare = re.sub(f"^(?:{marks}) ?(?=[0-9.,])| ?(?:{marks})$", "", bare)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", bare):
        raise Unreadable(f"{label} “{text}” could be a decimal or thousands. Write it as 2.5 or as 1000.")
    if re.fullmatch(r"[-+]?(?:[0-9]{1,9}(?:[.,][0-9]{0,15})?|[.,][0-9]{1,15})", bare):
        return Decimal(bare.replace(",", "."))
    if re.fullmatch(r"[0-9](?:[.,][0-9]{1,15})?e[-+]?0?[0-9]", bare):
        return Decimal(bare.replace(",", "."))
    # Not "21/2", which may be two and a half that has lost its space.
    if mixed := re.fullmatch(r"(?:([0-9]{1,9})[ -])?([0-9])/([1-9][0-9]?)", bare):
        return int(mixed[1] or 0) + Decimal(mixed[2]) / int(mixed[3])
    raise Unreadable(f"{label} “{text[:40]}” is not a number.")
