"""In-memory copies of a campaign, for what-if previews."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy, deepcopy
from itertools import count
from typing import Any

from ledger.access.caller import Caller
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.rows import GameRow, Row


class Sketch(Books):
    """Books that are never stored, and in which no owed work or secret plan follows a command.

    Each row is copied from other books when it is first wanted, so that all their sketches share one reading.
    """

    def __init__(self, source: Books, caller: Caller | None = None) -> None:
        super().__init__(copy(source.campaign), caller or Caller.stand_in("What if"))
        self._source = source
        self._rehearsal_ids = source._rehearsal_ids
        self.stand_in_keys = source.stand_in_keys

    def do(self, type: str, **fields: Any) -> str:
        """Give a command. Unless the sketch was given a caller, it has a GM's powers."""
        return COMMANDS[type].give(self, fields)

    def keyed(self, model: type[Row], keys: Iterable[str]) -> dict[str, Row]:
        wanted = set(keys)
        own = {row.key for row in self._held(model).values()}
        self._borrow(self._source.keyed(model, wanted - own).values())
        return {row.key: row for row in self._held(model).values() if row.key in wanted and not row.void}

    def get(self, model: type[Row], pk: int) -> Row:
        if pk not in self._held(model):
            self._borrow([self._source.get(model, pk)])
        return self._held(model)[pk]

    def _load(self, model: type[GameRow], where: Mapping[str, Any]) -> None:
        if (query := (model, repr(where))) not in self._read:
            self._read.add(query)
            self._borrow(self._source.find(model, **where))

    def _borrow(self, rows: Iterable[GameRow]) -> None:
        self._hold([_twin(row) for row in rows if row.pk not in self._rows[type(row)]])


class Draft(Sketch):
    """A sketch for pricing, in which adding a row costs no query.

    New rows get stand-in keys, which have a dot and so are no stored row's. They are left out of `tally`.
    """

    def __init__(self, source: Books) -> None:
        super().__init__(source, source.caller)
        self.name_new_rows("new")

    def name_new_rows(self, stem: str) -> None:
        self.stand_in_keys = (f"{stem}.{number}" for number in count(1))

    def tally(self, model: type[GameRow], by: Sequence[str], **equal: Any) -> "Counter[tuple[Any, ...]]":
        return self._source.tally(model, by, **equal)


def _twin(row: GameRow) -> GameRow:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    values |= {name: deepcopy(each) for name, each in values.items() if isinstance(each, dict | list)}
    return type(row)(**values)
