"""Forum battles: hosts, turns and orders. None is a game row, so undo leaves them be."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from battles.models import Battle, BattlePhase, Photo, Story
from factions.models import Faction
from ledger.models import Campaign
from playbook.table import LOCALS


class Hosting(models.Model):
    """B1: a battle's host, and how its turns are played."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    battle = models.OneToOneField(Battle, models.PROTECT, related_name="+")
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Blank after an import, or once the host has left.",
    )
    host_name = models.CharField(max_length=150)
    term = models.PositiveIntegerField(default=0, help_text="Goes up with each new host.")
    sealed = models.BooleanField(default=True)
    together = models.BooleanField(default=False)
    hours = models.PositiveSmallIntegerField(null=True, blank=True, help_text="For each turn's orders.")
    losses = models.JSONField(
        default=dict, blank=True, help_text="The host's draft of the open turn's `record-casualties`."
    )

    def __str__(self) -> str:
        return f"{self.host_name}, hosting {self.battle}"


class Turn(models.Model):
    """B2: one numbered turn. Until it is published, whose it is follows the table."""

    MOST: ClassVar = 1000  # that one battle can publish

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+", db_index=False)
    series = models.PositiveIntegerField(
        help_text="It is set aside unless this is its battle's `reopened_at`."
    )
    number = models.PositiveIntegerField()
    place = models.IntegerField(default=-1, help_text="In `playbook.turns.TurnOrder`.")
    owners = models.JSONField(default=list, blank=True, help_text="Factions' keys, or `locals`.")
    rush = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True, blank=True)
    published_at = models.DateTimeField(null=True, blank=True)
    revision = models.PositiveIntegerField(
        default=0, help_text="The campaign's, just after it was published."
    )
    story = models.OneToOneField(Story, models.SET_NULL, null=True, blank=True, related_name="turn")

    class Meta:
        # Two phones can never open the same turn twice.
        constraints = (models.UniqueConstraint(fields=["battle", "series", "number"], name="each_turn_once"),)

    def __str__(self) -> str:
        return f"Turn {self.number}"

    @property
    def is_published(self) -> bool:
        return self.published_at is not None

    @property
    def factions(self) -> list[str]:
        return [key for key in self.owners if key != LOCALS]


class Orders(models.Model):
    """B3: what one Faction told the host to do in one turn. `campaign.turns.seals` says who may read it."""

    PRIVATE: ClassVar = "orders"  # the `Photo.private_to` of a player's own picture
    MOST_MARKS: ClassVar = 50
    MARK_KINDS: ClassVar = ("arrow", "circle")
    ACROSS: ClassVar = 1000  # a mark's figures are in such parts of the photo

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+", db_index=False)
    series = models.PositiveIntegerField()
    faction = models.ForeignKey(Faction, models.PROTECT, related_name="+")
    nth = models.PositiveIntegerField(
        help_text="Which of its Faction's turns it is for, whatever the number."
    )
    turn = models.ForeignKey(
        Turn,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Blank until that is published.",
    )
    text = models.TextField(blank=True)
    photo = models.ForeignKey(Photo, models.SET_NULL, null=True, blank=True, related_name="+")
    marks = models.JSONField(default=list, blank=True, help_text="The arrows and circles drawn on the photo.")
    sealed = models.BooleanField()
    term = models.PositiveIntegerField(help_text="That of the host for whom it was written.")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    written_at = models.DateTimeField(default=timezone.now)

    # Whether they were written before the reader's `Seat.reads_from`. `forum.as_read` finds out.
    predate_seat = True

    class Meta:
        verbose_name_plural = "orders"
        # Rewriting replaces a Faction's orders.
        constraints = (
            models.UniqueConstraint(fields=["battle", "series", "faction", "nth"], name="orders_once_a_turn"),
        )

    def __str__(self) -> str:
        return f"Orders {self.pk}"


# The turns and orders of battles that stand, and that no reopened muster has set aside.
IN_PLAY = Q(battle__void=False, series=models.F("battle__reopened_at"))
# B3: the orders that every member may read.
OPENED = IN_PLAY & (Q(sealed=False) | Q(battle__phase=BattlePhase.DONE, turn__isnull=False))
