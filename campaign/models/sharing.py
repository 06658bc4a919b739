"""A battle's public address. It is no game row, so undo leaves it be."""

from secrets import token_urlsafe

from django.db import models
from django.urls import reverse

from battles.models import Battle
from ledger.models import Campaign


def new_key() -> str:
    return token_urlsafe(16)


class BattleLink(models.Model):
    """While this row exists, anybody who has its key may read the battle's report."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    battle = models.OneToOneField(Battle, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32, unique=True, default=new_key)

    def __str__(self) -> str:
        return f"The public address of {self.battle}"

    @property
    def path(self) -> str:
        return reverse("public-battle", args=[self.key])
