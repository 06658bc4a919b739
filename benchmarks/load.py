"""Many campaigns played at once, on PostgreSQL, Redis, a worker and two web processes."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from statistics import median, quantiles
from time import perf_counter

from benchmarks.player import HistoryRow, Player
from benchmarks.report import Report
from benchmarks.sites import POSTGRESQL, Sites, inside, say
from tests.support.processes import running_redis

PLAYERS = 5  # in each campaign
Moves = dict[str, Callable[[], None]]  # made at the same moment, by Faction


class CampaignPlayers:
    """One campaign's players. At each step, those with no move to make read a page."""

    def __init__(self, players: list[Player]) -> None:
        self.players, self.gm = {player.faction: player for player in players}, players[0]
        self.started_at = self.gm.settled_state()["revision"]
        self.work: Counter[str] = Counter()  # what the play so far leaves to the worker
        self.errors: list[str] = []
        self.gm.seconds.clear()

    def round(self) -> Iterator[Moves]:
        gm, keys = self.gm, list(self.players)
        for key in gm.settled_state()["offensives"]:
            yield from self.battle(self.players[key], self.players[keys[keys.index(key) - 1]])
        self.work["open-development"] += 1
        gm.settled_state()
        yield {
            key: partial(each.move, "recruit", name="Reserve", count=2) for key, each in self.players.items()
        }
        yield {gm.faction: partial(gm.command, "close-development")}

    def battle(self, attacker: Player, defender: Player) -> Iterator[Moves]:
        ours, theirs, units = attacker.faction, defender.faction, attacker.settled_state()["units"]
        sent, garrison = (
            [unit["key"] for unit in units if unit["faction"] == key and not unit["hero"]][:8]
            for key in (ours, theirs)
        )
        fallen = [{"unit": key, "fate": "destroyed"} for key in sent[:2] + garrison[:2]]
        yield {ours: partial(attacker.move, "declare-offensive", kind="raid", battlefield=f"{theirs}-keep")}
        yield {
            ours: partial(attacker.move, "muster", units=[f"{ours}-captain", *sent]),
            theirs: partial(defender.move, "muster", garrison=garrison),
        }
        yield {self.gm.faction: partial(self.gm.command, "close-muster", force=True)}
        yield {ours: partial(attacker.move, "report-result", casualties=fallen, conceded=[ours])}
        yield {theirs: partial(defender.move, "confirm-result")}
        self.work.update(["compute-bennies", "settle-result"])

    def play(self, rounds: int) -> None:
        try:
            with ThreadPoolExecutor(len(self.players)) as phones:
                for _ in range(rounds):
                    for moves in self.round():
                        steps = [moves.get(key, player.browse) for key, player in self.players.items()]
                        for step in [phones.submit(each) for each in steps]:
                            step.result()
        except Exception as error:
            self.errors.append(f"{self.gm.slug}: {error!r}")

    def audit(self) -> tuple[int, int]:
        self.gm.settled_state()
        history = [line for line in self.gm.history() if line[0] > self.started_at]
        return audit(history, [line for each in self.players.values() for line in each.answered], self.work)


def audit(history: list[HistoryRow], answered: list[HistoryRow], work: Counter[str]) -> tuple[int, int]:
    """How many commands and pieces of work the history lacks, and how many it has too many."""
    expected: Counter[object] = Counter([*answered, *work.elements()])
    found: Counter[object] = Counter(line if line[2] else line[1] for line in history)
    return (expected - found).total(), (found - expected).total()


@dataclass(frozen=True)
class Load:
    seconds: float
    waits: list[float]
    commands: int
    retries: Counter[str]
    errors: list[str]
    lost: int
    doubled: int


def play_at_once(sites: Sites, campaigns: int, rounds: int) -> Load:
    with sites.empty(POSTGRESQL) as site, running_redis(site.folder) as redis:
        say(f"Founding {campaigns} campaigns...")
        seats = inside(site, "found_campaigns", campaigns, PLAYERS)
        site.environment["REDIS_URL"] = redis.url
        worker, server = site.worker(), site.serve("--workers", "2")
        tables = [CampaignPlayers([Player(server.port, **seat) for seat in each]) for each in seats]
        players = [player for table in tables for player in table.players.values()]
        say(f"{len(players)} players are playing...")
        with ThreadPoolExecutor(campaigns) as pool:
            began = perf_counter()
            list(pool.map(partial(CampaignPlayers.play, rounds=rounds), tables))
            seconds = perf_counter() - began
            waits = [wait for player in players for wait in player.seconds]
            lost, doubled = map(sum, zip(*pool.map(CampaignPlayers.audit, tables), strict=True))
        # An answer that nobody read can fail too, and so can a task.
        logged = [line for line in (server.output + worker.output).splitlines() if "ERROR" in line]
    errors = [error for table in tables for error in table.errors] + logged
    commands = sum(len(player.answered) for player in players)
    retries = sum((player.retries for player in players), Counter[str]())
    return Load(seconds, waits, commands, retries, errors, lost, doubled)


def report_load(report: Report, sites: Sites, campaigns: int, rounds: int) -> None:
    load = play_at_once(sites, campaigns, rounds)
    for error in load.errors:
        say(error)
    rows: list[list[object]] = [
        ["requests", f"{len(load.waits):,} in {load.seconds:.0f} s", ""],
        ["throughput", f"{len(load.waits) / load.seconds:.0f} requests a second", ""],
        ["median answer", f"{median(load.waits) * 1000:,.0f} ms", ""],
        ["99th percentile", f"{quantiles(load.waits, n=100, method='inclusive')[-1] * 1000:,.0f} ms", ""],
        ["commands", f"{load.commands:,}", ""],
        ["sent twice with one key", load.retries["repeated"], ""],
        ["retries after `busy`", load.retries["busy"], ""],
        ["errors", len(load.errors), report.verdict(not load.errors)],
        ["commands lost", load.lost, report.verdict(not load.lost)],
        ["commands doubled", load.doubled, report.verdict(not load.doubled)],
    ]
    report.table(
        f"{campaigns * PLAYERS} players in {campaigns} campaigns", ["what", "figure", "target"], rows
    )
