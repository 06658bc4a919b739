"""Reusable querysets, for the queries that nearly every request makes."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.db.models import QuerySet

Build = TypeVar("Build", bound=Callable[..., QuerySet[Any, Any]])
MOST_KEPT = 512  # for each function


def built_once(build: Build) -> Build:
    """Decorates a function whose queryset follows from its hashable arguments alone.

    Building a queryset takes longer than running it. So it is kept unevaluated, as a generic view keeps its
    `queryset`, and each caller gets a copy. No row is kept: every copy asks the database.
    """
    kept = lru_cache(MOST_KEPT)(build)

    @wraps(build)
    def fresh(*args: Any, **kwargs: Any) -> QuerySet[Any, Any]:
        return kept(*args, **kwargs).all()

    return cast(Build, fresh)
