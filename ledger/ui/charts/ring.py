"""Names round a ring, with a tie between each pair that has met."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin, tau

from django.utils.safestring import SafeString

from ledger.templatetags.bricks import ink
from ledger.ui.charts.canvas import WIDTH, canvas, clipped, paint, tag

# Past these, names and counts would run into each other, and are left to the table.
MOST_NAMED, MOST_COUNTED = 6, 15


@dataclass(frozen=True)
class Node:
    name: str
    badge: str  # two characters at most
    colour: str


@dataclass(frozen=True)
class Tie:
    one: int  # places among the nodes
    other: int
    count: int


def ring(label: str, nodes: Sequence[Node], ties: Sequence[Tie]) -> SafeString:
    named = len(nodes) <= MOST_NAMED
    radius, size, height = (108, 15, 296) if named else (154, 12, WIDTH)
    turns = [tau * place / len(nodes) for place in range(len(nodes))]
    spots = [(WIDTH / 2 + radius * sin(turn), height / 2 - radius * cos(turn)) for turn in turns]
    most = max((tie.count for tie in ties), default=1)
    strokes, marks = [], []
    for tie in ties:
        (x1, y1), (x2, y2) = spots[tie.one], spots[tie.other]
        width = 1 + (6 if named else 2) * tie.count / most
        strokes.append(tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke_width=width, class_="chart-tie"))
        if len(ties) <= MOST_COUNTED:
            # Off the middle, where the ring's diameters all cross.
            x, y = x1 + (x2 - x1) * 0.4, y1 + (y2 - y1) * 0.4
            marks.append(tag("circle", cx=x, cy=y, r=11, class_="chart-count"))
            marks.append(tag("text", str(tie.count), x=x, y=y + 4, class_="chart-name chart-middle"))
    for node, (x, y) in zip(nodes, spots, strict=True):
        colour = paint(node.colour)
        title = tag("title", node.name)
        marks.append(tag("circle", title, cx=x, cy=y, r=size, fill=colour, class_="chart-mark"))
        marks.append(tag("text", node.badge, x=x, y=y + 4.5, fill=ink(colour), class_="chart-badge"))
        if named:
            beside = y - 21 if y < height / 2 - 1 else y + 30
            marks.append(tag("text", clipped(node.name, 16), x=x, y=beside, class_="chart-name chart-middle"))
    return canvas(label, height, strokes + marks)
