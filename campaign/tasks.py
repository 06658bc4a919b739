"""A round's background work: opening development."""

from functools import partial

from celery import shared_task

from campaign.core import rounds
from ledger.books import Books
from ledger.gateway import run_owed
from ledger.models import Phase
from ledger.wiring import Job, Work


@shared_task
def open_development(campaign_id: int) -> bool:
    return run_owed(campaign_id, "open-development")


def _development_owed(books: Books) -> Job | None:
    if rounds.development_is_due(books):
        return Job(partial(rounds.open_development, books), books.campaign.revision)
    return None


OPEN_DEVELOPMENT = Work(
    "open-development", _development_owed, open_development, leads_to=[Phase.DEVELOPMENT], rule="V1"
)
