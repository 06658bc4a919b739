"""The most memory that the largest pictures take, when two are sent at once."""

import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from typing import Any

from PIL import Image
from pillow_heif import register_heif_opener

from battles.stories.pictures import prepare
from benchmarks.report import Report

# The format, its pixels, its size, and how it is saved: quickly, and some with colour at full resolution.
LARGEST: list[tuple[str, str, tuple[int, int], dict[str, Any]]] = [
    ("PNG", "RGBA", (10_000, 7_990), {"compress_level": 1}),
    ("JPEG", "RGB", (12_000, 9_000), {}),
    ("JPEG", "RGB", (8_160, 6_120), {"progressive": True, "subsampling": "4:4:4"}),
    ("HEIF", "RGB", (8_160, 6_120), {"enc_params": {"preset": "ultrafast"}}),
    ("AVIF", "RGBA", (6_000, 5_000), {"speed": 10, "subsampling": "4:4:4"}),
    ("WEBP", "RGB", (5_000, 5_000), {"method": 0}),
]
MOST_MEGABYTES = 500


def blank(format: str, mode: str, size: tuple[int, int], options: dict[str, Any]) -> bytes:
    register_heif_opener()
    saved = BytesIO()
    Image.new(mode, size, "#f008" if mode == "RGBA" else "red").save(saved, format, **options)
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
    for format, mode, size, options in LARGEST:
        peak = in_a_new_process(peak_megabytes, in_a_new_process(blank, format, mode, size, options))
        target = [f"{MOST_MEGABYTES} MB", report.verdict(peak <= MOST_MEGABYTES)]
        name = f"progressive {format}" if "progressive" in options else format
        rows.append([f"{name}, {size[0]:,} × {size[1]:,}", f"{peak:,} MB", *target])
    report.table("Two large pictures at once", ["picture", "peak memory", "at most", "target"], rows)
