"""The helpers that play the demo's story. Each gives real commands, as the player whose move it is."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.text import slugify

from campaign.core.state import state
from glorybrick.demo.cards import CARDS
from ledger.access.caller import admit
from ledger.books import Books
from ledger.gateway import run
from ledger.models import Campaign
from ledger.work import catch_up
from playbook.units import HERO_VALUE

Troops = Mapping[str, int]  # how many units of each name
Row = dict[str, Any]


class Storyteller:
    def __init__(self, campaign: Campaign, gm: User) -> None:
        self.campaign = campaign
        self.gm = gm
        self.players: dict[str, User] = {}
        self.dice = Random(13)
        self.standing: dict[str, list[Row]] = {}  # each Faction's units in the open battle
        self.casualties: list[Row] = []
        self.carded: set[str] = set()

    @property
    def state(self) -> Row:
        self.campaign.refresh_from_db()
        return dict(state(Books(self.campaign)))

    def books_of(self, user: User) -> Books:
        return Books(*admit(user, self.campaign.slug))

    def gm_does(self, command: str, **fields: Any) -> None:
        self._give(self.gm, command, fields)

    def does(self, faction: str, command: str, **fields: Any) -> None:
        self._give(self.players[faction], command, {"faction": faction, **fields})

    def _give(self, user: User, command: str, fields: Row) -> None:
        run(self.campaign.slug, user, command, fields)
        self.campaign.refresh_from_db()
        if self.campaign.pending:
            catch_up(self.campaign.pk)

    def recruit(self, faction: str, count: int, name: str, **fields: Any) -> None:
        """Recruit units from a stat card. The first of a name gets its card, with these figures."""
        if name not in self.carded:
            self.carded.add(name)
            self.does(faction, "set-stat-card", name=name, **CARDS[name] | fields)
        self.does(faction, "recruit", stat_card=slugify(name), count=count)

    def introduce(self, faction: str, name: str) -> None:
        self.does(faction, "introduce-hero", name=name)
        self.does(faction, "set-stat-card", name=name, value=HERO_VALUE, units=[slugify(name)], **CARDS[name])

    def declare(self, faction: str, kind: str, **fields: Any) -> None:
        self.standing, self.casualties = {}, []
        self.does(faction, "declare-offensive", kind=kind, **fields)

    def ally(self, faction: str, side: str, lead: str) -> None:
        self.does(faction, "choose-side", side=side)
        self.does(lead, "approve-ally", ally=faction)

    def muster(self, faction: str, troops: Troops, *, at: str = "units", **fields: Any) -> None:
        army = [unit for unit in self.state["units"] if unit["faction"] == faction]
        self.standing[faction] = take(army, troops)
        self.does(faction, "muster", **{at: keys(self.standing[faction])}, **fields)

    def garrison(self, faction: str, troops: Troops, **fields: Any) -> None:
        self.muster(faction, troops, at="garrison", **fields)

    def fight(self, offensive: str, dice: Mapping[str, int] | None = None) -> None:
        """Close the muster, and begin combat.

        Everyone else stays out. `dice` gives the size of each force's tactical die.
        """
        for faction in self.players:
            if faction not in self.standing:
                self.does(faction, "choose-side", side="out")
        self.does(offensive, "close-muster")
        if dice:
            rolls = {force: self.dice.randint(1, faces) for force, faces in dice.items()}
            self.does(offensive, "roll-tactics", rolls=rolls)
        self.does(offensive, "begin-combat")

    def lose(self, faction: str, troops: Troops, **fate: Any) -> None:
        """Note casualties for the report. They are destroyed unless `fate` says otherwise."""
        fallen = keys(take(self.standing[faction], troops))
        self.casualties += [{"unit": key, "fate": "destroyed", **fate} for key in fallen]

    def report(self, faction: str, story: str, *, confirmed_by: str | None = None, **fields: Any) -> None:
        # The club meets weekly, and is in its ninth week.
        day = timezone.localdate() - timedelta(weeks=9 - self.campaign.round)
        fields.update(casualties=self.casualties, story=story, played_on=day.isoformat())
        self.does(faction, "report-result", **fields)
        if confirmed_by:
            self.does(confirmed_by, "confirm-result")

    def next_round(self) -> None:
        for faction in self.players:
            self.does(faction, "finish-development")


def take(units: list[Row], troops: Troops) -> list[Row]:
    """Remove these troops from a list of units, and return them."""
    taken = []
    for name, count in troops.items():
        for _ in range(count):
            taken.append(units.pop([unit["name"] for unit in units].index(name)))
    return taken


def keys(units: Iterable[Row]) -> list[str]:
    return [unit["key"] for unit in units]
