from django.conf import settings
from django.db import models
from django.urls import reverse


class SavedDeck(models.Model):
    """A player's own deck.

    It may be unfinished. A duel takes a copy of its cards, and keeps no link to it.
    """

    KEY_PREFIX = "saved-"
    SECRET = ("cards",)

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    cards = models.JSONField(default=dict, blank=True, help_text="Copies, by each card’s key.")
    saved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("deck", args=[self.key])

    @property
    def key(self) -> str:
        return f"{self.KEY_PREFIX}{self.pk}"
