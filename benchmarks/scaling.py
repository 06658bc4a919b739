"""Export and import at two lengths of campaign, held to their targets."""

from benchmarks.report import Report
from benchmarks.sites import Sites, inside, say

SLACK = 1.2  # ten times the history in twelve times the time
FLAT = 1.5


def report_exports(report: Report, sites: Sites, database: str, shorter: int, longer: int) -> None:
    runs = []
    for battles in (shorter, longer):
        with sites.after(battles, database) as site:
            say(f"Exporting {battles:,} battles from {database}...")
            runs.append(inside(site, "time_exports"))
    most, rows = SLACK * longer / shorter, []
    for step in runs[0]:
        short, long = (run[step] for run in runs)
        slower = long["seconds"] / short["seconds"]
        time = f"{short['seconds']:.2f} s, {long['seconds']:.2f} s: {slower:.1f}×"
        memory, larger = "", 0
        if short["peak_bytes"]:
            larger = long["peak_bytes"] / short["peak_bytes"]
            memory = f"{short['peak_bytes'] / 1e6:.1f} MB, {long['peak_bytes'] / 1e6:.1f} MB: {larger:.1f}×"
        rows.append([step, time, memory, report.verdict(slower <= most and larger <= FLAT)])
    heads = ["step", f"time (at most {most:g}×)", f"peak memory (at most {FLAT}×)", "target"]
    report.table(f"Export and import on {database}, at {shorter:,} and {longer:,} battles", heads, rows)
