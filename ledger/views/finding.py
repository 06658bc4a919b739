"""A search box and pages, for a list in memory that could be too long to draw whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from playbook.names import likeness

Thing = TypeVar("Thing")
LONGEST_SEARCH = 80


@dataclass(frozen=True)
class Found(Generic[Thing]):
    """What `parts/find.html` and `parts/more.html` draw."""

    page: Page[Thing]
    search: str
    total: int  # before the search

    @property
    def narrowed(self) -> bool:
        return self.page.paginator.count < self.total


def find(
    request: HttpRequest,
    things: Sequence[Thing],
    words_of: Callable[[Thing], str],
    size: int,
    keep: Callable[[Thing], bool] = lambda thing: True,
) -> Found[Thing]:
    """The page that `?page=` asks for, of the things that have every word of `?q=`."""
    search = request.GET.get("q", "").replace("\0", " ")[:LONGEST_SEARCH].strip()
    found = list(filter(keep, things))
    if words := likeness(search).split():
        texts = (likeness(words_of(thing)) for thing in found)
        found = [thing for thing, text in zip(found, texts, strict=True) if all(w in text for w in words)]
    return Found(Paginator(found, size).get_page(request.GET.get("page")), search, len(things))
