"""The forms of the development pages: each is an order, with its fields and its price."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.core.unit_rows import UnitCount, for_each_unit
from campaign.development.price_previews import PricePreview, rehearsed
from factions.models import Faction
from factions.selectors import LikeUnits
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.views.forms import Options, command_form
from ledger.views.parsing import parse_form, parse_number
from ledger.views.submitting import Attempt, Reader

LABELS = {
    "value": "Value each, in Ü",
    "size": "Size, in inches",
    "inches": "Inches to mend, each",
    "command_die": "Command Specialist’s die",
    "scout": "Scout",
    "to": "Give to",
    "battlefield": "Move to",
    "unit": "Hero to bear it",
}
HINTS = {
    "bear-loot": "It adds its value to the Hero’s side in battle, and can be taken if the Hero falls.",
    "enlist": "Turn it into a unit of the same name and value, for nothing.",
    "enlist-prisoners": "They join your Army. It takes no capacity.",
}


def _as_declared(type: str) -> Reader:
    return lambda posted: (type, parse_form(COMMANDS[type].fields, posted))


def _alert_mix(posted: QueryDict) -> tuple[str, dict[str, Any]]:
    """Read the form that raises Alert.

    The player picks the Glory, and Sacrifice pays the rest of the price that was shown.
    """
    glory, price = (parse_number(posted.get(name, ""), name) for name in ("glory", "price"))
    mix = {"glory": glory, "sacrifice": max(price - glory, 0)}
    return "raise-alert", {"faction": posted.get("faction"), **mix}


def _put_down(posted: QueryDict) -> tuple[str, dict[str, Any]]:
    return "bear-loot", {"faction": posted.get("faction"), "loot": posted.get("loot"), "unit": None}


AS_DECLARED = (
    *("recruit", "introduce-hero", "spotlight-battlefield", "add-production", "remobilize", "fortify"),
    *("give", "store", "cash-loot", "bear-loot", "enlist", "finish-development"),
)
FOR_EACH_UNIT = ("upgrade-unit", "repair-unit", "dismiss-unit", "release-prisoner")
READERS: dict[str, Reader] = {
    **{type: _as_declared(type) for type in AS_DECLARED},
    **{type: for_each_unit(type) for type in FOR_EACH_UNIT},
    "give-units": for_each_unit("give"),
    "store-prisoners": for_each_unit("store", "prisoner"),
    "enlist-prisoners": for_each_unit("enlist", "prisoner"),
    "put-down": _put_down,
    "raise-alert": _alert_mix,
}
# The command that an order gives, where it has another name.
TYPES = {
    "give-units": "give",
    "store-prisoners": "store",
    "enlist-prisoners": "enlist",
    "put-down": "bear-loot",
}


def live_preview(books: Books, faction: Faction, posted: QueryDict) -> PricePreview:
    """The price of a form as it is being typed, even before it has a name."""
    named = posted.copy()
    if not (named.get("name", "").strip() or named.get("stat_card")):
        named["name"] = "new units"
    return rehearsed(books, faction, READERS[posted.get("command", "")], named)


@dataclass
class Order:
    id: str
    command: str
    button: str
    fixed: dict[str, Any]
    form: forms.Form
    sent: bool  # it was refused or worked out, so it is drawn open and as typed
    typed: Mapping[str, Any]
    pick: UnitCount | None
    preview: PricePreview | None
    live: bool  # its price is worked out again as it is typed

    @property
    def hint(self) -> str:
        return HINTS.get(self.command, "")


@dataclass
class OrderPad:
    """Draws up one Faction's orders."""

    books: Books
    faction: Faction
    attempt: Attempt

    def order(
        self,
        command: str,
        button: str,
        asks: Iterable[str] = (),
        *,
        about: str = "",
        fixed: Mapping[str, Any] | None = None,
        initial: Mapping[str, Any] | None = None,
        choices: Mapping[str, Options] | None = None,
        row: LikeUnits | None = None,
        preview: PricePreview | None = None,
        live: bool = False,
    ) -> Order:
        id, initial = f"{command}-{about}".rstrip("-"), {"count": 1, **(initial or {})}
        sent = self.attempt.form == id
        fields = COMMANDS[TYPES.get(command, command)].fields
        form = command_form(self.attempt, id, fields, asks, initial=initial, choices=choices, labels=LABELS)
        shown = {**initial, **(self.attempt.posted.dict() if sent else {})}
        pick = UnitCount(row, shown["count"]) if row else None
        hidden = {"faction": self.faction.key, **(fixed or {})}
        if live and (sent or preview is None):  # a price that is known already costs no query
            posted = QueryDict(mutable=True)
            sends = {**shown, **hidden, "command": command, "units": pick.keys if pick else ""}
            posted.update({name: str(value) for name, value in sends.items() if value is not None})
            preview = live_preview(self.books, self.faction, posted)
        return Order(id, command, button, hidden, form, sent, shown, pick, preview, live)
