"""Background work. What is owed follows from the game's state; a message only says "look"."""

import logging
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from ledger.books import Books
from ledger.broker import enqueue
from ledger.models import Campaign
from playbook.refusal import Refusal

log = logging.getLogger(__name__)

# How long a worker has before the sweeper does its work for it.
GRACE = timedelta(seconds=3)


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


WORK: dict[str, Work] = {}
# What follows from any change at once, such as the next round when all have finished.
SEQUELS: list[Callable[[Books], str | None]] = []
# What else every sweep does. Several sweepers may run one at once.
CHORES: list[Callable[[], None]] = []


def register(work: Work) -> None:
    WORK[work.type] = work


def owed(books: Books) -> Iterator[tuple[Work, Job]]:
    return ((work, job) for work in WORK.values() if (job := work.owed(books)))


def with_follow_ups(books: Books, summary: str) -> str:
    return " ".join(filter(None, [summary, *(sequel(books) for sequel in SEQUELS)]))


def run_pending(books: Books) -> list[str]:
    """Do all owed work inside the present command."""
    sentences = []
    while found := next(owed(books), None):
        sentences.append(with_follow_ups(books, found[1].run()))
    return sentences


def busy() -> Refusal:
    return Refusal("busy", "The last move is still being worked out. Try again in a moment.")


def refuse_while_owed(books: Books, opening: Collection[str] | None = None) -> None:
    """Refuse if any work is owed, or just work that may open one of these phases."""
    if books.campaign.pending:
        for work, _ in owed(books):
            if opening is None or set(work.leads_to) & set(opening):
                raise busy()


def send_after_commit(campaign_id: int, due: list[Work]) -> None:
    def send() -> None:
        for work in due:
            if settings.REDIS_URL:
                enqueue(work.task, campaign_id)
            else:
                work.task(campaign_id)

    transaction.on_commit(send, robust=True)


def catch_up(campaign_id: int) -> None:
    """Do all that a campaign is owed, here and now."""
    while any(work.task(campaign_id) for work in WORK.values()):
        pass


def sweep() -> None:
    """Pick up overdue work, so that a lost message or a dead broker loses nothing."""
    overdue = Campaign.objects.filter(pending_since__lte=timezone.now() - GRACE)
    for campaign_id in overdue.values_list("pk", flat=True):
        try:
            catch_up(campaign_id)
        except Exception:  # one campaign's fault must not starve the others
            log.exception("Owed work failed in campaign %s.", campaign_id)
    for chore in CHORES:
        try:
            chore()
        except Exception:
            log.exception("The chore %s failed.", chore.__name__)
