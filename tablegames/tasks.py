"""A duel's background work: the computer's moves, and reminders."""

import logging

from celery import shared_task
from django.utils import timezone

from tablegames.duels.gateway import catch_up
from tablegames.models import Duel

log = logging.getLogger(__name__)


@shared_task
def move_computer(duel_id: int) -> bool:
    return catch_up(duel_id)


def sweep_duels() -> None:
    for id in Duel.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True):
        try:
            catch_up(id)
        except Exception:  # one duel's fault must not starve the others
            log.exception("Owed work failed in duel %s.", id)
