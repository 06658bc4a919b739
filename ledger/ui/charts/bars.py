"""Bars that run across, each under its own name and figure."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from ledger.ui.charts.canvas import PLAIN, WIDTH, Number, brief, canvas, clipped, paint, tag

PITCH = 38


@dataclass(frozen=True)
class Bar:
    name: str
    value: Number  # zero or more
    colour: str = PLAIN
    shown: str = ""  # the value in words, such as "12%"


def bars(label: str, rows: Sequence[Bar], *, full: Number | None = None) -> SafeString:
    """A bar chart. A bar of `full` fills the width; without it, the longest does."""
    top = max([float(full or 0), *(float(row.value) for row in rows)]) or 1
    parts = []
    for place, row in enumerate(rows):
        y, shown = place * PITCH, row.shown or brief(row.value)
        parts += [
            tag("text", clipped(row.name, max(40 - len(shown), 10)), x=1, y=y + 13, class_="chart-name"),
            tag("text", shown, x=WIDTH - 1, y=y + 13, class_="chart-name chart-end"),
            tag("rect", x=1, y=y + 18, width=WIDTH - 2, height=12, rx=3, class_="chart-track"),
        ]
        if (width := (WIDTH - 2) * float(row.value) / top) > 0:
            box = {"x": 1, "y": y + 18, "width": max(width, 1), "height": 12, "rx": 3}
            parts.append(tag("rect", fill=paint(row.colour), class_="chart-mark", **box))
    return canvas(label, max(len(rows), 1) * PITCH - 6, parts)
