from celery import shared_task

from ledger import work


@shared_task
def sweep() -> None:
    work.sweep()
