"""Deleting old notices."""

from datetime import timedelta
from time import monotonic

from django.utils import timezone

from campaign.models.notices import Notice

KEPT = timedelta(days=90)
SECONDS_BETWEEN = 3600
_due = 0.0


def prune() -> None:
    """An unread notice of a move that is still awaited stays, however old."""
    Notice.objects.filter(at__lt=timezone.now() - KEPT).exclude(read=False, until__gt="").delete()


def prune_hourly() -> None:
    """Run by every sweep, which comes round each second."""
    global _due
    if monotonic() >= _due:
        _due = monotonic() + SECONDS_BETWEEN
        prune()
