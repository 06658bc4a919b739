"""A duel's background work: the computer's moves, and reminders."""

from celery import shared_task
from django.utils import timezone

from ledger.work import sweep_each
from tablegames.duels.gateway import catch_up
from tablegames.models import Duel


@shared_task
def move_computer(duel_id: int) -> bool:
    return catch_up(duel_id)


def sweep_duels() -> None:
    due = Duel.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True)
    sweep_each(due, catch_up, "Owed work failed in duel %s.")
