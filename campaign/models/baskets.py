"""What a Faction means to buy when development opens. It is no part of the game, so it outlasts any undo."""

from django.conf import settings
from django.db import models

from factions.models import Faction


class Basket(models.Model):
    """A Faction has one, since it has one purse. Whoever may spend for it shares it."""

    faction = models.OneToOneField(Faction, models.PROTECT, related_name="+")
    buyer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", help_text="Who last changed it."
    )
    finish = models.BooleanField(default=False, help_text="Buying it also finishes development.")
    held = models.TextField(blank=True, help_text="Why it will not be bought until somebody says so.")
    held_at = models.PositiveIntegerField(default=0, help_text="The revision at which that began.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A Faction’s basket"


class BasketLine(models.Model):
    """One purchase. It is kept once it is bought, so that an undo can put it back."""

    basket = models.ForeignKey(Basket, models.CASCADE, related_name="lines")
    round = models.PositiveIntegerField(help_text="The one whose development it is for.")
    text = models.CharField(max_length=300)
    commands = models.JSONField(help_text="Each is `{type, …fields}`.")
    price = models.JSONField(default=dict, help_text="The most that it may take from each part of the purse.")
    once = models.CharField(max_length=64, blank=True, help_text="The digest of the request that added it.")
    bought_at = models.JSONField(default=list, help_text="The revisions that have bought it.")
    spent = models.BooleanField(default=False, db_index=True, help_text="Whether one of those stands.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "A purchase in a basket"
