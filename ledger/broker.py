"""Handing a task to Celery's broker, without letting a failing broker hold up play."""

import logging
from time import monotonic
from typing import Any

from kombu.exceptions import OperationalError

log = logging.getLogger(__name__)

# A broker that hangs costs each try its whole timeout, so after a failure it is left alone for a while.
REST_SECONDS = 5
_resting_until = 0.0


def enqueue(task: Any, *arguments: object) -> bool:
    """Say whether the broker took the task. Only for work that a sweep would find if it did not."""
    global _resting_until
    if monotonic() < _resting_until:
        return False
    try:
        task.delay(*arguments)
    except OperationalError as error:
        _resting_until = monotonic() + REST_SECONDS
        log.warning("The broker is down (%s); the sweeper will do the work.", error)
        return False
    return True
