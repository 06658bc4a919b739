"""What a player has decided ahead. Only its author ever reads it, and it outlasts any undo."""

from django.conf import settings
from django.db import models

from battles.models import Side
from factions.models import Faction


class Plan(models.Model):
    """An Offensive and its force, to be declared when the Faction's turn comes."""

    class Outcome(models.TextChoices):
        WAITING = "waiting"
        DECLARED = "declared"
        REFUSED = "refused"
        UNUSED = "unused"

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    faction = models.ForeignKey(Faction, models.PROTECT, related_name="+")
    position = models.PositiveIntegerField(default=0)
    target = models.JSONField(help_text="The fields of `declare-offensive`, but for `faction`.")
    units = models.JSONField(help_text="The keys of its force.")
    round = models.PositiveIntegerField(help_text="The first in which it may be tried; then, when it was.")
    outcome = models.CharField(max_length=8, choices=Outcome, default=Outcome.WAITING, db_index=True)
    tried_at = models.PositiveIntegerField(null=True, blank=True, help_text="The revision that spent it.")
    tried_as = models.CharField(
        max_length=8, choices=Outcome, blank=True, help_text="Its outcome while that revision stands."
    )
    why = models.TextField(blank=True)
    rule = models.CharField(max_length=4, blank=True)
    held_at = models.PositiveIntegerField(
        default=0, help_text="The revision at which its Faction was last found busy in another battle."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A secret plan"


class StandingOrders(models.Model):
    """What a Faction does in a muster that is forced shut before it has answered."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    faction = models.ForeignKey(Faction, models.PROTECT, related_name="+")
    garrisons = models.JSONField(default=dict, help_text="Units' keys, by the key of a Battlefield.")
    side = models.CharField(max_length=8, choices=Side, default=Side.OUT)
    units = models.JSONField(default=list, help_text="The keys of what it sends to others' battles.")
    welcome = models.JSONField(default=list, help_text="The keys of the Factions that it takes as allies.")
    given_at = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()
        verbose_name_plural = "standing orders"
        # Saving again replaces a player's orders.
        constraints = (models.UniqueConstraint(fields=["author", "faction"], name="one_set_of_orders_each"),)

    def __str__(self) -> str:
        return "Secret standing orders"
