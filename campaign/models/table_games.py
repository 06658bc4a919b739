"""T5: what a campaign keeps for the table games. Only `tablegames` knows what the answers mean."""

from collections.abc import Iterator

from django.db import models

from factions.models import Unit
from ledger.rows import GameRow, Link, Subject


class Profile(GameRow):
    """What a unit is in one game. Its key is `GAME:UNIT`."""

    game = models.CharField(max_length=40)
    unit = Link(Unit, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=80, blank=True, help_text="Blank for the default for its Size.")
    answers = models.JSONField(default=dict, blank=True)

    def subjects(self) -> Iterator[Subject]:
        yield from self.unit.subjects()


class TableRules(GameRow):
    """The campaign's house rules for the game that is its key."""

    LOAD_ALL = True

    answers = models.JSONField(default=dict, blank=True)

    class Meta(GameRow.Meta):
        verbose_name_plural = "table rules"
