"""Measure the site's speed, and print Markdown tables. The exit status is 1 if a target is missed."""

import os
import signal
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from subprocess import CalledProcessError

import pytest

from benchmarks.archiving import report_archive
from benchmarks.batches import report_batches
from benchmarks.first_visit import report_first_visit
from benchmarks.load import report_load
from benchmarks.pictures import report_pictures
from benchmarks.report import Report
from benchmarks.scaling import report_exports
from benchmarks.sites import POSTGRESQL, SQLITE, Sites, say
from benchmarks.speed import report_speed
from benchmarks.stalling import report_stalls
from benchmarks.starting import report_start
from benchmarks.strips import report_strips
from tests.support import CHECKOUT

PARTS = ["speed", "exports", "batches", "archive", "strips", "visit", "start", "stalls", "pictures", "load"]
DATABASES = {"sqlite": SQLITE, "postgresql": POSTGRESQL}


def count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise ArgumentTypeError(f"give a whole number above 0, not {text!r}")
    return int(text)


def read_arguments() -> Namespace:
    parser = ArgumentParser(
        "scripts/benchmark", description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--keep", type=Path, default=CHECKOUT / "build/campaigns", metavar="DIR", help="for built campaigns")
    add("--parts", nargs="+", choices=PARTS, default=PARTS, help="what to measure")
    add("--sizes", nargs="+", type=count, default=[50, 500, 5000], metavar="N", help="battles in a campaign")
    add(
        "--databases",
        nargs="+",
        choices=DATABASES,
        default=list(DATABASES),
        help="for speed, exports, batches and strips",
    )
    add("--megabytes", type=count, default=1000, metavar="N", help="of photos, in the archive")
    add("--laps", type=count, default=50, metavar="N", help="times that each step is timed")
    add("--campaigns", type=count, default=40, metavar="N", help="of five players, in the load test")
    add("--rounds", type=count, default=1, metavar="N", help="that each of those plays")
    asked = parser.parse_args()
    if "exports" in asked.parts and len(set(asked.sizes)) < 2:
        parser.error("exports are compared at two sizes: give another, or choose other --parts")
    return asked


def measure(asked: Namespace) -> Report:
    report, sizes = Report(), sorted(set(asked.sizes))
    with Sites(asked.keep.resolve()) as sites:
        if "speed" in asked.parts:
            for name in asked.databases:
                report_speed(report, sites, DATABASES[name], sizes, asked.laps)
        if "exports" in asked.parts:
            for name in asked.databases:
                report_exports(report, sites, DATABASES[name], *sizes[:2])
        if "batches" in asked.parts:
            for name in asked.databases:
                report_batches(report, sites, DATABASES[name])
        if "archive" in asked.parts:
            report_archive(report, sites, asked.megabytes)
        if "strips" in asked.parts:
            for name in asked.databases:
                report_strips(report, sites, DATABASES[name], asked.laps)
        if "visit" in asked.parts:
            report_first_visit(report, sites, sizes[0])
        if "start" in asked.parts:
            report_start(report, sites, sizes[-1])
        if "pictures" in asked.parts:
            report_pictures(report)
        if "stalls" in asked.parts:
            report_stalls(report, sites)
        if "load" in asked.parts:
            report_load(report, sites, asked.campaigns, asked.rounds)
    return report


def main() -> int:
    asked = read_arguments()
    # A benchmark must never reach a real site's database, broker or mail server.
    for name in [*os.environ]:
        if name.startswith(("GLORYBRICK_", "PG")) or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    try:
        missed = measure(asked).missed
    except (pytest.skip.Exception, pytest.fail.Exception, CalledProcessError, OSError) as error:
        say(f"benchmark: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    say(f"Targets missed: {missed}." if missed else "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
