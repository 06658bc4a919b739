"""House rules that are kept from one campaign for the next, and opening a campaign with them."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from campaign.commands.settings import SettingsFields
from campaign.models import SavedRules
from ledger.fields import Fields, Name, Whole
from ledger.gateway import open_campaign
from ledger.models import Campaign
from ledger.snapshots import plain
from playbook.refusal import Refusal, invalid
from playbook.settings import Settings

MOST_SAVED = 20


class NewCampaignFields(Fields):
    name = Name()
    house_rules = Whole(
        1, 10**8, required=False, allow_null=True, help_text="The id of rules that you saved."
    )
    settings = SettingsFields(required=False, help_text="Each takes the place of a saved one.")


class SaveRulesFields(Fields):
    name = Name(help_text="Any that you saved under this name are replaced.")
    settings = SettingsFields()


def saved_rules(user: User) -> QuerySet[SavedRules]:
    return SavedRules.objects.filter(owner=user).order_by("-pk")


@transaction.atomic
def save_rules(user: User, name: str, settings: Mapping[str, Any]) -> SavedRules:
    if saved_rules(user).exclude(name=name).count() >= MOST_SAVED:
        raise invalid(f"You have room for {MOST_SAVED} sets of house rules. Forget one first.", "name")
    whole = plain(vars(Settings.read(settings)))
    return SavedRules.objects.update_or_create(owner=user, name=name, defaults={"settings": whole})[0]


def forget_rules(user: User, number: int) -> None:
    if not saved_rules(user).filter(pk=number).delete()[0]:
        raise Refusal("not-found", "You have saved no such house rules.")


def chosen_settings(user: User, opening: Mapping[str, Any]) -> dict[str, Any]:
    """Every setting, for the values of `NewCampaignFields`."""
    saved: Mapping[str, Any] = {}
    if number := opening.get("house_rules"):
        if not (rules := saved_rules(user).filter(pk=number).first()):
            raise invalid("You have saved no such house rules. Pick others.", "house_rules")
        saved = rules.settings
    return dict(plain(vars(Settings.read({**saved, **opening.get("settings", {})}))))


def open_as_chosen(user: User, opening: Mapping[str, Any]) -> Campaign:
    return open_campaign(user, opening["name"], chosen_settings(user, opening))
