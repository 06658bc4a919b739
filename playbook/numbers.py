"""Reading a number as people type it, in a form or an army list."""

import re
import unicodedata
from decimal import Decimal

FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞"


class Unreadable(Exception):
    """Says why, in a sentence for the player."""


def tidied(text: str) -> str:
    """In lower case with plain digits, and with 2½ as 2 1/2."""
    spaced = re.sub(f"([{FRACTIONS}])", r" \1", text[:60].lower().replace("″", '"'))
    return " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").replace("−", "-").split())


def read_number(text: str, label: str, marks: str) -> Decimal:
    """2.5, 2,5, 2½ and 2 1/2 are one number. `marks` is a pattern for what may stand before or after it."""
    # A spreadsheet marks a figure as text with '12 or ="12".
    bare = re.sub(r"""^(?:'(.+)|="(.+)")$""", lambda found: found[1] or found[2], tidied(text))
    bare = re.sub(f"^(?:{marks}) ?(?=[0-9.,])| ?(?:{marks})$", "", bare)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", bare):
        raise Unreadable(f"{label} “{text}” could be a decimal or thousands. Write it as 2.5 or as 1000.")
    plain = r"[-+]?(?:[0-9]{1,20}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})"
    if re.fullmatch(rf"{plain}|[0-9](?:[.,][0-9]{{1,15}})?e[-+]?0?[0-9]", bare):
        return Decimal(bare.replace(",", "."))
    # Not "21/2", which may be two and a half that has lost its space.
    if mixed := re.fullmatch(r"(?:([0-9]{1,9})[ -])?([0-9])/([1-9][0-9]?)", bare):
        return int(mixed[1] or 0) + Decimal(mixed[2]) / int(mixed[3])
    raise Unreadable(f"{label} “{text[:40]}” is not a number.")
