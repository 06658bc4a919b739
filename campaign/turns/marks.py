"""Arrows and circles on a photo. They are kept as figures beside the orders, and so are exactly as sealed."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign.models.turns import Orders
from ledger.fields import Choice, Fields, Several, Whole


class MarkFields(Fields):
    kind = Choice(Orders.MARK_KINDS)
    points = Several(
        child=Whole(0, Orders.ACROSS),
        min_length=4,
        max_length=4,
        help_text="`[x, y, x, y]`, in thousandths of the photo: an arrow's tail and tip, or a circle's box.",
    )


def shapes(marks: Iterable[Mapping[str, Any]]) -> list[dict[str, str]]:
    """Each mark as the attributes of an SVG line or ellipse, in percentages."""
    found = []
    for mark in marks:
        x1, y1, x2, y2 = mark["points"]
        if mark["kind"] == "arrow":
            figures = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
        else:
            centre = {"cx": (x1 + x2) / 2, "cy": (y1 + y2) / 2}
            figures = centre | {"rx": abs(x2 - x1) / 2, "ry": abs(y2 - y1) / 2}
        found.append({name: f"{100 * value / Orders.ACROSS:g}%" for name, value in figures.items()})
    return found
