"""F4: the boxes in which a club that is starting types the prices from its own book."""

from django import forms

from ledger.fields import Fields
from ledger.views.forms import command_form
from ledger.views.submitting import Attempt
from playbook.settings import Settings

PRICED = {
    "spotlight": "New Battlefields, in Glory",
    "production": "Production, in Glory",
    "fortification": "Fortification, in Sacrifice",
    "alert": "Alert, in bricks",
}


def prices_form(attempt: Attempt, form: str, fields: type[Fields], settings: Settings) -> forms.Form:
    """`fields` has the `settings`. Draw it with `core/parts/own_prices.html`."""
    paths = {f"settings.{name}_prices": name for name in PRICED}
    ours = {path: getattr(settings, f"{name}_cost") for path, name in paths.items()}
    return command_form(
        attempt,
        form,
        fields,
        paths,
        initial={path: getattr(settings, f"{name}_prices") for path, name in paths.items()},
        labels={path: PRICED[name] for path, name in paths.items()},
        hints={path: f"House prices: {cost}, {2 * cost}, {3 * cost}…" for path, cost in ours.items()},
    )
