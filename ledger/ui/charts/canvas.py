"""What every chart shares. Text and attributes are always escaped."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import count

from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

Number = Decimal | float
# As wide as a phone's card, so that its text is never scaled down much.
WIDTH = 340
PLAIN = "#2f68dd"


def tag(name: str, *inside: str, **attributes: str | float) -> SafeString:
    """An SVG element. `class_` is `class`, and `stroke_width` is `stroke-width`."""
    pairs = (
        (key.rstrip("_").replace("_", "-"), value if isinstance(value, str) else f"{round(value, 1):g}")
        for key, value in attributes.items()
    )
    return format_html("<{0}{1}>{2}</{0}>", name, format_html_join("", ' {}="{}"', pairs), joined(inside))


def joined(parts: Iterable[str]) -> SafeString:
    return mark_safe("".join(map(conditional_escape, parts)))


def canvas(label: str, height: float, parts: Iterable[str]) -> SafeString:
    return tag("svg", *parts, class_="chart", viewBox=f"0 0 {WIDTH} {height:g}", role="img", aria_label=label)


def paint(colour: str) -> str:
    return colour if re.fullmatch("#[0-9a-fA-F]{6}", colour) else PLAIN


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def brief(value: Number) -> str:
    """Short enough for an axis: 12.5, 40k, 3M."""
    for size, letter in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(float(value)) >= max(size, 1e4):
            return f"{float(value) / size:.3g}{letter}"
    return f"{round(float(value), 2):g}"


def step_for(span: float, most: int) -> float:
    """The least of 1, 2, 5, 10 … that covers `span` in `most` steps."""
    steps = (digit * 10.0**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
