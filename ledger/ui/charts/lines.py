"""Lines over whole steps, such as rounds. Each has a marker of its own, so colour is never the only sign."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from django.utils.safestring import SafeString

from ledger.ui.charts.canvas import PLAIN, WIDTH, Number, brief, canvas, joined, paint, step_for, tag

MARKERS = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "M-3.6-3.6h7.2v7.2h-7.2z",
    "M0-5L5 4H-5z",
    "M0-5.4L5 0 0 5.4-5 0z",
    "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3z",
    "M0 5L5-4H-5z",
    "M0-6L1.7-2 5.7-1.8 2.6 1 3.6 5 0 2.8-3.6 5-2.6 1-5.7-1.8-1.7-2z",
    "M-4.5-4.5h9L1 0 4.5 4.5h-9L-1 0z",
)
DASHES = ("none", "7 3", "2 3", "9 3 2 3")
MOST_LINES = len(MARKERS)
MOST_MARKERS = 10
HEIGHT, LEFT, RIGHT, TOP, FOOT = 220, 40, WIDTH - 14, 14, 178
APART = 3

Spot = tuple[float, float]


@dataclass(frozen=True)
class Series:
    name: str
    points: Mapping[int, Number]  # zero or more, by step
    colour: str = PLAIN


def lines(label: str, series: Sequence[Series], *, across: str) -> SafeString:
    """A line chart. `across` names the steps."""
    steps = [step for line in series for step in line.points] or [0]
    first, last = min(steps), max(steps)
    highest = max((float(value) for line in series for value in line.points.values()), default=0) or 1
    rise = step_for(highest, 5)
    rungs = ceil(highest / rise)

    def x(step: int) -> float:
        return LEFT + 8 + (RIGHT - LEFT - 8) * ((step - first) / (last - first) if last > first else 0.5)

    def y(value: Number) -> float:
        return FOOT - (FOOT - TOP) * float(value) / (rungs * rise)

    parts = [tag("text", across, x=(LEFT + RIGHT) / 2, y=HEIGHT - 3, class_="chart-middle")]
    for mark in (rung * rise for rung in range(rungs + 1)):
        parts.append(tag("path", d=f"M{LEFT} {y(mark):.1f}H{RIGHT + 8}", class_="chart-grid"))
        parts.append(tag("text", brief(mark), x=LEFT - 6, y=y(mark) + 4, class_="chart-end"))
    stride = int(step_for(last - first, 7))
    for step in range(ceil(first / stride) * stride, last + 1, stride):
        parts.append(tag("text", str(step), x=x(step), y=FOOT + 23, class_="chart-middle"))

    # Lines that are level run side by side, or the last drawn would hide the rest.
    level: dict[tuple[int, Number], list[int]] = defaultdict(list)
    for place, line in enumerate(series):
        for point in line.points.items():
            level[point].append(place)
    for place, line in reversed(list(enumerate(series))):
        spots = []
        for step, value in sorted(line.points.items()):
            shift = (level[step, value].index(place) - (len(level[step, value]) - 1) / 2) * APART
            spots.append((x(step) + shift, y(value) + shift))
        every = ceil(len(spots) / MOST_MARKERS) or 1
        parts.append(tag("g", tag("title", line.name), *_drawn(line, place, spots, spots[::-every])))
    return canvas(label, HEIGHT, parts)


def key_of_lines(series: Sequence[Series]) -> SafeString:
    samples = (
        tag(
            "svg", *_drawn(line, place, [(1, 7), (35, 7)], [(18, 7)]), viewBox="0 0 36 14", aria_hidden="true"
        )
        for place, line in enumerate(series)
    )
    items = (tag("li", sample, line.name) for sample, line in zip(samples, series, strict=True))
    return tag("ul", joined(items), class_="chart-key")


def _drawn(line: Series, place: int, spots: list[Spot], marked: list[Spot]) -> Iterator[SafeString]:
    colour, points = paint(line.colour), " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)
    dashes = DASHES[place % len(DASHES)]
    # The casing keeps a white line visible by day, and a black one by night.
    yield tag("polyline", points=points, stroke_dasharray=dashes, class_="chart-casing")
    yield tag("polyline", points=points, stroke_dasharray=dashes, stroke=colour, class_="chart-line")
    for x, y in marked:
        at = f"translate({x:.1f} {y:.1f})"
        yield tag("path", d=MARKERS[place % MOST_LINES], transform=at, fill=colour, class_="chart-mark")
