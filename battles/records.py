"""A5: keeps each unit's record as running totals, so that showing one reads no battle.

No entry holds the totals. Each takes out what the battles that it touched counted for before, and puts in what
they count for now. So they follow any undo, even of an entry that is older than they are.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

from battles.models import Battle, Party
from factions.models import Unit
from ledger.books import Books
from ledger.models import Entry
from ledger.rows import Row
from ledger.snapshots import put_back
from playbook.records import SURVIVED, earned, hero_record

Counts = dict[str, Counter[str]]  # by unit's key
AT_ONCE = 900  # ids in one query


def update_records(books: Books, entry: Entry) -> None:
    was = {
        books.row_of(each): each["before"] for each in entry.changes if each["kind"] in ("battle", "party")
    }

    def before(row: Row) -> Row:
        twin = copy(row)
        put_back(twin, was.get(row, {}))
        return twin

    touched = {
        row.battle_id if isinstance(row, Party) else row.pk
        for row, image in was.items()
        if entry.reverses or image.keys() & {"settled", "void"}
    }
    held = books.by_id(Battle, touched)
    battles = [held[pk] for pk in touched if _is_fought(held[pk]) or _is_fought(before(held[pk]))]
    rounds = {battle.round for battle in battles}
    if len(rounds) > 1:
        books.read_ahead(Party, "round", rounds)
    parties = {party for round in rounds for party in books.find(Party, round=round)}
    parties |= {row for row in was if isinstance(row, Party)}
    if battles:
        old, new = _counts(map(before, battles), map(before, parties)), _counts(battles, parties)
        _store(_differences(books, entry, old, new))


def _is_fought(battle: Battle) -> bool:
    return battle.settled and not battle.void


def _counts(battles: Iterable[Battle], parties: Iterable[Party]) -> Counts:
    forces: dict[int, dict[str, Any]] = defaultdict(dict)
    for party in parties:
        if not party.void:
            forces[party.battle_id][party.faction.key] = party.units
    totals: Counts = defaultdict(Counter)
    for battle in filter(_is_fought, battles):
        victor, rescues = getattr(battle.victor, "key", None), (battle.outcome or {}).get("rescues", {})
        for key, counts in earned(forces[battle.pk], victor, rescues).items():
            totals[key].update(counts)
    return totals


def _differences(books: Books, entry: Entry, old: Counts, new: Counts) -> dict[Unit, Counter[str]]:
    now = books.keyed(Unit, old.keys() | new.keys())
    # A rewind can void a unit, and give its key to another.
    voided = [
        each for each in entry.changes if each["kind"] == "unit" and each["before"].get("void") is False
    ]
    then = now | {each["key"]: books.get(Unit, each["id"]) for each in voided}
    moved: dict[Unit, Counter[str]] = defaultdict(Counter)
    for key in old.keys() & then.keys():
        moved[then[key]].subtract(old[key])
    for key in new.keys() & now.keys():
        moved[now[key]].update(new[key])
    return moved


def _store(moved: Mapping[Unit, Counter[str]]) -> None:
    """Save the changes to units' records. Units that end alike share one query."""
    alike: dict[tuple[int, str], list[int]] = defaultdict(list)
    for unit, counts in moved.items():
        if any(counts.values()):
            counts.update(unit.record)
            unit.survived = max(unit.survived + counts[SURVIVED], 0)
            unit.record = hero_record(counts) if unit.hero else {}
            alike[unit.survived, json.dumps(unit.record)].append(unit.pk)
    for (survived, record), ids in alike.items():
        for start in range(0, len(ids), AT_ONCE):
            some = Unit.with_void.filter(pk__in=ids[start : start + AT_ONCE])
            some.update(survived=survived, record=json.loads(record))
