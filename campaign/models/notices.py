"""Notices, and the outbox that carries them off the site. None is a game row, so undo leaves them be."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from ledger.models import Campaign


class Notice(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, blank=True, related_name="+")
    key = models.CharField(max_length=64, help_text="A digest of what it is about.")
    text = models.TextField()
    link = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)
    until = models.CharField(
        max_length=64, blank=True, help_text="A digest of the wait whose end marks it read."
    )

    class Meta:
        indexes = (
            # With `read` it covers a count, and so SQLite prefers it to the next.
            models.Index(fields=["user", "campaign", "read"], condition=Q(read=False), name="unread_notices"),
            models.Index(fields=["user", "campaign", "id"], name="notices_by_campaign"),
            models.Index(fields=["campaign", "until"], condition=Q(until__gt=""), name="waiting_notices"),
        )
        # Nobody is told one thing twice.
        constraints = (models.UniqueConstraint(fields=["user", "key"], name="told_once"),)

    def __str__(self) -> str:
        return f"Notice {self.pk}"


class EmailChoice(models.Model):
    """A user's choice to get notices by email too."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="email_choice")

    def __str__(self) -> str:
        return f"Email for {self.user}"


class Chat(models.Model):
    """A campaign's chat. Whoever has the address can post there, so it is never shown again."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, related_name="chat")
    service = models.CharField(max_length=80)
    address = models.TextField()
    free_at = models.DateTimeField(null=True, blank=True, help_text="Nothing is posted before this.")

    def __str__(self) -> str:
        return self.service


class Delivery(models.Model):
    """One notice on its way to a user's email or, with no user, to the campaign's chat."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, blank=True, related_name="+")
    key = models.CharField(max_length=64, unique=True)
    text = models.TextField()
    link = models.TextField(blank=True)
    whole = models.BooleanField(default=False, help_text="A finished post, which goes alone and as it is.")
    at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True, help_text="Blank once it is sent or given up.")
    claim = models.CharField(max_length=32, blank=True, help_text="The sender that has it now.")
    attempts = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = (models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="deliveries_due"),)

    def __str__(self) -> str:
        return f"Delivery {self.pk}"

    @property
    def channel(self) -> str:
        return "email" if self.user_id else "chat"

    @property
    def state(self) -> str:
        if self.sent_at:
            return "sent"
        if self.due_at is None:
            return "given-up"
        return "retrying" if self.error else "waiting"
