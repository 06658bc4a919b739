"""One campaign's rows, opened for one command or one page."""

import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import count
from operator import attrgetter
from typing import Any, cast

from ledger.access.caller import Caller
from ledger.indexes import RowIndex, StoredCounts
from ledger.models import Campaign
from ledger.queries import rows_where, update_rows
from ledger.rows import GameRow, Row
from ledger.snapshots import Change, TrackedRow, change_since, kind_of, snapshot
from playbook.settings import Settings

# Rows added in a rehearsal are never stored, but must sort after all that are.
_REHEARSAL_IDS = 2**62
# Well under the number of parameters that any database takes in one query.
_CHUNK = 900


class Books:
    """A unit of work. Each row is read once, with a snapshot; `write` stores what has changed since.

    Reads see changes that are not yet written, so a command can be rehearsed without touching the database.
    """

    def __init__(self, campaign: Campaign, caller: Caller | None = None, *, writing: bool = False) -> None:
        self.campaign = campaign
        self.caller = caller or Caller.nobody()
        self.writing = writing
        self.opening_round = campaign.round
        # What the entry will say besides the changes.
        self.created: list[str] = []
        self.dice: dict[str, Any] = {}
        self.restores: int | None = None
        # A batch's steps that the chronicle tells: each one's round, type and sentence.
        self.chronicled: list[tuple[int, str, str]] = []
        self.takes_back: int | None = None
        self.given_for: set[str] = set()  # for each command, its Faction's key or a blank
        self._rows: dict[type[GameRow], dict[int, GameRow]] = defaultdict(dict)
        self._read: set[tuple[type[GameRow], str]] = set()
        # These four spare each step of a batch a look at all that the steps before it made.
        self._indexes: dict[type[GameRow], dict[tuple[str, ...], RowIndex]] = defaultdict(dict)
        self._counts: dict[type[GameRow], dict[str, StoredCounts]] = defaultdict(dict)
        self._keys: dict[type[GameRow], set[str]] = {}
        self.last_numbers: dict[tuple[type[GameRow], str], int] = {}  # given out, for each stem of a key
        self.stand_in_keys: Iterator[str] | None = None  # see `ledger.sketch.Draft`
        self._campaign_was = snapshot(campaign)
        self._was: dict[GameRow, dict[str, Any]] = {}
        self._new: set[GameRow] = set()
        self._rehearsal_ids = count(_REHEARSAL_IDS)
        self._settings: tuple[object, Settings] | None = None

    @property
    def settings(self) -> Settings:
        if self._settings is None or self._settings[0] is not self.campaign.settings:
            self._settings = (self.campaign.settings, Settings.read(self.campaign.settings))
        return self._settings[1]

    def trial(self) -> "Books":
        """Fresh books on the stored campaign, for changes that will never be written."""
        return Books(copy(self.campaign), self.caller)

    def roll(self, name: str, die: int) -> int:
        """Roll a die for the players. The entry keeps its face."""
        self.dice[name] = face = secrets.randbelow(die) + 1
        return face

    def forget(self) -> None:
        """Let go of rows that were only read. They point back here, so they would wait for the cycle collector."""
        for held in (self._rows, self._was, self._read, self._indexes, self._counts):
            held.clear()

    def find(self, model: type[Row], **where: Any) -> list[Row]:
        """Live rows, oldest first. Takes `column=value`, `column__in=values` and `column__isnull=flag`."""
        self._load(model, {} if model.LOAD_ALL else where)
        return sorted(self._matching(model, where), key=attrgetter("id"))

    def pointing_at(self, row: GameRow, model: type[Row], column: str, **wider: Any) -> list[Row]:
        """Live rows whose `column` is this row. They are read with all that match `wider`, unless it is new."""
        if row not in self._new:
            self._load(model, wider)
        return sorted(self._matching(model, {column: row.pk}), key=attrgetter("id"))

    def adopt(self, rows: Iterable[Row]) -> list[Row]:
        """The books' own copies of rows that another query read, such as one page of many."""
        rows = list(rows)
        self._hold(rows)
        return [self._held(type(row))[row.pk] for row in rows]

    def adopt_all(self, model: type[Row], rows: Iterable[Row], **where: Any) -> None:
        """Rows that another query read. They include all that `find` would with `where`, so it need not ask."""
        self._hold(rows)
        self._read.add((model, repr(where)))

    def link(self, rows: Iterable[Row]) -> list[Row]:
        """Rows that are only shown, and so may be read in part. The books follow their links, but hold none."""
        rows = list(rows)
        for row in rows:
            row.books = self
        return rows

    def read_ahead(self, model: type[GameRow], column: str, values: Iterable[Any]) -> None:
        """Answer with one query what `find` would ask for each of these values."""
        values = sorted(set(values))
        self._load(model, {f"{column}__in": values})
        self._read.update((model, repr({column: value})) for value in values)

    def tally(self, model: type[GameRow], by: Sequence[str], **equal: Any) -> "Counter[tuple[Any, ...]]":
        """How many live rows with the `equal` values there are for each value of `by`, without reading them."""
        tallies, query = self._counts[model], repr((by, equal))
        if query not in tallies:
            tallies[query] = StoredCounts(model, self.campaign.pk, by, equal)
            for row in self._held(model).values():
                if self.writing or row not in self._new:
                    tallies[query].leave_out(self._was[row])
        counts = tallies[query].counts.copy()
        for values, rows in self._index(model, (*by, *equal)).groups().items():
            if values[len(by) :] == tuple(equal.values()):
                counts[values[: len(by)]] += len(rows)
        return +counts

    def keyed(self, model: type[Row], keys: Iterable[str]) -> dict[str, Row]:
        """The live rows that have these keys."""
        wanted = set(keys)
        found = {row.key: row for row in self._matching(model, {"key__in": wanted})}
        for chunk in _chunks(sorted(wanted - found.keys())):
            found.update((row.key, row) for row in self.find(model, key__in=chunk))
        return found

    def get(self, model: type[Row], pk: int) -> Row:
        held = self._held(model)
        if model.LOAD_ALL and pk not in held:
            self._load(model, {})
        return held.get(pk) or self.by_id(model, [pk])[pk]

    def by_id(self, model: type[Row], ids: Iterable[int]) -> Mapping[int, Row]:
        """Rows by id, void ones too."""
        for chunk in _chunks([pk for pk in ids if pk not in self._held(model)]):
            # Told the campaign too, SQLite would pass all of its rows to find these few.
            found = rows_where(model, {"id__in": chunk})
            self._hold(row for row in found if row.campaign_id == self.campaign.pk)
        return self._held(model)

    def taken_keys(self, model: type[GameRow]) -> set[str]:
        """Every key of a kind. It is read once, and then grows with the rows that are added."""
        if model not in self._keys:
            stored = model.objects.filter(campaign_id=self.campaign.pk).values_list("key", flat=True)
            self._keys[model] = {*stored, *(row.key for row in self._new if type(row) is model)}
        return self._keys[model]

    def add(self, row: Row) -> Row:
        return self.add_all([row])[0]

    def add_all(self, rows: list[Row], *, announce: bool = True) -> list[Row]:
        """Add new rows of one kind. `announce` puts their keys in the command's answer."""
        for row in rows:
            row.campaign = self.campaign
            if not self.writing:
                row.pk = next(self._rehearsal_ids)
        if rows and self.writing:
            type(rows[0]).with_void.bulk_create(rows)
        self._new.update(rows)
        self._hold(rows)
        if rows and type(rows[0]) in self._keys:
            self._keys[type(rows[0])].update(row.key for row in rows)
        if announce:
            self.created.extend(row.key for row in rows)
        return rows

    def refile(self, row: GameRow) -> None:
        """Have the indexes look again at a row that may have changed."""
        if (indexes := self._indexes.get(type(row))) and self._rows[type(row)].get(row.pk) is row:
            for index in indexes.values():
                index.unfiled[row.pk] = row

    def changes(self) -> list[Change]:
        """Every difference between the rows as they were read and as they stand."""
        found = [change_since(self.campaign, self._campaign_was)]
        found += [change_since(row, None if row in self._new else was) for row, was in self._was.items()]
        return [change for change in found if change]

    def row_of(self, change: Change) -> TrackedRow:
        held = {kind_of(model): rows for model, rows in self._rows.items()}
        return self.campaign if change["kind"] == "campaign" else held[change["kind"]][change["id"]]

    def write(self, changes: Iterable[Change]) -> None:
        """Store the game rows that `changes` found. Rows that changed alike share one query."""
        alike: dict[tuple[bool, str, str], tuple[dict[str, Any], list[GameRow]]] = {}
        for row in map(self.row_of, changes):
            # A new row is stored already, as it was added.
            if isinstance(row, GameRow) and (change := change_since(row, self._was[row])):
                # Voiding goes first, to free any key that a row coming back needs.
                group = (not row.void, change["kind"], json.dumps(change["after"]))
                values = {name: getattr(row, name) for name in change["after"]}
                alike.setdefault(group, (values, []))[1].append(row)
        for _, (values, rows) in sorted(alike.items()):
            for chunk in _chunks([row.pk for row in rows]):
                update_rows(type(rows[0]), chunk, values)

    def _held(self, model: type[Row]) -> dict[int, Row]:
        return cast("dict[int, Row]", self._rows[model])

    def _index(self, model: type[GameRow], lookups: tuple[str, ...]) -> RowIndex:
        if lookups not in self._indexes[model]:
            self._indexes[model][lookups] = RowIndex(lookups, self._rows[model])
        return self._indexes[model][lookups]

    def _matching(self, model: type[Row], where: Mapping[str, Any]) -> list[Row]:
        return cast("list[Row]", self._index(model, tuple(where)).matching(where))

    def _load(self, model: type[GameRow], where: Mapping[str, Any]) -> None:
        # Rows that were all read for one of the conditions need no second reading for more of them.
        wider = [(model, repr({name: value})) for name, value in where.items()]
        if self._read.isdisjoint([query := (model, repr(where)), *wider]):
            self._read.add(query)
            self._hold(rows_where(model, {"void": False, "campaign_id": self.campaign.pk, **where}))

    def _hold(self, rows: Iterable[GameRow]) -> None:
        for row in rows:
            if row.pk not in (held := self._rows[type(row)]):
                held[row.pk] = row
                row.books = self  # like any change, this has it filed
                self._was[row] = was = snapshot(row)
                for counts in self._counts[type(row)].values():
                    if row not in self._new:
                        counts.leave_out(was)


def _chunks(values: Sequence[Any]) -> list[Sequence[Any]]:
    return [values[start : start + _CHUNK] for start in range(0, len(values), _CHUNK)]
