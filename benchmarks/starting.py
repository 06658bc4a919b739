"""How long `scripts/serve` takes to answer, once it has run before."""

from statistics import median
from time import perf_counter

from benchmarks.report import Report
from benchmarks.sites import Sites
from tests.support import CHECKOUT
from tests.support.processes import Installation, Server, free_port, listening

MOST_SECONDS = 3
STARTS = 3


def seconds_to_answer(site: Installation) -> float:
    port, began = free_port(), perf_counter()
    server = site.start("serve", "--port", str(port), kind=Server)
    server.port = port
    server.wait_for(lambda: listening(port) and server.fetch("/")[0] == 200, "the site answered")
    seconds = perf_counter() - began
    server.stop()
    return seconds


def report_start(report: Report, sites: Sites, battles: int) -> None:
    with sites.after(battles) as site:
        # The script takes the place of the command and its first word.
        site.command = ["sh", "-c", 'shift; exec "$0" "$@"', str(CHECKOUT / "scripts" / "serve")]
        seconds_to_answer(site)
        seconds = median(seconds_to_answer(site) for _ in range(STARTS))
    row = [f"{seconds:.1f} s", f"{MOST_SECONDS} s", report.verdict(seconds <= MOST_SECONDS)]
    report.table("A second start", ["until the first page", "at most", "target"], [row])
