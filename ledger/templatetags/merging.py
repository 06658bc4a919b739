"""The tag round a form's fields that show something stored."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ledger.views.merging import DRAWN, drawn_field

register = template.Library()


@register.simple_block_tag(takes_context=True)
def merged(context: template.RequestContext, content: SafeString, form: object = "") -> SafeString:
    """`{% merged %}…{% endmerged %}`, in a `merging` view. Several on one page each need a name."""
    drawn = drawn_field(context.request, str(form), content)
    if not drawn:
        return content
    return format_html('{}<input type="hidden" name="{}" value="{}">', content, DRAWN, drawn)
