"""`{% load qr %}`: QR codes, and the whole addresses that go in them."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from ledger.ui import addresses

register = template.Library()
register.filter(addresses.is_loopback)


@register.simple_tag(takes_context=True)
def absolute(context: template.RequestContext, path: str) -> str:
    return addresses.absolute(context.request, path)


@register.simple_tag
def qr(url: str, label: str = "QR code of the link") -> str:
    """A QR code as SVG. Black on white in either theme, since some cameras read nothing else."""
    import segno

    picture = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr")
    opening = format_html('<svg role="img" aria-label="{}" width="220" height="220"', label)
    return opening + mark_safe(picture.removeprefix("<svg"))  # only figures: the address is not in it as text
