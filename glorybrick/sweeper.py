"""The thread that does overdue work, so that a dead broker or a stopped worker loses nothing."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from django.db import close_old_connections

from ledger.work import sweep

logger = logging.getLogger(__name__)


def start_sweeper() -> None:
    Thread(target=keep_sweeping, args=(sweep, Event()), name="sweeper", daemon=True).start()


def keep_sweeping(sweep_once: Callable[[], object], stop: Event, seconds: float = 1) -> None:
    last_failure = None
    while not stop.wait(seconds):
        try:
            close_old_connections()
            sweep_once()
        except Exception as error:
            # A database that is down for an hour should not write 3,600 tracebacks.
            if repr(error) != last_failure:
                logger.exception("The sweep failed, and will be tried again.")
            last_failure = repr(error)
        else:
            last_failure = None
