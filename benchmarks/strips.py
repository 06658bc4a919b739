"""The page of a long forum battle, against that of a short one."""

from benchmarks.report import Report
from benchmarks.sites import Sites, inside, say

TURNS = (5, 50)
PHOTOS_IN_A_TURN = 20
SLACK = 1.2


def report_strips(report: Report, sites: Sites, database: str, laps: int) -> None:
    with sites.empty(database) as site:
        say(f"Publishing {sum(TURNS)} turns on {database}...")
        found = inside(site, "time_strips", TURNS, PHOTOS_IN_A_TURN, laps)
    rows = []
    for step, (short, long) in found.items():
        slower = long["milliseconds"] / short["milliseconds"]
        cells = (f"{each['milliseconds']:.1f} ms, {each['queries']} queries" for each in (short, long))
        met = slower <= SLACK and short["queries"] == long["queries"]
        rows.append([step, *cells, f"{slower:.2f}×", report.verdict(met)])
    sizes = (f"{turns} turns, {turns * PHOTOS_IN_A_TURN:,} photos" for turns in TURNS)
    report.table(f"A forum battle on {database}", ["step", *sizes, f"at most {SLACK}×", "target"], rows)
