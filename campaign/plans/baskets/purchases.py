"""The commands that a basket can hold, and what it calls each."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from factions.models import Battlefield, Faction, Loot, Named, StatCard, Unit
from ledger.books import Books
from ledger.commands import COMMANDS, CommandFields
from ledger.fields import fields_of
from ledger.snapshots import plain
from playbook.refusal import Refusal, invalid
from playbook.words import figure, listed, tally

Purchase = dict[str, Any]  # a command, as a batch takes it
WORDING = {
    "recruit": "Recruit {what}",
    "upgrade-unit": "Upgrade {what} to {value}Ü",
    "repair-unit": "Repair {what}",
    "dismiss-unit": "Dismiss {what}",
    "give": "Give {what} to {to}",
    "release-prisoner": "Release {what}",
    "store": "Move {what} to {battlefield}",
    "cash-loot": "Cash in {what}",
    "bear-loot": "Hand {what} to {unit}",
    "enlist": "Enlist {what}",
    "spotlight-battlefield": "Spotlight {name}",
    "add-production": "Build a Facility at {battlefield}",
    "remobilize": "Remobilize a Facility at {battlefield}",
    "fortify": "Fortify {battlefield}",
    "raise-alert": "Raise the Alert",
}
# The fields that can name what an earlier line of the basket brings.
NAMING = ("unit", "battlefield")
ROWS: dict[str, type[Named]] = {
    **{"loot": Loot, "prisoner": Unit, "unit": Unit, "stat_card": StatCard},
    **{"battlefield": Battlefield, "to": Faction},
}


def read_purchases(books: Books, faction: Faction, given: Sequence[Any]) -> list[Purchase]:
    """Check their shape. Each is for this Faction, whether or not it says so."""
    purchases = []
    for step, each in enumerate(given):
        try:
            purchases.append(_read(books, faction, each))
        except Refusal as refusal:
            refusal.step = step if len(given) > 1 else None
            raise
    return purchases


def _read(books: Books, faction: Faction, given: Any) -> Purchase:
    type = given.get("type") if isinstance(given, dict) else None
    if not isinstance(type, str) or type not in WORDING:
        raise invalid(f"A basket holds commands whose `type` is {listed(WORDING, 'or')}.", "type")
    fields = {"faction": faction.key, **{name: given[name] for name in given if name != "type"}}
    if fields["faction"] != faction.key:
        raise invalid(f"This basket is for {faction} alone.", "faction")
    for name in fields_of(CommandFields):
        if name in fields:
            raise invalid(f"A basket is bought later, so leave out `{name}`.", name)
    COMMANDS[type].read(books, fields)
    return {"type": type, **plain(fields)}


def worded(books: Books, purchases: Sequence[Purchase]) -> str:
    """What a line is called. Like commands for several units make one phrase."""
    parts = [_parts(books, each) for each in purchases]
    phrases = []
    for (wording, names), run in groupby(parts, key=lambda part: part[:2]):
        things = [thing for *_, about in run for thing in about]
        phrases.append(wording.format(what=things[0] if len(things) == 1 else tally(things), **names))
    return "; ".join(phrases)


def _parts(books: Books, purchase: Purchase) -> tuple[str, dict[str, str], list[str]]:
    """Its wording, the names that go in it, and the things that it is about."""
    named = {name: key for name, key in purchase.items() if name in ROWS and key}
    names = {name: books.keyed(ROWS[name], [key])[key].name for name, key in named.items()}
    names |= {"name": purchase.get("name", ""), "value": figure(Decimal(str(purchase.get("value", 0))))}
    about = next((names.pop(name) for name in ("loot", "prisoner", "unit", "stat_card") if name in names), "")
    put_down = purchase["type"] == "bear-loot" and "unit" not in names
    wording = "Put {what} down" if put_down else WORDING[purchase["type"]]
    return wording, names, [about or names["name"]] * int(purchase.get("count", 1))
