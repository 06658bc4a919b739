"""Picking a force ahead of any battle: like units are one row with a count."""

from collections.abc import Sequence
from typing import Any

from django.http import QueryDict

from factions.models import Faction, Unit
from factions.selectors import army, like_units
from ledger.books import Books
from ledger.views.parsing import parse_number
from playbook.refusal import invalid
from playbook.words import inches

PREFIX = "count."


def force_rows(
    books: Books, faction: Faction, picked: Sequence[Unit], posted: QueryDict
) -> list[dict[str, Any]]:
    """What `plans/force.html` draws: the counts as typed, or else as picked."""
    rows, chosen = [], set(picked)
    for like in like_units(army(books, faction)):
        unit, name = like.first, PREFIX + like.first.key
        notes = {
            "Hero": unit.hero,
            "damaged": unit.damage,
            "defeated": unit.defeated,
            "a prisoner": unit.held_at_id,
        }
        detail = [f"Size {unit.size}", inches(unit.current_value), *(note for note in notes if notes[note])]
        value = posted.get(name, len(chosen.intersection(like.units)))
        rows.append({"like": like, "name": name, "value": value, "detail": " · ".join(detail)})
    return rows


def force_posted(books: Books, faction: Faction, posted: QueryDict) -> list[str]:
    rows = {PREFIX + like.first.key: like for like in like_units(army(books, faction))}
    if any(name.startswith(PREFIX) and name not in rows and posted[name] not in ("", "0") for name in posted):
        raise invalid("The Army has changed since this page was drawn. Check the force, and save again.")
    keys = []
    for name, like in rows.items():
        count = parse_number(posted.get(name) or "0", "units", like.first.name)
        if count % 1 or not 0 <= count <= like.count:
            raise invalid(f"{like.first.name}: pick a whole number from 0 to {like.count}.", "units")
        keys += like.keys[: int(count)]
    return keys
