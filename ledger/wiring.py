"""The hooks that the apps above the ledger may add. Each app's `ready()` adds its own, in running order."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict
from django.urls import ResolverMatch

from ledger.books import Books
from ledger.models import Campaign, Entry

# A title, and under it each thing's name with what happens to it.
Differences = Iterable[tuple[str, list[tuple[str, str]]]]


@dataclass(frozen=True)
class Job:
    """One piece of owed work."""

    run: Callable[[], str]  # does it, and returns the entry's sentence
    cause: int  # the revision that it follows from


@dataclass(frozen=True)
class Work:
    type: str
    owed: Callable[[Books], Job | None]
    task: Any  # the Celery task that looks for it, given a campaign's id
    leads_to: Collection[str] = ()  # the campaign phases that may open once it is done
    rule: str = ""  # what a statement cites when this moves a figure


@dataclass
class Wiring:
    # Background work, by its entries' type.
    work: dict[str, Work] = field(default_factory=dict)
    # What follows from any change at once, such as the next round when all have finished.
    follow_ups: list[Callable[[Books], str | None]] = field(default_factory=list)
    # Given the locked books after a form's command, its type and the form, each may still refuse it.
    form_checks: list[Callable[[Books, str, QueryDict], None]] = field(default_factory=list)
    # Each may refuse a batch, given its commands as they were sent, before any is done.
    batch_checks: list[Callable[[Books, list[Any]], None]] = field(default_factory=list)
    # Each may refuse a player's undo of their own last command, given its entry.
    undo_checks: list[Callable[[Books, Entry], None]] = field(default_factory=list)
    # Told of every entry, inside its transaction. They must read the campaign from `books`: its row is stored
    # after them, with any column that they assign. A change made inside a JSON column is not noticed.
    on_entry: list[Callable[[Books, Entry], None]] = field(default_factory=list)
    # Told, under the lock, that this user's seats or rights have changed.
    on_seating: list[Callable[[Books, User], None]] = field(default_factory=list)
    # What every sweep does besides overdue work. Several sweepers may run one at once.
    on_sweep: list[Callable[[], None]] = field(default_factory=list)
    # Given rehearsed books, each describes their changes for the undo preview.
    describe_changes: list[Callable[[Books], Differences]] = field(default_factory=list)
    # Given a rule's number, each answers with the address of its page, or with nothing.
    rule_pages: list[Callable[[str], str | None]] = field(default_factory=list)
    # Each says whether a route outside a guest's campaign is still about that campaign.
    open_to_guests: list[Callable[[ResolverMatch, Campaign], bool]] = field(default_factory=list)
    # Each says whether a guest's request is about a game's link, or a game that they joined by one.
    open_by_link: list[Callable[[HttpRequest], bool]] = field(default_factory=list)

    def add_work(self, work: Work) -> None:
        self.work[work.type] = work


wiring = Wiring()
