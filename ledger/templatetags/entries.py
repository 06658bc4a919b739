"""The lines of the log. A page has fifty, which a template takes several times as long to write."""

from collections.abc import Iterable, Iterator
from datetime import tzinfo
from html import escape

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines
from django.utils.timezone import get_current_timezone

from ledger.history import LogLine
from ledger.models import Campaign
from ledger.templatetags.bricks import icon

register = template.Library()

UNDONE = '<span class="badge badge-bad">Undone</span>'
UNDO = f'<span class="badge badge-warn">{icon("undo")}Undo</span>'
RULING = '<span class="badge badge-info">Ruling</span>'
WORKED_OUT = f'<span class="badge">{icon("settings")}Worked out for you</span>'


@register.simple_tag
def log(lines: LogLine | Iterable[LogLine], rewinding: Campaign | None = None) -> SafeString:
    """One line or many, as a list. With `rewinding`, each links to the rewinds that it allows."""
    zone, items = get_current_timezone(), []
    address = reverse("rewind", args=[rewinding.slug, 0]).removesuffix("0/") if rewinding else ""
    for line in [lines] if isinstance(lines, LogLine) else lines:
        notes = [*_notes(line, zone), *(_rewinds(line, rewinding, address) if rewinding else ())]
        summary = normalize_newlines(escape(line.entry.summary)).replace("\n", "<br>")
        struck = ' class="undone"' if line.undone else ""
        items.append(
            f'<li id="entry-{line.entry.revision}"{struck}>\n'
            f"<p>{summary}</p>\n<small>{' '.join(notes)}</small>\n</li>\n"
        )
    return SafeString(f'<ol class="log">{"".join(items)}</ol>')


def _notes(line: LogLine, zone: tzinfo) -> Iterator[str]:
    entry = line.entry
    if line.undone:
        yield UNDONE
    if entry.restores is not None:
        yield UNDO
    elif entry.type == "ruling":
        yield RULING
    if entry.cause is not None:
        yield WORKED_OUT
    yield f"#{entry.revision} ·"
    if entry.actor:
        yield f"{escape(entry.actor)} ·"
    at = entry.at.astimezone(zone)
    yield f'<time datetime="{at.isoformat()}">{at.day} {at:%b %Y, %H:%M}</time>'


def _rewinds(line: LogLine, campaign: Campaign, address: str) -> Iterator[str]:
    revision = line.entry.revision
    if line.entry.restores is not None and not line.undone and revision > campaign.undo_floor:
        yield (
            f'· <a href="{address}{revision - 1}/"><b>Bring back what was undone</b>'
            f'<span class="visually-hidden"> by #{revision}</span></a>'
        )
    if campaign.undo_floor <= revision < campaign.revision:
        yield (
            f'· <a class="nowrap" href="{address}{revision}/">Rewind to here'
            f'<span class="visually-hidden">, #{revision}</span></a>'
        )


@register.simple_tag
def options(labels: dict[str, str], chosen: str) -> SafeString:
    """The inside of one of the filters' menus."""
    return SafeString(
        "".join(
            f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(label)}</option>'
            for value, label in labels.items()
        )
    )
