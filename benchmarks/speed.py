"""Pages and commands at each length of campaign, held to their targets."""

from contextlib import ExitStack
from math import ceil
from statistics import median
from typing import Any

from benchmarks.report import Report
from benchmarks.sites import Sites, inside, say

MOST_GROWTH = 1.2
MOST_QUERIES = 12
# The sizes take turns, or a machine whose speed drifts would seem to slow with the campaign.
PASSES = 5


def targets(step: str) -> tuple[float | None, int | None]:
    """The most floors and queries that a step may take. Every step must also stay flat."""
    if step.endswith((" page", " state")):
        return 8, MOST_QUERIES
    return {"command": 7, "settling": 25, "poll": 1.2}.get(step.split()[0].rstrip(":")), None


def report_speed(report: Report, sites: Sites, database: str, sizes: list[int], laps: int) -> None:
    passes: dict[int, list[dict[str, Any]]] = {battles: [] for battles in sizes}
    with ExitStack() as kept:
        opened = {battles: kept.enter_context(sites.after(battles, database)) for battles in passes}
        for _ in range(PASSES):
            for battles, site in opened.items():
                say(f"Timing {battles:,} battles on {database}...")
                passes[battles].append(inside(site, "time_laps", ceil(laps / PASSES)))
    tabulate(report, database, sizes, [_middle(passes[battles]) for battles in sizes])


def _middle(passes: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        step: {name: median(each[step][name] for each in passes) for name in figures}
        for step, figures in passes[0].items()
    }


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
