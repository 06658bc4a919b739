"""Times pages and commands against the floor, in the campaign of the database that the environment names."""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from benchmarks.club import Club
from benchmarks.visitor import Visitor
from ledger.models import Campaign

WARM_UP = 2
Step = tuple[str, Callable[[], object]]  # a step with no name is not timed


@dataclass(frozen=True)
class Timing:
    milliseconds: float
    floors: float
    queries: int


class Evening:
    """A battle of 100 units is on the table. Every lap changes the campaign, so no page is seen twice alike."""

    def __init__(self, club: Club) -> None:
        settings.ROOT_URLCONF = "benchmarks.floor"
        site, self.club = WSGIHandler(), club
        self.offensive = club.holders()[0]
        self.defender = next(key for key in club.players if key not in club.holders())
        self.gm, self.player = Visitor(site, club.gm), Visitor(site, club.players[self.offensive])
        self.home, self.api = f"/c/{club.campaign.slug}/", f"/api/v1/campaigns/{club.campaign.slug}/"
        self.started_at = club.campaign.revision
        sides = {key: [f"{key}-captain", *club.troops(key)] for key in (self.offensive, self.defender)}
        place = f"{self.defender}-keep"
        [self.battle] = club.do(
            "declare-offensive", faction=self.offensive, kind="assault", battlefield=place
        )
        club.do("muster", faction=self.offensive, units=sides[self.offensive])
        club.do("muster", faction=self.defender, garrison=sides[self.defender])
        club.do("close-muster", force=True)
        self.casualties = [
            {"unit": key, "fate": "destroyed" if number % 2 else "withdrawn"}
            for keys in sides.values()
            for number, key in enumerate(keys)
        ]

    def command(self, visitor: Visitor, type: str, **fields: Any) -> Callable[[], object]:
        return partial(visitor.ask, f"{self.api}commands/{type}/", fields)

    def lap(self) -> Iterator[Step]:
        pages = {
            "campaign page": self.home,
            "Faction page": f"{self.home}factions/{self.offensive}/",
            "battle page": f"{self.home}battles/{self.battle}/",
            "history page": f"{self.home}history/",
            "map page": f"{self.home}map/",
            "API state": self.api,
        }
        yield "command: begin combat", self.command(self.player, "begin-combat", faction=self.offensive)
        for name, address in pages.items():
            yield name, partial(self.player.ask, address)
        yield "poll", partial(self.player.ask, self.poll_address())
        yield "undo", self.command(self.player, "undo")
        yield (
            "",
            self.command(self.player, "report-result", faction=self.offensive, casualties=self.casualties),
        )
        yield "settling 100 units", self.command(self.gm, "confirm-result")
        yield "", self.command(self.gm, "undo")
        yield "", self.command(self.gm, "undo")

    def poll_address(self) -> str:
        [address] = re.findall(r'data-poll="([^"]+)"', self.player.ask(self.home).decode())
        return html.unescape(address)

    def clear_up(self) -> None:
        self.club.campaign.refresh_from_db()
        if self.club.campaign.revision > self.started_at:
            self.club.do("undo", to=self.started_at)


class Round:
    """The commands of an ordinary round, with ten units a side. Every lap is rewound at its end."""

    def __init__(self, evening: Evening) -> None:
        self.evening, club = evening, evening.club
        self.visitors = {key: Visitor(evening.player.site, user) for key, user in club.players.items()}
        self.forces = {key: club.troops(key)[:10] for key in (evening.offensive, evening.defender)}
        self.other_holder = club.holders()[1]

    def step(self, type: str, faction: str, **fields: Any) -> Step:
        give = self.evening.command(self.visitors[faction], type, faction=faction, **fields)
        return f"command: {type.replace('-', ' ')}", give

    def lap(self) -> Iterator[Step]:
        evening, offensive, defender = self.evening, self.evening.offensive, self.evening.defender
        fallen = [{"unit": key, "fate": "destroyed"} for keys in self.forces.values() for key in keys[:3]]
        yield self.step("declare-offensive", offensive, kind="assault", battlefield=f"{defender}-keep")
        yield self.step("choose-side", self.other_holder, side="out")
        yield self.step("muster", offensive, units=self.forces[offensive])
        yield "", self.step("muster", defender, garrison=self.forces[defender])[1]
        yield "", evening.command(evening.gm, "close-muster", force=True)
        yield "", self.step("begin-combat", offensive)[1]
        yield self.step("record-casualties", offensive, casualties=fallen[:1])
        yield self.step("report-result", offensive, casualties=fallen, conceded=[offensive])
        yield "", self.step("confirm-result", defender)[1]
        yield "", self.step("pass-offensive", self.other_holder)[1]
        yield self.step("recruit", offensive, name=f"{offensive.title()} Trooper", count=3)
        yield self.step("finish-development", offensive)
        yield "", evening.command(evening.gm, "undo", to=evening.started_at)


def measure(
    laps: int, only: Collection[str] = (), clock: Callable[[], float] = perf_counter
) -> dict[str, Timing]:
    """Medians. A step is compared with the floors of its own lap, since a machine's speed drifts."""
    evening = Evening(Club(Campaign.objects.earliest("pk")))
    found = _time(evening, evening.lap, laps, only, clock)
    if not only or set(only) - found.keys():
        later = _time(evening, Round(evening).lap, laps, only, clock)
        found |= {name: timing for name, timing in later.items() if name not in found}
    return found


def _time(
    evening: Evening,
    steps: Callable[[], Iterator[Step]],
    laps: int,
    only: Collection[str],
    clock: Callable[[], float],
) -> dict[str, Timing]:
    seconds: dict[str, list[float]] = defaultdict(list)
    floors: dict[str, list[float]] = defaultdict(list)
    queries: dict[str, int] = {}

    def timed(name: str, step: Callable[[], object]) -> None:
        began = clock()
        step()
        this_lap.append((name, clock() - began))

    def counted(name: str, step: Callable[[], object]) -> None:
        def count(execute: Callable[..., Any], *query: Any) -> Any:
            queries[name] += 1
            return execute(*query)

        queries[name] = 0
        with connection.execute_wrapper(count):
            step()

    try:
        for lap in range(WARM_UP + laps):
            watch = counted if lap < WARM_UP else timed
            this_lap: list[tuple[str, float]] = []
            for name, step in steps():
                if name and (not only or name in only):
                    watch("floor", partial(evening.player.ask, "/floor/"))
                    watch(name, step)
                else:
                    step()
            if not this_lap:
                continue
            floor = median(taken for name, taken in this_lap if name == "floor")
            for name, taken in this_lap:
                seconds[name].append(taken)
                floors[name].append(taken / floor)
    finally:
        evening.clear_up()
    return {
        name: Timing(1000 * median(seconds[name]), median(floors[name]), queries[name]) for name in seconds
    }
