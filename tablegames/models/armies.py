from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse


class Army(models.Model):
    """T2: a saved army. It may break its game's limits: the skirmish that it is brought to decides."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    budget = models.PositiveIntegerField(null=True, blank=True)
    lines = models.JSONField(default=list, blank=True)
    rules = models.JSONField(default=dict, blank=True, help_text="The house rules that its owner changed.")
    share_token = models.CharField(max_length=40, blank=True, editable=False)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "armies"
        constraints = (
            # A link opens one army.
            models.UniqueConstraint(
                fields=["share_token"], condition=Q(share_token__gt=""), name="one_army_per_link"
            ),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("army", args=[self.pk])


class OwnCard(models.Model):
    """A piece, or one row of a piece, that a player keeps for other armies."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=40)
    slot = models.CharField(max_length=40, blank=True, help_text="Blank for a piece; else such as weapons.")
    name = models.CharField(max_length=80)
    face = models.JSONField(help_text="What the card says.")

    class Meta:
        # Keeping a card again replaces it.
        constraints = (
            models.UniqueConstraint(fields=["owner", "game", "slot", "name"], name="one_card_per_name"),
        )

    def __str__(self) -> str:
        return self.name
