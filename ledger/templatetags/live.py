from typing import Any

from django import template
from django.db.models import Model

from ledger.ui.polling import mark

register = template.Library()


@register.inclusion_tag("parts/live.html", takes_context=True)
def live(context: template.Context, address: str, row: Model, hurry: bool = False) -> dict[str, Any]:
    """Keeps the page up to date with `row`. `address` is its `ledger.ui.polling.pulse` route."""
    return {
        "poll": f"{address}?seen={mark(row)}",
        "seconds": 1 if hurry else 4,
        # Reloading a form's answer would send the form again.
        "keep": context["request"].method != "GET",
        "here": context["request"].get_full_path(),
    }
