from django.conf import settings
from django.db import models
from django.db.models import Q

from battles.models import Battle
from playbook.skirmish.armies import house_rules
from playbook.skirmish.table import Table
from tablegames.games import game_named


class Stage(models.TextChoices):
    GATHERING = "gathering"
    PLAYING = "playing"
    OVER = "over"


class Skirmish(models.Model):
    game = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, blank=True, related_name="skirmishes")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.GATHERING)
    lineup = models.JSONField(default=dict, blank=True, help_text="What the table is laid from.")
    state = models.JSONField(default=dict, blank=True, help_text="The table as it stands.")
    revision = models.PositiveIntegerField(default=0)
    moved_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "skirmishes"

    def __str__(self) -> str:
        return self.name

    def table(self) -> Table:
        table = Table.from_json(self.state)
        # A house rule that is newer than this skirmish takes its default.
        table.rules = house_rules(game_named(self.game)) | table.rules
        return table


class Player(models.Model):
    skirmish = models.ForeignKey(Skirmish, models.CASCADE, related_name="players")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    side = models.CharField(max_length=255)

    class Meta:
        # A user sits at a side once.
        constraints = (models.UniqueConstraint(fields=["skirmish", "user", "side"], name="one_seat_a_side"),)

    def __str__(self) -> str:
        return f"{self.user} ({self.side})"


class LogLine(models.Model):
    """A move, or the undoing of one. Lines are never deleted."""

    skirmish = models.ForeignKey(Skirmish, models.CASCADE, related_name="log", db_index=False)
    revision = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    action = models.CharField(max_length=40)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    summary = models.TextField()
    dice = models.JSONField(default=list, blank=True)
    rolled = models.BooleanField(default=False, help_text="The dice were rolled for the players.")
    headline = models.JSONField(null=True, blank=True, help_text="What came of the roll, in a word or two.")
    overruled = models.JSONField(default=list, blank=True)
    before = models.JSONField(null=True, blank=True, help_text="What undo puts back; none if it cannot.")
    undone = models.BooleanField(default=False)
    idempotency_key = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = (
            # Two phones can never both make the same move.
            models.UniqueConstraint(fields=["skirmish", "revision"], name="one_line_per_revision"),
            # A repeated request can never be done twice.
            models.UniqueConstraint(
                fields=["skirmish", "idempotency_key"],
                condition=Q(idempotency_key__gt=""),
                name="one_line_per_key",
            ),
        )

    def __str__(self) -> str:
        return f"#{self.revision} {self.action}"
