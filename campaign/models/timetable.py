"""Clocks, game nights and calendar addresses. None is a game row, so undo leaves them be."""

import secrets
from datetime import datetime, timedelta
from uuid import uuid4

from django.db import models
from django.utils import timezone

from ledger.models import Campaign, Member


class Stage(models.TextChoices):
    DECLARE = "declare", "Declaring an Offensive"
    MUSTER = "muster", "Mustering"
    CONFIRM = "confirm", "Confirming a result"
    FATE = "fate", "Choosing a Battlefield’s fate"
    DEVELOP = "develop", "Developing"
    ORDERS = "orders", "Giving a turn’s orders"  # B4: each battle's hosting sets this one


class Clock(models.Model):
    """The deadline of one wait. It is kept a while after it stops, in case an undo brings the wait back."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="clocks", db_index=False)
    mark = models.CharField(max_length=80, help_text="Which wait this is.")
    stage = models.CharField(max_length=8, choices=Stage)
    round = models.PositiveIntegerField()
    running = models.BooleanField(default=True)
    due_at = models.DateTimeField()
    reminded = models.BooleanField(default=False)
    warned = models.JSONField(
        default=list, blank=True, help_text="The ids of the users who had that reminder."
    )
    wake_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When to remind, or to move the game on."
    )
    obstacle = models.TextField(blank=True, help_text="Why the rules refused to move on.")

    class Meta:
        # No wait has two deadlines.
        constraints = (models.UniqueConstraint(fields=["campaign", "mark"], name="one_clock_per_wait"),)

    def __str__(self) -> str:
        return f"{self.get_stage_display()}, round {self.round}"


class GameNight(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="nights", db_index=False)
    name = models.CharField(max_length=80)
    place = models.CharField(max_length=200, blank=True)
    starts_at = models.DateTimeField()
    hours = models.PositiveSmallIntegerField()
    # What calendars know it by, and how they tell that it has changed.
    uid = models.UUIDField(default=uuid4, editable=False)
    changes = models.PositiveIntegerField(default=0)

    class Meta:
        # A form that is sent twice adds one night.
        constraints = (
            models.UniqueConstraint(fields=["campaign", "starts_at", "name"], name="each_night_once"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + timedelta(hours=self.hours)

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()


class NightAnswer(models.Model):
    """Whether a member is coming to a game night. It goes when either does."""

    night = models.ForeignKey(GameNight, models.CASCADE, related_name="answers", db_index=False)
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, blank=True, related_name="+", help_text="Blank if it was imported."
    )
    name = models.CharField(max_length=150)
    coming = models.BooleanField()

    class Meta:
        # A second answer replaces the first.
        constraints = (models.UniqueConstraint(fields=["night", "member"], name="one_answer_each"),)

    def __str__(self) -> str:
        return f"{self.name} is {'coming' if self.coming else 'not coming'}"


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class CalendarLink(models.Model):
    """A member's secret address for the feed, since a calendar cannot sign in. It goes when they do."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)

    def __str__(self) -> str:
        return f"Calendar of {self.member}"
