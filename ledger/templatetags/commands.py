"""The hidden part of a form that gives a command."""

import secrets
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def command(context: template.Context, name: str, **fixed: Any) -> SafeString:
    """`{% command "fortify" battlefield=place %}`. A row stands for its key; None is left out."""
    hidden = {
        "csrfmiddlewaretoken": context["csrf_token"],
        "command": name,
        "nonce": secrets.token_urlsafe(9),
        "expected_round": context["campaign"].round,
        **fixed,
    }
    pairs = ((name, getattr(value, "key", value)) for name, value in hidden.items() if value is not None)
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', pairs)


@register.simple_tag
def nonce() -> SafeString:
    """A hidden nonce, for a form that gives no command, and whose view uses `create_once`."""
    return format_html('<input type="hidden" name="nonce" value="{}" data-once>', secrets.token_urlsafe(9))
