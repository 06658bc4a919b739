"""G2: keeps each Faction's victories as a running total, so that ranking by them reads no battle.

As with `battles.records`, no entry holds the total, so it follows the undo of an entry that is older than it is.
"""

from collections import Counter
from copy import copy

from django.db.models import F

from battles.models import Battle
from factions.models import Faction
from ledger.books import Books
from ledger.models import Entry
from ledger.snapshots import put_back
from playbook.records import is_a_victory


def update_victories(books: Books, entry: Entry) -> None:
    moved: Counter[int] = Counter()
    for change in entry.changes:
        if change["kind"] == "battle" and change["before"].keys() & {"victor_id", "outcome", "void"}:
            now = books.get(Battle, change["id"])
            before = copy(now)
            put_back(before, change["before"])
            moved.update(_victors(now))
            moved.subtract(_victors(before))
    for pk, more in moved.items():
        if more:
            Faction.with_void.filter(pk=pk).update(victories=F("victories") + more)


def _victors(battle: Battle) -> list[int]:
    return [battle.victor_id] if battle.victor_id and not battle.void and is_a_victory(battle.outcome) else []
