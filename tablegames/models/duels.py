from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q
from django.urls import reverse

from battles.models import Battle
from playbook.names import public_name

COMPUTER = "The computer"


class Shadow(models.TextChoices):
    """L9: whether a player is asked, or has answered once for all."""

    ASK = "ask", "Ask me each time"
    ALWAYS = "always", "Always negate"
    NEVER = "never", "Never negate"


class Duel(models.Model):
    """One game of cards.

    Player 0 is the challenger, and player 1 the challenged. Only `tablegames.duels.gateway` writes it.
    """

    SECRET = ("seed", "decks", "opening", "state", "shadows")

    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    challenged = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Blank for the computer.",
    )
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, blank=True, related_name="duels")
    rematch_of = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="rematch")
    fair_start = models.BooleanField(default=False, help_text="L12: the second player is dealt more cards.")
    seed = models.CharField(max_length=64, editable=False)
    decks = models.JSONField(default=list, editable=False)  # each player's `name` and `cards`
    opening = models.JSONField(default=dict, editable=False)
    state = models.JSONField(default=dict, editable=False)
    shadows = models.JSONField(default=list, editable=False)
    revision = models.PositiveIntegerField(default=0, help_text="Moves made.")
    turn = models.PositiveIntegerField(default=1)
    to_move = models.PositiveSmallIntegerField(null=True, blank=True, help_text="0 is the challenger.")
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="0 is the challenger.")
    moved_at = models.DateTimeField(auto_now=True)
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When the sweeper moves for the computer, or reminds a player."
    )

    class Meta:
        indexes = (models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="duels_due"),)

    def __str__(self) -> str:
        return f"{self.challenger} against {self.challenged or COMPUTER.lower()}"

    def get_absolute_url(self) -> str:
        return reverse("duel", args=[self.pk])

    def player(self, user: User) -> int:
        """The number of one of its players."""
        return int(self.challenger_id != user.pk)

    @property
    def users(self) -> tuple[User, User | None]:
        return self.challenger, self.challenged

    @property
    def names(self) -> list[str]:
        return [public_name(user.username) if user else COMPUTER for user in self.users]

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def pending(self) -> bool:
        """Whether it is the computer's move."""
        return self.challenged_id is None and self.to_move == 1


class DuelMove(models.Model):
    """One move and what came of it. Both players may see all of it."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="log", db_index=False)
    step = models.PositiveIntegerField(help_text="Counted from 1.")
    turn = models.PositiveIntegerField()
    player = models.PositiveSmallIntegerField(help_text="0 is the challenger.")
    move = models.JSONField()
    events = models.JSONField()
    standing = models.BooleanField(default=False, editable=False)  # Shadow was answered by its setting
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        # Two taps can never both make the same move.
        constraints = (models.UniqueConstraint(fields=["duel", "step"], name="one_move_per_step"),)

    def __str__(self) -> str:
        return f"#{self.step} {self.move['type']}"


class Challenge(models.Model):
    """A duel that waits for the challenged to pick a deck."""

    SECRET = ("deck", "salt")
    WATCHED = ("duel_id",)

    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Blank for whoever has the link.",
    )
    deck = models.JSONField(default=dict, editable=False)  # its `name` and `cards`
    fair_start = models.BooleanField(default=False, help_text="L12: the second player is dealt more cards.")
    salt = models.CharField(max_length=32, editable=False)
    duel = models.OneToOneField(Duel, models.CASCADE, null=True, blank=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.challenger}’s challenge"
