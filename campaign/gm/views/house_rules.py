"""The page of a campaign's settings."""

from dataclasses import dataclass
from decimal import Decimal

from django.forms import BoundField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.commands.settings import ChangeSettingsFields, SettingsFields
from campaign.core.own_prices import PRICED
from campaign.gm.views.base import desk_page, not_now
from ledger.books import Books
from ledger.fields import fields_of
from ledger.models import Phase
from ledger.views.forms import command_form
from ledger.views.merging import merging
from ledger.views.pages import gm_page
from ledger.views.submitting import submit
from playbook.settings import Settings
from playbook.words import figure

FROM_THE_BOOK = "Prices from your book"
# F4: each list, and the setting whose multiples stand in for the prices that it lacks.
PRICE_LISTS = {f"{name}_prices": f"{name}_cost" for name in PRICED}
# A setting goes under the first heading that has the beginning of its rule's number.
HEADINGS: dict[str, tuple[str, ...]] = {
    "A new Faction": ("S",),
    "Offensives and Heroes": ("O", "M", "H", "F2"),
    "Spoils": ("P", "F4", "F5"),
    "Income and building": ("V1", "V2", "A4"),
    "Prices in bricks": ("V",),
    FROM_THE_BOOK: (),  # the price lists
    "Other rules": ("",),
}
HOW_TO_WRITE = {
    "loss_steps": "Shares from 0 to 1, with a comma and a space between them. 0 is any loss at all.",
    "treasure_share": "From 0 to 1; 0.5 is half.",
    "enlist_share": "From 0 to 1; 0.5 is half. The price is rounded up to a quarter.",
}


@dataclass(frozen=True)
class HouseRule:
    field: BoundField
    rule: str
    value: str
    default: str
    otherwise: str = ""  # of a price list: the prices that apply while it is blank


def _shown(value: bool | int | Decimal | tuple[Decimal | int, ...]) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return (", ".join(map(figure, value)) or "none") if isinstance(value, tuple) else figure(value)


@gm_page
@merging
def house_rules(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(request, books, "change-settings")
    if attempt.done:
        return redirect("setup" if books.campaign.phase == Phase.SETUP else "settings", books.campaign.slug)
    now, defaults, declared = vars(books.settings), vars(Settings()), fields_of(SettingsFields)
    initial = {f"settings.{name}": now[name] for name in declared}
    form = command_form(attempt, "change-settings", ChangeSettingsFields, initial, initial=initial)
    groups: dict[str, list[HouseRule]] = {heading: [] for heading in HEADINGS}
    for name, setting in declared.items():
        field = form[f"settings.{name}"]
        field.label, _, rule = str(setting.help_text).removesuffix(").").rpartition(" (")
        field.field.required = not isinstance(now[name], bool | tuple)
        field.help_text = HOW_TO_WRITE.get(name, "")
        heading = next(heading for heading, rules in HEADINGS.items() if rule.startswith(rules))
        otherwise = ""
        if name in PRICE_LISTS:
            heading = FROM_THE_BOOK
            otherwise = _shown(tuple(now[PRICE_LISTS[name]] * level for level in (1, 2, 3)))
        groups[heading].append(HouseRule(field, rule, _shown(now[name]), _shown(defaults[name]), otherwise))
    context = {
        "groups": [(heading, rules) for heading, rules in groups.items() if rules],
        "obstacle": not_now(books, "change-settings"),
    }
    return desk_page(request, books, "gm/house_rules.html", context, attempt)
