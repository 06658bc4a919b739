"""The price that a form showed, which its purchase may not exceed."""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal

from django.http import QueryDict

from factions.models import Faction
from ledger.books import Books
from playbook.refusal import Refusal, invalid
from playbook.words import figure, listed

FIELD = "quoted"
PURSE = {"budget": "Ü", "glory": " Glory", "sacrifice": " Sacrifice"}
# What each Faction pays from each part of its purse. A refund is negative, and what is left out is free.
Bill = Mapping[str, Mapping[str, Decimal | int]]


def quoted(books: Books, bill: Bill) -> str:
    """The value of a form's hidden field `quoted`, or `quoted.COMMAND` if its buttons have different prices."""
    return json.dumps([books.campaign.revision, bill], default=str)


def check_price(books: Books, type: str, posted: QueryDict) -> None:
    """Refuse a command that has just taken more, from these locked books, than its form showed."""
    text = posted.get(f"{FIELD}.{type}") or posted.get(FIELD)
    if not text:
        return
    revision, bill = _read(text)
    # While nothing else has happened, a new price is the sum of figures that the buyer has typed since.
    if revision == books.campaign.revision:
        return
    for faction, paid in _payments(books):
        shown = bill.get(faction.key, {})
        if any(paid.get(part, 0) > shown.get(part, 0) for part in PURSE):
            message = f"The price has changed, so nothing was done: {faction} would {_in_words(paid)}"
            raise Refusal("stale", f"{message}, and the page said {_in_words(shown)}. Look again first.")


def _read(text: str) -> tuple[int, Bill]:
    try:
        revision, bill = json.loads(text)
        prices = {key: {part: Decimal(str(n)) for part, n in parts.items()} for key, parts in bill.items()}
        if all(
            price.is_finite() and abs(price) < 10**20 for each in prices.values() for price in each.values()
        ):
            return revision, prices
    except (ValueError, TypeError, AttributeError, ArithmeticError, RecursionError):
        pass
    raise invalid("This form’s price cannot be read. Look again, and try once more.")


def _payments(books: Books) -> Iterator[tuple[Faction, dict[str, Decimal]]]:
    before = {change["id"]: change["before"] for change in books.changes() if change["kind"] == "faction"}
    for faction in books.find(Faction):
        was = before.get(faction.pk, {})
        yield faction, {part: Decimal(was[part]) - getattr(faction, part) for part in PURSE if part in was}


def _in_words(price: Mapping[str, Decimal | int]) -> str:
    amounts = {part: Decimal(price[part]) for part in PURSE if price.get(part)}
    if not amounts:
        return "pay nothing"
    verb = "pay" if max(amounts.values()) > 0 else "get"
    return f"{verb} {listed(figure(abs(amount)) + PURSE[part] for part, amount in amounts.items())}"
