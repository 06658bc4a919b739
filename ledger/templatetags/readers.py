"""Whose drafts and saved pages a browser may show."""

from django import template
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

register = template.Library()


@register.filter
def reader(request: HttpRequest) -> str:
    """A hash that stands for the account without naming it. It is empty for a stranger."""
    if not request.user.is_authenticated:
        return ""
    return salted_hmac("glorybrick.reader", str(request.user.pk), algorithm="sha256").hexdigest()[:20]
