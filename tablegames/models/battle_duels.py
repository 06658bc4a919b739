from django.conf import settings
from django.db import models

from battles.models import Battle, Side
from tablegames.models.duels import Duel


class DuelPact(models.Model):
    """E1: one lead's proposal to settle a battle by a duel, and that duel once the other lead agrees."""

    SECRET = ("deck",)

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="pacts", db_index=False)
    muster = models.CharField(max_length=40, help_text="Names the forces for which it holds.")
    proposer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    side = models.CharField(max_length=8, choices=Side, help_text="The proposer's, who is the challenger.")
    deck = models.JSONField(default=dict, editable=False)  # its `name` and `cards`
    duel = models.OneToOneField(Duel, models.PROTECT, null=True, blank=True, related_name="pact")

    class Meta:
        # The same forces never have two duels.
        constraints = (models.UniqueConstraint(fields=["battle", "muster"], name="one_pact_a_muster"),)

    def __str__(self) -> str:
        return f"{self.proposer}’s proposal"

    @property
    def sides(self) -> tuple[str, str]:
        """The battle sides of the duel's players 0 and 1."""
        return self.side, Side.DEFENDER.value if self.side == Side.ATTACKER else Side.ATTACKER.value
