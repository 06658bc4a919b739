"""The benchmarks still run, and can tell a miss. Nothing here depends on a time."""

import subprocess
import sys
from collections import Counter

import pytest

from benchmarks import exporting, jobs, timing
from benchmarks.club import Club
from benchmarks.load import audit
from benchmarks.report import Report
from benchmarks.speed import tabulate
from tests.support import CHECKOUT, chromium
from tests.support.processes import postgres_program, program


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_short_war_is_played_timed_and_exported(settings):
    settings.ROOT_URLCONF = "benchmarks.floor"
    club = Club.found("The Short War")
    club.play_to(2)
    assert club.campaign.battles_declared == 2
    assert {"floor", "campaign page", "poll", "undo", "settling 100 units"} <= timing.measure(1).keys()
    costs = exporting.measure(memory=False)
    assert costs["import"].bytes == costs["export json"].bytes > 0
    assert jobs.sign_in()["faction"] in club.holders()


@pytest.mark.slow
def test_a_first_visit_is_light_and_a_small_load_loses_nothing(tmp_path):
    program("redis-server")
    program(*chromium.PROGRAMS)
    postgres_program("postgres")
    options = ["--keep", tmp_path, "--sizes", "2", "--parts", "visit", "load", "--campaigns", "1"]
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks", *options], cwd=CHECKOUT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| 100.0 kB | met |" in done.stdout
    assert "| commands | 18 |" in done.stdout
    assert (tmp_path / "2" / "glorybrick.sqlite3").exists()


MUSTER, RECRUIT, SETTLE = (1, "muster", "lions"), (2, "recruit", "lions"), (3, "settle-result", "")


@pytest.mark.parametrize(
    ("history", "lost", "doubled"),
    [
        ([MUSTER, RECRUIT, SETTLE], 0, 0),
        ([MUSTER, SETTLE], 1, 0),
        ([MUSTER, RECRUIT], 1, 0),
        ([MUSTER, RECRUIT, SETTLE, (4, "recruit", "lions")], 0, 1),
        ([MUSTER, RECRUIT, SETTLE, (4, "settle-result", "")], 0, 1),
    ],
)
def test_the_audit_finds_what_was_lost_or_doubled(history, lost, doubled):
    assert audit(history, [MUSTER, RECRUIT], Counter(["settle-result"])) == (lost, doubled)


@pytest.mark.parametrize(
    ("step", "floors", "queries", "missed"),
    [
        ("campaign page", (7.5, 8), 12, 0),
        ("campaign page", (8.1, 8), 12, 1),
        ("API state", (5, 5), 13, 1),
        ("command: muster", (7, 7), 13, 0),
        ("command: muster", (7.1, 7.1), 9, 1),
        ("settling 100 units", (25, 25), 30, 0),
        ("poll", (1.3, 1.3), 2, 1),
        ("undo", (9, 9), 20, 0),
        ("undo", (3, 4), 20, 1),
    ],
)
def test_each_step_is_held_to_its_target(step, floors, queries, missed, capsys):
    def figures(floors):
        return {"milliseconds": floors, "floors": floors, "queries": queries}

    report = Report()
    tabulate(report, "SQLite", [50, 5000], [{"floor": figures(1), step: figures(each)} for each in floors])
    assert report.missed == capsys.readouterr().out.count("missed") == missed
