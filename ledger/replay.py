"""Gives stored entries' commands again in memory, to see whether each still comes out the same."""

import json
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from copy import copy, deepcopy
from typing import Any, cast

from ledger import work
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.commands import COMMANDS, own_fields
from ledger.models import Entry
from ledger.rows import GameRow, Row
from ledger.snapshots import Change, TrackedRow, change_since, is_creation, kind_of, snapshot
from ledger.wiring import wiring

Path = tuple[Any, ...]


class Diverged(Exception):
    """The entry would not have done what it did."""


class Replay(Books):
    """Books that are never stored. A command given again gets the dice, rows and keys that it had."""

    def __init__(self, source: Books) -> None:
        super().__init__(copy(source.campaign), Caller.stand_in("Replay"))
        self._made: dict[str, deque[Change]] = {}
        self._before: dict[TrackedRow, dict[str, Any] | None] = {}

    def again(self, entry: Entry) -> None:
        """Raises the command's `Refusal`, or `Diverged` if it changes anything else than the entry did."""
        self.campaign.revision, self.dice, self.given_for = entry.revision - 1, entry.dice, set()
        self._made = defaultdict(deque)
        for change in sorted(filter(is_creation, entry.changes), key=lambda each: each["id"]):
            self._made[change["kind"]].append(change)
        self._before = self._before or {row: snapshot(row) for row in self._everything()}
        work.with_follow_ups(self, self._perform(entry))
        sums = {name for type, _ in entry.steps if type in COMMANDS for name in COMMANDS[type].adds_to}
        if _effects(self._changed(entry), entry.changes, sums) != _effects(
            entry.changes, entry.changes, sums
        ):
            raise Diverged
        # With a GM's powers, nothing else would notice a player renaming what was never given to them.
        if entry.given_for and self.given_for != {entry.given_for}:
            raise Diverged

    def roll(self, name: str, die: int) -> int:
        if name not in self.dice:
            raise Diverged
        return int(self.dice[name])

    def add_all(self, rows: list[Row], *, announce: bool = True) -> list[Row]:
        """Add the rows of a replayed command.

        Each takes the place of the row that was made the first time, which is void in these books.
        """
        for row in rows:
            if not (made := self._made[kind_of(type(row))]):
                raise Diverged
            first = made.popleft()
            row.campaign, row.pk, row.key, row.books = self.campaign, first["id"], first["key"], self
            self._held(type(row))[row.pk] = row
            self._was[row] = self._was.pop(row)  # equal rows are one key, and the new one must be it
            self._before[row] = None
            self.refile(row)
        return rows

    def _perform(self, entry: Entry) -> str:
        if entry.type in COMMANDS:
            command, given = COMMANDS[entry.type], entry.inputs
            if entry.type == "batch":
                given = {"commands": [{"type": type, **own_fields(step)} for type, step in entry.steps]}
            return command.give(self, given)
        if entry.type in wiring.work and (job := wiring.work[entry.type].owed(self)):
            return job.run()
        raise Diverged

    def _everything(self) -> Iterator[TrackedRow]:
        yield self.campaign
        yield from (row for rows in self._rows.values() for row in rows.values())

    def _changed(self, entry: Entry) -> list[Change]:
        """What the entry's command has just changed. A row that it was the first to read was as it is stored."""
        stored = {(each["kind"], each["id"]): each["after"] for each in entry.changes}
        found: list[Change] = []
        for row in self._everything():
            was = self._before[row] if row in self._before else self._was[cast(GameRow, row)]
            if was and was.get("void"):
                continue  # out of any command's reach
            if isinstance(row, GameRow) and row.TOLD:
                _retell(row, was or {}, stored.get((kind_of(type(row)), row.pk), {}))
            if change := change_since(row, was):
                found.append(change)
                self._before[row] = snapshot(row)
        return found


def _retell(row: GameRow, was: dict[str, Any], stored: dict[str, Any]) -> None:
    """Give a row's `TOLD` columns, which are JSON, what the entry left in them."""
    for name in row.TOLD:
        setattr(row, name, deepcopy(stored[name]) if name in stored else json.loads(was.get(name, "null")))


def _effects(changes: Iterable[Change], stored: Iterable[Change], sums: Collection[str]) -> dict[Path, Any]:
    """Each value that moved, however deep in a JSON column: two Factions track into one list of units.

    Of the columns in `sums`, only how far they moved.
    """
    # An entry from before a column was added says nothing of it.
    known = {(each["kind"], each["id"]): each["after"] for each in stored if is_creation(each)}
    effects: dict[Path, Any] = {}
    for change in changes:
        row = (change["kind"], change["id"])
        written = {name: value for name, value in change["after"].items() if name in known.get(row, (name,))}
        before, after = dict(_leaves(change["before"], row)), dict(_leaves(written, row))
        for path in before.keys() | after.keys():
            if before.get(path) != after.get(path):
                added = path[len(row)] in sums and path in before and path in after
                effects[path] = after[path] - before[path] if added else (before.get(path), after.get(path))
    return effects


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, list) and all(isinstance(each, dict) and "key" in each for each in value):
        value = {each["key"]: each for each in value}
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _leaves(each, (*path, name))
    else:
        yield path, value
