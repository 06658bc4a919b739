"""The most memory that the largest pictures take, when two are sent at once."""

import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from typing import Any

from PIL import Image

from battles.stories.pictures import prepare
from benchmarks.report import Report

# The format, its pixels, its size, what makes it quick to save, and the most megabytes.
LARGEST: list[tuple[str, str, tuple[int, int], dict[str, int], int]] = [
    ("PNG", "RGBA", (10_000, 7_990), {"compress_level": 1}, 500),
    ("JPEG", "RGB", (12_000, 9_000), {}, 500),
    # Their libraries hold several copies of the whole picture while they decode it.
    ("AVIF", "RGB", (10_000, 7_990), {"speed": 10}, 0),
    ("WEBP", "RGB", (10_000, 7_990), {"method": 0}, 0),
]


def blank(format: str, mode: str, size: tuple[int, int], options: dict[str, int]) -> bytes:
    saved = BytesIO()
    Image.new(mode, size, "red").save(saved, format, **options)
    return saved.getvalue()


def peak_megabytes(sent: bytes) -> int:
    with ThreadPoolExecutor(2) as phones:
        list(phones.map(prepare, [sent, sent]))
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 1_000_000


def in_a_new_process(job: Callable[..., Any], *arguments: Any) -> Any:
    """A process's peak never comes down, so each job has its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def report_pictures(report: Report) -> None:
    rows = []
    for format, mode, size, options, most in LARGEST:
        peak = in_a_new_process(peak_megabytes, in_a_new_process(blank, format, mode, size, options))
        target = [f"{most} MB", report.verdict(peak <= most)] if most else ["", ""]
        rows.append([f"{format}, {size[0]:,} × {size[1]:,}", f"{peak:,} MB", *target])
    report.table("Two large pictures at once", ["picture", "peak memory", "at most", "target"], rows)
