"""What each way of starting asks: the campaign's name, and its house rules."""

from typing import Any

from django.contrib.auth.models import User
from django.http import QueryDict

from campaign.core.own_prices import prices_form
from campaign.core.saved_rules import NewCampaignFields, saved_rules
from ledger.fields import Fields, read
from ledger.views.forms import command_form
from ledger.views.parsing import parse_form
from ledger.views.submitting import Attempt
from playbook.settings import Settings

FORM = "new"


def read_opening(fields: type[Fields], posted: QueryDict) -> dict[str, Any]:
    given = parse_form(fields, posted)
    # A list of prices that was left blank must not wipe out a saved one.
    given["settings"] = {name: value for name, value in given.get("settings", {}).items() if value != []}
    return read(fields, given)


def opening_forms(user: User, attempt: Attempt, fields: type[Fields] = NewCampaignFields) -> dict[str, Any]:
    """The context for `starting/parts/opening.html`. Only somebody who has saved house rules is asked which."""
    saved = list(saved_rules(user).values_list("pk", "name"))
    form = command_form(
        attempt,
        FORM,
        fields,
        ["name", *(["house_rules"] if saved else [])],
        choices={"house_rules": [("", "Our house defaults"), *saved]},
    )
    return {"form": form, "prices": prices_form(attempt, FORM, fields, Settings())}
