"""A page holds dozens of links, nearly all of which it held last time."""

from functools import lru_cache

from django.urls import get_script_prefix, get_urlconf, reverse


def route(name: str, *parts: object) -> str:
    """What `reverse(name, args=parts)` gives, remembered. It follows from its arguments, so it is never stale."""
    return _reversed(get_urlconf(), get_script_prefix(), name, *map(str, parts))


@lru_cache(maxsize=8192)
def _reversed(urlconf: str | None, prefix: str, name: str, *parts: str) -> str:
    return reverse(name, urlconf, parts)
