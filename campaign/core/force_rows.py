"""Picking a force ahead of any battle: like units are one row with a count."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from factions.drawn_rows import DrawnRows, RowFields, army_rows
from factions.models import Faction, Unit
from factions.selectors import army, like_units
from ledger.books import Books
from ledger.views.parsing import parse_number
from playbook.refusal import invalid
from playbook.words import inches

PREFIX = "count."
FORCE_ROWS = RowFields("rows", ["count"])


@dataclass
class ForceRows:
    """What `plans/force.html` draws."""

    rows: list[dict[str, Any]]
    drawn: DrawnRows


def force_rows(books: Books, faction: Faction, picked: Sequence[Unit], posted: QueryDict) -> ForceRows:
    """The counts as typed, or else as picked."""
    rows, chosen, likes = [], set(picked), like_units(army(books, faction))
    drawn = DrawnRows(FORCE_ROWS, army_rows(likes), posted)
    for like in likes:
        unit, name = like.first, PREFIX + like.first.key
        notes = {
            "Hero": unit.hero,
            "damaged": unit.damage,
            "defeated": unit.defeated,
            "a prisoner": unit.held_at_id,
        }
        detail = [f"Size {unit.size}", inches(unit.current_value), *(note for note in notes if notes[note])]
        value = drawn.posted.get(name, len(chosen.intersection(like.units)))
        rows.append({"like": like, "name": name, "value": value, "detail": " · ".join(detail)})
    return ForceRows(rows, drawn)


def force_posted(books: Books, faction: Faction, posted: QueryDict) -> list[str]:
    likes = like_units(army(books, faction))
    drawn = DrawnRows(FORCE_ROWS, army_rows(likes), posted)
    if drawn.lost:
        raise invalid(f"{drawn.why} Check the force, and save again.")
    keys = []
    for like in likes:
        count = parse_number(drawn.posted.get(PREFIX + like.first.key) or "0", "units", like.first.name)
        if count % 1 or not 0 <= count <= like.count:
            raise invalid(f"{like.first.name}: pick a whole number from 0 to {like.count}.", "units")
        keys += like.keys[: int(count)]
    return keys
