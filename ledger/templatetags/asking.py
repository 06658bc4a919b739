"""A button that asks before it acts, with no script."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def ask_first(
    content: SafeString, label: str, of: object = "", name: str = "", value: object = "", style: str = ""
) -> SafeString:
    """`{% ask_first "Pass" %}What it costs.{% endask_first %}`, inside the form, in place of its button.

    `of` tells like buttons apart for a screen reader. `style` is the classes of the first button.
    """
    context = {"question": content, "label": label, "of": of, "name": name, "value": value, "style": style}
    return render_to_string("parts/ask_first.html", context)
