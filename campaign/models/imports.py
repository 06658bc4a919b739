"""Imports that are under way, and how each user's last one ended."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from ledger.models import Campaign


class Import(models.Model):
    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    campaign = models.OneToOneField(
        Campaign, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Whole only once done."
    )
    state = models.CharField(max_length=7, choices=State, default=State.RUNNING)
    percent = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(blank=True, help_text="Why it failed.")
    moved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Import {self.pk}"
