"""Stat cards at playing-card size. Nothing is cut short: what does not fit goes on to further cards."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from math import ceil
from textwrap import wrap
from typing import Any

from factions.models import StatCard
from factions.stat_cards import weapon_line

# Lengths in lines and ems of a card's small type, as card.css and print.css set it.
LINES_ON_THE_FIRST, LINES_ON_THE_NEXT = 13, 20
WIDTH, NAME_WIDTH = 19, 13
COLUMNS = {"name": 6, "use": 1.9, "range": 2.9, "damage": 7}
TALLEST_ROW = 4
LONGEST_STAT = 6
LONGEST_PIECE = 160
GAP = 0.4


@dataclass(frozen=True)
class Face:
    card: StatCard  # a copy that holds this face's share
    number: int
    of: int

    @property
    def continued(self) -> bool:
        return self.number > 1

    @property
    def foot(self) -> str:
        return f"{self.number} of {self.of}" if self.of > 1 else ""


def faces(card: StatCard) -> list[Face]:
    heading = _lines(card.name, NAME_WIDTH) - 1
    shares, room = [_empty(card)], LINES_ON_THE_FIRST - heading - (1 + GAP) * ceil(len(card.marks) / 2)
    for column, piece, height in _pieces(card):
        if height > room:
            shares.append(_empty(card))
            room = LINES_ON_THE_NEXT - heading
        share, held = shares[-1], getattr(shares[-1], column)
        setattr(share, column, f"{held}\n{piece}".strip() if column == "notes" else [*held, piece])
        # A table has its headings, and a list its label.
        room -= height + (0 if held else GAP + (column != "notes"))
    return [Face(share, number, len(shares)) for number, share in enumerate(shares, 1)]


def _empty(card: StatCard) -> StatCard:
    share = copy(card)
    share.weapons, share.equipment, share.specialties, share.notes = [], [], [], ""
    for label, text in card.stats:
        if _width(text) > LONGEST_STAT:
            setattr(share, label.lower(), "*")
    return share


def _pieces(card: StatCard) -> Iterator[tuple[str, Any, float]]:
    """What a card says, in parts that each fit on a face: the column, the part, and its lines."""
    footnotes = [f"* {label}: {text}" for label, text in card.stats if _width(text) > LONGEST_STAT]
    for weapon in card.weapons:
        row = max(_lines(weapon[part], width) for part, width in COLUMNS.items())
        if row > TALLEST_ROW or len(weapon["notes"]) > LONGEST_PIECE:
            footnotes.append(weapon_line(weapon))
        else:
            yield "weapons", weapon, row + GAP + (_lines(weapon["notes"]) + GAP if weapon["notes"] else 0)
    for column in ("equipment", "specialties"):
        for piece in (piece for text in getattr(card, column) for piece in wrap(text, LONGEST_PIECE)):
            # Short ones share a line.
            yield column, piece, min(_lines(piece), 1.5 * (_width(piece) + 1) / WIDTH)
    for text in (*footnotes, *card.notes.splitlines()):
        for piece in wrap(text, LONGEST_PIECE):
            yield "notes", piece, _lines(piece)


def _width(text: str) -> float:
    """A text's estimated width in ems. Generous, since the font is the reader's."""
    return sum(
        1.1 if letter in "MWmw@%" or letter > "\u2e7f" else 0.8 if letter.isupper() else 0.6
        for letter in text
    )


def _lines(text: str, width: float = WIDTH) -> int:
    lines, used = 1, 0.0
    for word in map(_width, text.split()):
        if used and used + word > width:
            lines, used = lines + 1, 0
        more, used = divmod(used + word, width)
        lines, used = lines + int(more), used + 0.35
    return lines
