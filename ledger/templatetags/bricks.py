"""The small pictures and figures that every page shares. `docs/reference/page-parts.md` shows each in use."""

from decimal import Decimal
from functools import lru_cache
from typing import Any, Protocol

from django import template
from django.template.defaultfilters import stringfilter
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ledger.templatetags.icons import ICONS
from ledger.ui.art.crests import SHAPES, Crest, crest_parts
from ledger.ui.rule_links import rule_address
from playbook.names import public_name

register = template.Library()
register.filter(stringfilter(public_name))

Figure = Decimal | int | str
# For pictures that follow from plain arguments alone, and that every page repeats.
drawn_once = lru_cache(maxsize=1024)

MOST_PIPS = 6
# The row and column of each brick, in the order that keeps a growing stack a pyramid.
STACK = [(row, diagonal - row) for diagonal in range(4) for row in range(diagonal + 1)]
# Outline and mark: Glory is whole and bears a star, Sacrifice is chipped and bears a cross.
BRICK_SHAPES = {
    "glory": ("h20v11h-20z", "m10 1.5l1.3 2.7 3.2 1.3-3.2 1.3-1.3 2.7-1.3-2.7-3.2-1.3 3.2-1.3z"),
    "sacrifice": ("h20v6l-4 5h-16z", "m6.5 3l5 5m0-5l-5 5"),
}


class Heraldry(Protocol):
    """What a crest needs of a Faction."""

    @property
    def name(self) -> str: ...

    @property
    def crest(self) -> Crest: ...


@register.filter
def figure(value: Figure | None) -> str:
    """A number without trailing zeros, or a dash for none."""
    if value is None or value == "":
        return "\N{EN DASH}"
    return f"{Decimal(str(value)).normalize() + 0:f}"


@register.filter
def inches(value: Figure | None) -> str:
    """A value in Unit Inches: 12.5Ü."""
    return figure(value) + ("" if value is None or value == "" else "Ü")


@register.simple_tag
def delta(change: Figure, unit: str = "") -> SafeString:
    """A gain or a loss with its sign, or "no change"."""
    amount = Decimal(str(change or 0))
    tone, sign = ("gain", "+") if amount > 0 else ("loss", "\N{MINUS SIGN}")
    if not amount:
        return SafeString('<span class="even">no change</span>')
    suffix = unit if unit in ("", "Ü") else f" {unit}"
    return format_html('<span class="{}">{}{}{}</span>', tone, sign, figure(abs(amount)), suffix)


@register.simple_tag
@drawn_once
def icon(name: str) -> SafeString:
    """An icon to stand beside a word. A name that has no picture gets a plain brick."""
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        ICONS.get(name, ICONS["brick"]),
    )


@register.simple_tag
@drawn_once
def bricks(count: int, kind: str, small: bool = False, falling: bool = False) -> SafeString:
    """Glory or Sacrifice as a stack of up to ten bricks, with the number and the word.

    `falling` makes each brick a group of its own, for CSS to drop into place.
    """
    count = int(count or 0)
    places = STACK[: 1 if small else max(count, 1)]
    rows = max(row for row, _ in places) + 1
    columns = max(column for _, column in places) + 1
    corners = [f"M{1 + 20 * column + 10 * row} {4 + 11 * (rows - 1 - row)}" for row, column in places]
    groups = [[corner] for corner in corners] if falling else [corners]
    return format_html(
        '<span class="bricks bricks-{kind}{small}{none}">'
        '<svg width="{width}" height="{height}" viewBox="0 0 {width} {height}" aria-hidden="true">'
        "{stack}</svg><span><b>{count}</b> {word}</span></span>",
        kind=kind,
        small=" bricks-small" if small else "",
        none="" if count else " bricks-none",
        width=20 * columns + 2,
        height=11 * rows + 5,
        stack=SafeString("".join(_brick_paths(kind, group) for group in groups)),
        count=count,
        word=kind.title(),
    )


def _brick_paths(kind: str, corners: list[str]) -> str:
    studs, bodies, marks = (
        "".join(corner + part for corner in corners)
        for part in ("m2.5 0v-3h5v3m5 0v-3h5v3", *BRICK_SHAPES[kind])
    )
    return f'<g><path d="{studs}"/><path d="{bodies}"/><path class="bricks-mark" d="{marks}"/></g>'


@register.filter
def ink(colour: str) -> str:
    """White if it meets WCAG AA on a #rrggbb colour; where it does not, black does."""
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return "#ffffff" if 1.05 / (luminance + 0.05) >= 4.5 else "#000000"


@register.simple_tag
def crest(faction: Heraldry | None, large: bool = False) -> SafeString:
    """A Faction's crest; an empty shield for nobody."""
    return _crest(faction.crest if faction else None, large)


@drawn_once
def _crest(borne: Crest | None, large: bool) -> SafeString:
    return format_html(
        '<svg class="crest{}{}" viewBox="0 0 28 32" aria-hidden="true">{}</svg>',
        " crest-large" if large else "",
        "" if borne else " crest-none",
        SafeString(crest_parts(borne) if borne else f'<path fill="none" d="{SHAPES["shield"][0]}"/>'),
    )


@register.simple_tag
def chip(faction: Heraldry | None, href: str = "", nobody: str = "Unclaimed") -> SafeString:
    """A crest and a name, as a link if there is somewhere to go."""
    label = format_html("{}<span>{}</span>", crest(faction), faction.name if faction else nobody)
    if faction and href:
        return format_html('<a class="chip" href="{}">{}</a>', href, label)
    return format_html('<span class="chip">{}</span>', label)


@register.simple_tag
def rule(number: str | None) -> str:
    """A refusal's link to the rule that it cites, or nothing when it cites none."""
    return _rule_link(rule_address(number), number) if number else ""


@drawn_once
def _rule_link(address: str, number: str) -> SafeString:
    return format_html('<a class="rule" href="{0}" aria-label="Rule {1}">{1}</a>', address, number)


@register.simple_tag
def why(*cited: Any) -> str:
    """A card's one link to the rules behind it. It takes numbers, and lists of numbers or of things with a `rule`."""
    things = (each for some in cited if some for each in ([some] if isinstance(some, str) else some))
    numbers = (each["rule"] if isinstance(each, dict) else getattr(each, "rule", each) for each in things)
    return _why_link(tuple(dict.fromkeys(filter(None, numbers))))


@drawn_once
def _why_link(numbers: tuple[str, ...]) -> str:
    link = '<a class="rule why" href="{}?only={}">Why?</a>'
    return format_html(link, reverse("rules"), ",".join(numbers)) if numbers else ""


@register.simple_tag
def meter(used: Figure, cap: Figure, label: str = "", unit: str = "Ü") -> SafeString:
    """How much of a cap is used, in words and as a bar."""
    spent, limit = Decimal(str(used or 0)), Decimal(str(cap or 0))
    over = spent > limit
    percent = 100 if over else int(100 * spent / limit) if spent > 0 else 0
    return format_html(
        '<span class="meter{tone}"><span>{label}</span> <b>{used}{unit} of {cap}{unit}{excess}</b>'
        '<svg aria-hidden="true"><rect width="{percent}%" height="100%"/></svg></span>',
        tone=" meter-over" if over else "",
        label=label,
        used=figure(spent),
        cap=figure(limit),
        unit=unit,
        excess=f", {figure(spent - limit)}{unit} over" if over else "",
        percent=percent,
    )


@register.simple_tag
@drawn_once
def pips(count: int, kind: str, disrupted: int = 0) -> SafeString:
    """An Alert or Fortification level, or a count of Facilities of which some are disrupted."""
    word = {"alert": "Alert", "fortification": "Fortification", "facility": "Production"}[kind]
    count, disrupted = int(count or 0), int(disrupted or 0)
    # Past a handful, pips cannot be counted at a glance and the number stands alone.
    row = "<i></i>" * (count - disrupted) + '<i class="pip-off"></i>' * disrupted
    return format_html(
        '<span class="pips pips-{}">{}<span>{} <b>{}</b>{}</span>'
        '<span class="pip-row" aria-hidden="true">{}</span></span>',
        kind,
        icon(kind),
        word,
        count,
        f" ({disrupted} disrupted)" if disrupted else "",
        SafeString(row if count <= MOST_PIPS else ""),
    )
