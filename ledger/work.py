"""Background work. What is owed follows from the game's state; a message only says "look"."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from ledger.books import Books
from ledger.broker import enqueue
from ledger.models import Campaign
from ledger.wiring import Job, Work, wiring
from playbook.refusal import Refusal

log = logging.getLogger(__name__)

# How long a worker has before the sweeper does its work for it.
GRACE = timedelta(seconds=3)


def owed(books: Books) -> Iterator[tuple[Work, Job]]:
    return ((work, job) for work in wiring.work.values() if (job := work.owed(books)))


def with_follow_ups(books: Books, summary: str) -> str:
    return " ".join(filter(None, [summary, *(step(books) for step in wiring.follow_ups)]))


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
    while any(work.task(campaign_id) for work in wiring.work.values()):
        pass


def sweep() -> None:
    """Pick up overdue work, so that a lost message or a dead broker loses nothing."""
    overdue = Campaign.objects.filter(pending_since__lte=timezone.now() - GRACE)
    sweep_each(overdue.values_list("pk", flat=True), catch_up, "Owed work failed in campaign %s.")
    for step in wiring.on_sweep:
        try:
            step()
        except Exception:
            log.exception("The sweep's step %s failed.", step.__name__)


def sweep_each(ids: Iterable[int], step: Callable[[int], object], failure: str) -> None:
    """Do a step once for each id. A fault is logged, so that one campaign or duel cannot starve the others."""
    for id in sorted(set(ids)):
        try:
            step(id)
        except Exception:
            log.exception(failure, id)
