"""One campaign's rows, opened for one command or one page."""

import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import count
from operator import attrgetter
from typing import Any, cast

from django.db.models import Count

from ledger.access.caller import Caller
from ledger.models import Campaign
from ledger.rows import GameRow, Row
from ledger.snapshots import Change, Imaged, change_since, kind_of, snapshot
from playbook.settings import Settings

# Rows added in a rehearsal are never stored, but must sort after all that are.
_REHEARSAL_IDS = 2**62
# Well under the number of parameters that any database takes in one query.
_CHUNK = 900


class Books:
    """A unit of work. Each row is read once and imaged; `write` stores what has changed since.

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
        self.takes_back: int | None = None
        self.given_for: set[str] = set()  # for each command, its Faction's key or a blank
        self._rows: dict[type[GameRow], dict[int, GameRow]] = defaultdict(dict)
        self._read: set[tuple[type[GameRow], str]] = set()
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
        for held in (self._rows, self._was, self._read):
            held.clear()

    def find(self, model: type[Row], **where: Any) -> list[Row]:
        """Live rows, oldest first. Takes `column=value`, `column__in=values` and `column__isnull=flag`."""
        self._load(model, {} if model.LOAD_ALL else where)
        rows = [row for row in self._held(model).values() if not row.void]
        for lookup, wanted in where.items():
            rows = list(filter(_test(lookup, wanted), rows))
        return sorted(rows, key=attrgetter("id"))

    def adopt(self, rows: Iterable[Row]) -> list[Row]:
        """The books' own copies of rows that another query read, such as one page of many."""
        rows = list(rows)
        self._hold(rows)
        return [self._held(type(row))[row.pk] for row in rows]

    def adopt_all(self, model: type[Row], rows: Iterable[Row]) -> None:
        """Every live row of a kind, as another query read them, so that `find` need not ask again."""
        self._hold(rows)
        self._read.add((model, repr({})))

    def read_ahead(self, model: type[GameRow], column: str, values: Iterable[Any]) -> None:
        """Answer with one query what `find` would ask for each of these values."""
        values = sorted(set(values))
        self._load(model, {f"{column}__in": values})
        self._read.update((model, repr({column: value})) for value in values)

    def tally(self, model: type[GameRow], by: Sequence[str], **equal: Any) -> "Counter[tuple[Any, ...]]":
        """How many live rows with the `equal` values there are for each value of `by`, without reading them."""
        stored = (
            model.objects.filter(campaign_id=self.campaign.pk, **equal).values_list(*by).annotate(Count("pk"))
        )
        counts = Counter({tuple(values): number for *values, number in stored})
        wanted = {"void": False, **equal}.items()
        for row in self._held(model).values():
            if (self.writing or row not in self._new) and wanted <= (was := self._was[row]).items():
                counts[tuple(was[name] for name in by)] -= 1
            if wanted <= row.__dict__.items():
                counts[tuple(getattr(row, name) for name in by)] += 1
        return +counts

    def keyed(self, model: type[Row], keys: Iterable[str]) -> dict[str, Row]:
        """The live rows that have these keys."""
        wanted = set(keys)
        found = {row.key: row for row in self._held(model).values() if row.key in wanted and not row.void}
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
            found = model.with_void.filter(pk__in=chunk)
            self._hold(row for row in found if row.campaign_id == self.campaign.pk)
        return self._held(model)

    def keys_like(self, model: type[GameRow], stem: str) -> set[str]:
        stored = model.objects.filter(campaign_id=self.campaign.pk, key__startswith=stem)
        return {*stored.values_list("key", flat=True), *(row.key for row in self._new if type(row) is model)}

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
        self._hold(rows)
        self._new.update(rows)
        if announce:
            self.created.extend(row.key for row in rows)
        return rows

    def changes(self) -> list[Change]:
        """Every difference between the rows as they were read and as they stand."""
        found = [change_since(self.campaign, self._campaign_was)]
        found += [change_since(row, None if row in self._new else was) for row, was in self._was.items()]
        return [change for change in found if change]

    def row_of(self, change: Change) -> Imaged:
        held = {kind_of(model): rows for model, rows in self._rows.items()}
        return self.campaign if change["kind"] == "campaign" else held[change["kind"]][change["id"]]

    def write(self) -> None:
        """Store the changed game rows. Rows that changed alike share one query."""
        alike: dict[tuple[bool, str, str], tuple[dict[str, Any], list[GameRow]]] = {}
        for row, was in self._was.items():
            if change := change_since(row, was):
                # Voiding goes first, to free any key that a row coming back needs.
                group = (not row.void, change["kind"], json.dumps(change["after"]))
                values = {name: getattr(row, name) for name in change["after"]}
                alike.setdefault(group, (values, []))[1].append(row)
        for _, (values, rows) in sorted(alike.items()):
            for chunk in _chunks([row.pk for row in rows]):
                type(rows[0]).with_void.filter(pk__in=chunk).update(**values)

    def _held(self, model: type[Row]) -> dict[int, Row]:
        return cast("dict[int, Row]", self._rows[model])

    def _load(self, model: type[GameRow], where: Mapping[str, Any]) -> None:
        # Rows that were all read for one of the conditions need no second reading for more of them.
        wider = [(model, repr({name: value})) for name, value in where.items()]
        if self._read.isdisjoint([query := (model, repr(where)), *wider]):
            self._read.add(query)
            self._hold(model.objects.filter(campaign_id=self.campaign.pk, **where))

    def _hold(self, rows: Iterable[GameRow]) -> None:
        for row in rows:
            if self._rows[type(row)].setdefault(row.pk, row) is row:
                row.books = self
                self._was[row] = snapshot(row)


def _test(lookup: str, wanted: Any) -> Callable[[GameRow], bool]:
    name, _, how = lookup.partition("__")
    if how == "in":
        choices = set(wanted)
        return lambda row: getattr(row, name) in choices
    if how == "isnull":
        return lambda row: bool((getattr(row, name) is None) == wanted)
    return lambda row: bool(getattr(row, lookup) == wanted)


def _chunks(values: Sequence[Any]) -> list[Sequence[Any]]:
    return [values[start : start + _CHUNK] for start in range(0, len(values), _CHUNK)]
