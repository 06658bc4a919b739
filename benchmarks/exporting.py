"""Times every export and the import, of the campaign in the database that the environment names."""

import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from time import perf_counter

from django.db import transaction

from benchmarks.club import account
from campaign.exports.formats import FORMATS, export
from campaign.imports import import_campaign
from ledger.access.caller import admit
from ledger.books import Books
from ledger.models import Campaign

RUNS = 5  # a short campaign exports in a few hundredths of a second, so one run is mostly noise


@dataclass(frozen=True)
class Cost:
    seconds: float
    bytes: int  # of the file
    peak_bytes: int | None  # the most that Python held at once; None if it was not traced


def measure(memory: bool = True, clock: Callable[[], float] = perf_counter) -> dict[str, Cost]:
    """By "export json", "export csv" and so on, and "import". Tracing is slow, so it has a run of its own."""
    gm, slug = account("gm"), Campaign.objects.earliest("pk").slug

    def size_of(format: str) -> int:
        return sum(map(len, export(Books(*admit(gm, slug)), format).pieces))

    import openpyxl  # noqa: F401  # or else the first workbook would be charged for loading it

    costs = {}
    for format in FORMATS:
        seconds = inf
        for _ in range(RUNS):
            began = clock()
            size = size_of(format)
            seconds = min(seconds, clock() - began)
        costs[f"export {format}"] = Cost(seconds, size, peak_of(partial(size_of, format)) if memory else None)
    content = b"".join(export(Books(*admit(gm, slug))).pieces)
    with transaction.atomic():
        began = clock()
        import_campaign(gm, content)
        costs["import"] = Cost(clock() - began, len(content), None)
        transaction.set_rollback(True)  # the site is kept for the next run
    return costs


def peak_of(work: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
