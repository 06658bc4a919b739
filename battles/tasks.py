"""A battle's background work: the Bennies, and settling its result."""

from functools import partial

from celery import shared_task

from battles.selectors import open_battles
from battles.settlement import settle
from battles.underdogs import find_underdogs
from ledger.books import Books
from ledger.gateway import run_owed
from ledger.models import Phase
from ledger.wiring import Job, Work


@shared_task
def compute_bennies(campaign_id: int) -> bool:
    return run_owed(campaign_id, "compute-bennies")


@shared_task
def settle_result(campaign_id: int) -> bool:
    return run_owed(campaign_id, "settle-result")


def _bennies_owed(books: Books) -> Job | None:
    due = (battle for battle in open_battles(books) if battle.owes_bennies)
    return next((Job(partial(find_underdogs, books, battle), battle.moved_at) for battle in due), None)


def _settling_owed(books: Books) -> Job | None:
    due = sorted(
        (battle for battle in open_battles(books) if battle.owes_settling), key=lambda each: each.moved_at
    )
    return Job(partial(settle, books, due[0]), due[0].moved_at) if due else None


COMPUTE_BENNIES = Work("compute-bennies", _bennies_owed, compute_bennies)
SETTLE_RESULT = Work("settle-result", _settling_owed, settle_result, leads_to=[Phase.DEVELOPMENT], rule="P5")
