"""Pages and commands at each length of campaign, held to their targets."""

from typing import Any

from benchmarks.report import Report
from benchmarks.sites import Sites, inside, say

MOST_GROWTH = 1.2
MOST_QUERIES = 12


def targets(step: str) -> tuple[float | None, int | None]:
    """The most floors and queries that a step may take. Every step must also stay flat."""
    if step.endswith((" page", " state")):
        return 6, MOST_QUERIES
    return {"command": 6, "settling": 20, "poll": 1.2}.get(step.split()[0].rstrip(":")), None


def report_speed(report: Report, sites: Sites, database: str, sizes: list[int], laps: int) -> None:
    runs = []
    for battles in sizes:
        with sites.after(battles, database) as site:
            say(f"Timing {battles:,} battles on {database}...")
            runs.append(inside(site, "time_laps", laps))
    tabulate(report, database, sizes, runs)


def tabulate(report: Report, database: str, sizes: list[int], runs: list[dict[str, Any]]) -> None:
    floors = [run.pop("floor") for run in runs]
    rows = [
        ["floor", *(f"{each['milliseconds']:.2f} ms" for each in floors), "", floors[0]["queries"], "", ""]
    ]
    for step in runs[0]:
        timings = [run[step] for run in runs]
        most_floors, most_queries = targets(step)
        queries = max(each["queries"] for each in timings)
        growth = timings[-1]["floors"] / timings[0]["floors"]
        met = (
            growth <= MOST_GROWTH
            and (most_floors is None or max(each["floors"] for each in timings) <= most_floors)
            and (most_queries is None or queries <= most_queries)
        )
        aims = [most_floors and f"{most_floors}×", most_queries and f"{most_queries} queries"]
        rows.append(
            [
                step,
                *(f"{each['floors']:.2f}× ({each['milliseconds']:.1f} ms)" for each in timings),
                f"{growth:.2f}×" if len(sizes) > 1 else "",
                queries,
                ", ".join(aim for aim in aims if aim),
                report.verdict(met),
            ]
        )
    lengths = [f"{battles:,} battles" for battles in sizes]
    heads = ["step", *lengths, f"growth (at most {MOST_GROWTH}×)", "queries", "at most", "target"]
    report.table(f"Pages and commands on {database}", heads, rows)
