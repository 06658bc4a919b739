from django.db import models

from ledger.rows import GameRow


class RoundStanding(GameRow):
    """How things stood as a round ended; round 0 is the founding. `campaign.core.standings` says what is in it."""

    round = models.PositiveIntegerField()
    factions = models.JSONField()
    battlefields = models.JSONField()
    founding = models.JSONField(
        null=True, blank=True, help_text="Round 0: the whole state, for a new season."
    )

    class Meta(GameRow.Meta):
        indexes = (models.Index(fields=["campaign", "round"], name="standings_by_round"),)

    def __str__(self) -> str:
        return f"After round {self.round}" if self.round else "At the founding"
