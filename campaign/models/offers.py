from django.db import models

from factions.models import Faction
from ledger.models import Campaign


class Offer(models.Model):
    """X1: the terms of a deal, waiting for an answer. It is private, so it is no game row, and no entry tells of it."""

    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="offers")
    faction = models.ForeignKey(Faction, models.PROTECT, related_name="+")
    to = models.ForeignKey(Faction, models.PROTECT, related_name="+")
    round = models.PositiveIntegerField(help_text="It lapses after the next.")
    terms = models.JSONField(help_text="The `give` and `get` of `strike-deal`.")
    things = models.JSONField(help_text="The ids of the rows named, since undo can give a key to another.")
    told = models.JSONField(help_text="Each side's terms in phrases, with the names as they were.")
    note = models.TextField(blank=True)
    answer = models.CharField(max_length=9, choices=Answer, blank=True)
    struck_at = models.PositiveIntegerField(null=True, blank=True, help_text="The revision of its deal.")
    idempotency_key = models.CharField(max_length=64, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Offer {self.pk}"

    @property
    def last_round(self) -> int:
        return self.round + 1
