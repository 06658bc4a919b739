"""A page holds dozens of links, nearly all of which it held last time."""

from collections.abc import Callable
from functools import lru_cache, partial

from django.urls import get_script_prefix, get_urlconf, reverse


def route(name: str, *parts: object) -> str:
    """What `reverse(name, args=parts)` gives, remembered. It follows from its arguments, so it is never stale."""
    return router()(name, *map(str, parts))


def router() -> Callable[..., str]:
    """`route` for the rest of this request, with parts as text. Finding the request's prefix is the slow step."""
    return partial(_reversed, get_urlconf(), get_script_prefix())


@lru_cache(maxsize=8192)
def _reversed(urlconf: str | None, prefix: str, name: str, *parts: str) -> str:
    return reverse(name, urlconf, parts)
