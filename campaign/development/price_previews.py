"""What a purchase would cost and leave, or why it cannot be made."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from decimal import Decimal

from django.http import QueryDict

from factions.models import Faction
from factions.prices import PURSE, quoted
from factions.selectors import capacity_left
from ledger import gateway
from ledger.books import Books
from ledger.sketch import Draft
from ledger.views.submitting import Reader
from playbook.refusal import Refusal

UNITS = {"Budget": "Ü", "Capacity": "Ü", "Glory": "", "Sacrifice": ""}
WARNING = "Ü. Warning: "  # where a purchase's sentence ends and its `size_warning` begins


@dataclass(frozen=True)
class PriceLine:
    word: str
    unit: str
    change: Decimal
    left: Decimal


@dataclass(frozen=True)
class PricePreview:
    lines: tuple[PriceLine, ...] = ()
    refusal: Refusal | None = None
    warning: str = ""
    quoted: str = ""  # the price again, for the form to send back


def _purse(books: Books, faction: Faction) -> dict[str, Decimal]:
    return {
        "Budget": Decimal(faction.budget),
        "Capacity": capacity_left(books, faction),
        "Glory": Decimal(faction.glory),
        "Sacrifice": Decimal(faction.sacrifice),
    }


def _priced(books: Books, faction: Faction, after: dict[str, Decimal], warning: str = "") -> PricePreview:
    before = _purse(books, faction)
    changed = (word for word in UNITS if after[word] != before[word])
    lines = tuple(PriceLine(word, UNITS[word], after[word] - before[word], after[word]) for word in changed)
    price = {line.word.lower(): -line.change for line in lines if line.word.lower() in PURSE}
    return PricePreview(lines, warning=warning, quoted=quoted(books, {faction.key: price}))


def rehearsed(books: Books, faction: Faction, reader: Reader, posted: QueryDict) -> PricePreview:
    """A price that depends on what is typed, found by rehearsing the command."""
    try:
        trial = gateway.rehearse(Draft(books), *reader(posted), borrow=True)
    except Refusal as refusal:
        if refusal.step:
            refusal.message = f"Only {refusal.step} can be done. After that: {refusal.message}"
        return PricePreview(refusal=refusal)
    after = _purse(trial.books, trial.books.get(Faction, faction.pk))
    warning = trial.summary.rpartition(WARNING)[2] if WARNING in trial.summary else ""
    return _priced(books, faction, after, warning[:1].upper() + warning[1:])


def at_price(books: Books, faction: Faction, paying: Callable[[Faction], None]) -> PricePreview:
    """The preview of a known price. It is paid from a copy of the purse, which costs no query."""
    after = copy(faction)
    try:
        paying(after)
    except Refusal as refusal:
        return PricePreview(refusal=refusal)
    return _priced(books, faction, _purse(books, after))
