"""Asking Redis, and the workers behind it, how they are."""

from dataclasses import dataclass, field

from django.conf import settings
from kombu.exceptions import OperationalError

from glorybrick.celery import app

# Seconds to wait for Redis, and then for the workers' replies.
PATIENCE = 1


@dataclass(frozen=True)
class Broker:
    state: str  # "none", "up" or "down"
    queued: int | None = None
    workers: list[str] = field(default_factory=list)


def ask_broker() -> Broker:
    """The state of Redis and its workers.

    An error's text is left out, since it may repeat the address and its password.
    """
    if not settings.REDIS_URL:
        return Broker("none")
    from redis import RedisError

    try:
        # A connection of its own: the pool's may be held by a request, or left over from a dead Redis.
        with app.connection_for_write(settings.REDIS_URL) as link:
            link.ensure_connection(max_retries=0)
            queued = link.default_channel.client.llen(app.conf.task_default_queue)
            replies = app.control.ping(timeout=PATIENCE, connection=link)
    except (OperationalError, RedisError, OSError):
        return Broker("down")
    return Broker("up", queued, sorted(name for reply in replies for name in reply))
