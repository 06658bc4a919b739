"""In-memory indexes of the rows that the books hold, so that a look-up costs what it finds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from django.db.models import Count, QuerySet

from ledger.queries import built_once
from ledger.rows import GameRow

Values = tuple[Any, ...]


class RowIndex:
    """Live rows of one kind, grouped by their values for some of the lookups that `Books.find` takes."""

    def __init__(self, lookups: Sequence[str], rows: Mapping[int, GameRow]) -> None:
        self._columns = [(lookup.partition("__")[0], lookup.endswith("__isnull")) for lookup in lookups]
        self._groups: dict[Values, dict[int, GameRow]] = defaultdict(dict)
        self._filed_under: dict[int, Values] = {}
        # Rows that are new or changed since the last look-up, by id.
        self.unfiled = dict(rows)

    def matching(self, where: Mapping[str, Any]) -> list[GameRow]:
        groups = self.groups()
        choices = (set(wanted) if lookup.endswith("__in") else [wanted] for lookup, wanted in where.items())
        return [row for values in product(*choices) if values in groups for row in groups[values].values()]

    def groups(self) -> Mapping[Values, Mapping[int, GameRow]]:
        for pk, row in self.unfiled.items():
            if pk in self._filed_under:
                del self._groups[self._filed_under.pop(pk)][pk]
            if not row.void:
                held = row.__dict__
                values = tuple([held[name] is None if null else held[name] for name, null in self._columns])
                self._groups[values][pk] = row
                self._filed_under[pk] = values
        self.unfiled.clear()
        return self._groups


@built_once
def _counted(model: type[GameRow], campaign_id: int, *by: str, **equal: Any) -> QuerySet[Any, Any]:
    return model.objects.filter(campaign_id=campaign_id, **equal).values_list(*by).annotate(Count("pk"))


class StoredCounts:
    """How many stored rows the books do not hold, for each value of `by`, among those with `equal` values."""

    def __init__(
        self, model: type[GameRow], campaign_id: int, by: Sequence[str], equal: Mapping[str, Any]
    ) -> None:
        self._by, self._wanted = by, {"void": False, **equal}.items()
        counted = _counted(model, campaign_id, *by, **equal)
        self.counts = Counter({tuple(values): number for *values, number in counted})

    def leave_out(self, stored: Mapping[str, Any]) -> None:
        """Given the snapshot of a row that is now held."""
        if self._wanted <= stored.items():
            self.counts[tuple(stored[name] for name in self._by)] -= 1
