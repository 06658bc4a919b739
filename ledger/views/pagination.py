"""Pages of a long list, newest first. `?from=N` starts one at number N, so none counts or skips rows."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from playbook.refusal import Refusal

PAGE = 50
Listed = TypeVar("Listed", bound=Model)


def paginate(
    request: HttpRequest, rows: QuerySet[Listed], by: str, keep: Callable[[int], bool] | None = None
) -> tuple[list[Listed], dict[str, str]]:
    """One page, and the pager's links. `by` is a number that no two rows share; `keep` is asked about it."""
    asked = request.GET.get("from", "999999999")
    if not re.fullmatch("[0-9]{1,9}", asked):
        raise Refusal("not-found", "This list has no such page.")

    def first(ordered: QuerySet[Any]) -> list[Listed]:
        if keep is None:
            return list(ordered[: PAGE + 1])
        kept = (row for row in ordered.iterator(PAGE * 2) if keep(getattr(row, by)))
        return list(islice(kept, PAGE + 1))

    def link(row: Listed | None) -> str:
        query = request.GET.copy()
        query.setlist("from", [str(getattr(row, by))] if row else [])
        return f"?{text}" if (text := query.urlencode()) else request.path

    start = max(int(asked), 1)
    below = first(rows.filter(**{f"{by}__lte": start}).order_by(f"-{by}"))
    above = first(rows.filter(**{f"{by}__gt": start}).order_by(by)) if "from" in request.GET else []
    return below[:PAGE], {
        "newer": link(above[PAGE - 1] if above[PAGE:] else None) if above else "",
        "older": link(below[PAGE]) if below[PAGE:] else "",
    }
