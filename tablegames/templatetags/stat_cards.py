from django import template
from django.utils.html import format_html, format_html_join

from playbook.skirmish.game import Stat

register = template.Library()
ACROSS, PITCH, MOST = 10, 14, 40


@register.simple_tag
def studs(stat: Stat) -> str:
    """A plate with a stud for each point. The figure stands beside it, so a screen reader skips this."""
    count = min(stat.studs, MOST)
    if count < 1 or not stat.colour:
        return ""
    plates = format_html_join(
        "",
        '<rect x="{}" y="{}" width="14" height="14"/><circle cx="{}" cy="{}" r="4"/>',
        ((x, y, x + 7, y + 7) for n in range(count) for x, y in [(n % ACROSS * PITCH, n // ACROSS * PITCH)]),
    )
    width, height = min(count, ACROSS) * PITCH + 2, -(-count // ACROSS) * PITCH + 2
    return format_html(
        '<svg class="stud-plate" viewBox="-1 -1 {0} {1}" width="{0}" height="{1}" fill="{2}"'
        ' aria-hidden="true">{3}</svg>',
        width,
        height,
        stat.colour,
        plates,
    )
