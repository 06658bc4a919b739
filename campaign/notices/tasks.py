"""Who sends the outbox: a worker if there is one, and otherwise a thread beside the sweeper."""

import logging
from datetime import timedelta
from threading import Lock, Thread

from celery import shared_task
from django.conf import settings
from django.db import connections
from django.utils import timezone

from campaign.notices import outbox
from ledger.broker import enqueue

log = logging.getLogger(__name__)

# How long a worker has before the sweeper's process sends for it.
GRACE = timedelta(seconds=10)
sending = Lock()


@shared_task
def send_notices() -> None:
    outbox.send_due()


def start_sending() -> None:
    """Start sending what is due. Run by every sweep. It never waits, even for the broker."""
    if outbox.due().exists() and sending.acquire(blocking=False):
        try:
            Thread(target=_send, name="notices", daemon=True).start()
        except RuntimeError:
            sending.release()
            raise


def _send() -> None:
    try:
        overdue = outbox.due().filter(due_at__lte=timezone.now() - GRACE)
        if not settings.REDIS_URL or overdue.exists() or not enqueue(send_notices):
            outbox.send_due()
    except Exception:
        log.exception("The outbox could not be read.")
    finally:
        sending.release()
        connections.close_all()
