"""Batches of recruits at two lengths, and one that passes the limit on units."""

from benchmarks.report import Report
from benchmarks.scaling import SLACK
from benchmarks.sites import Sites, inside

SHORT, LONG, RECRUITS = 50, 200, 50
REFUSED_WITHIN = 0.1  # seconds


def report_batches(report: Report, sites: Sites, database: str) -> None:
    with sites.empty(database) as site:
        short, long, refused = inside(site, "time_batches", [SHORT, RECRUITS], [LONG, RECRUITS], [LONG, 500])
    most, slower = SLACK * LONG / SHORT, long / short
    rows = [
        [
            f"{SHORT} and {LONG} steps of {RECRUITS} recruits",
            f"{short:.2f} s, {long:.2f} s: {slower:.1f}×",
            f"{most:g}×",
            report.verdict(slower <= most),
        ],
        [
            f"refusing {LONG} steps of 500",
            f"{refused:.3f} s",
            f"{REFUSED_WITHIN} s",
            report.verdict(refused <= REFUSED_WITHIN),
        ],
    ]
    report.table(f"Batches on {database}", ["batch", "time", "at most", "target"], rows)
