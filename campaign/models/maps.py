from django.db import models

from ledger.models import Campaign


class MapsWithoutPixels(models.Manager["CampaignMap"]):
    def get_queryset(self) -> "models.QuerySet[CampaignMap]":
        return super().get_queryset().defer("image")


class CampaignMap(models.Model):
    """What a GM has done to the map. No rule reads it, so it is not a game row, and outlasts any undo."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    places = models.JSONField(default=dict, blank=True, help_text="[x, y] by the Battlefield's key.")
    image = models.BinaryField(default=b"")
    digest = models.CharField(max_length=16, blank=True, help_text="Of the background; empty without one.")
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    across = models.PositiveSmallIntegerField(default=8, help_text="The background's width, in places.")

    objects = MapsWithoutPixels()

    def __str__(self) -> str:
        return f"The map of {self.campaign}"
