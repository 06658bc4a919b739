"""What is in a basket, judged by the very commands that will buy it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from zlib import crc32

from django.db.models import QuerySet

from campaign.core.rounds import open_development
from campaign.models import Basket, BasketLine
from campaign.plans.baskets.purchases import NAMING, Purchase
from campaign.plans.forces import as_of_today
from factions.models import Faction
from factions.prices import PURSE
from ledger.books import Books
from ledger.models import Phase
from ledger.queries import built_once
from ledger.sketch import Draft, Sketch
from playbook.refusal import Refusal
from playbook.words import figure, listed

# What is paid from each part of the purse. A gain is negative, and what is left out is free.
Price = Mapping[str, Decimal]


@dataclass
class Item:
    """A line of the basket, as things are expected to stand when its turn comes."""

    line: BasketLine
    commands: list[Purchase]
    price: Price
    created: list[str] = field(default_factory=list)  # the stand-in keys of what it brings
    objection: Refusal | None = None

    @property
    def cost(self) -> str:
        return price_told(self.price)

    @property
    def impossible(self) -> bool:
        """Whether agreeing to a new price would not be enough."""
        return self.objection is not None and self.objection.code != "dearer"


@dataclass
class Contents:
    books: Draft  # the campaign in development, with all that can be bought of the basket
    faction: Faction  # in those books
    income: Decimal  # yet to be paid, and counted in
    items: list[Item] = field(default_factory=list)

    @property
    def basket(self) -> Basket | None:
        return self.items[0].line.basket if self.items else None

    @property
    def total(self) -> Price:
        return _without_zeros({part: sum(each.price.get(part, 0) for each in self.items) for part in PURSE})

    @property
    def cost(self) -> str:
        return price_told(self.total)

    @property
    def troubled(self) -> list[Item]:
        return [each for each in self.items if each.objection]

    @property
    def impossible(self) -> bool:
        return any(each.impossible for each in self.items)

    @property
    def version(self) -> int:
        """Changes with its lines and their prices, so that a buyer agrees only to what was shown."""
        return crc32(ascii([(each.line.pk, each.cost) for each in self.items]).encode())


def price_told(price: Mapping[str, Decimal] | Mapping[str, float]) -> str:
    amounts = _without_zeros(price)

    def told_if(sign: int) -> list[str]:
        return [figure(abs(amounts[part])) + PURSE[part] for part in PURSE if amounts.get(part, 0) * sign > 0]

    paid, gained = told_if(1), told_if(-1)
    told = [listed(paid)] if paid else []
    return ", with ".join(told + ([f"{listed(gained)} back"] if gained else [])) or "nothing"


def _without_zeros(amounts: Mapping[str, Decimal | float]) -> Price:
    return {part: Decimal(str(amount)) for part, amount in amounts.items() if amount}


@built_once
def _unbought(faction_id: int, round: int) -> QuerySet[BasketLine]:
    lines = BasketLine.objects.filter(basket__faction=faction_id, spent=False, round__lte=round)
    return lines.select_related("basket").order_by("pk")


def lines_of(books: Books, faction: Faction) -> list[BasketLine]:
    """What is still to buy. After a rewind, a later round's lines are out of sight until it comes again."""
    return list(_unbought(faction.pk, books.campaign.round))


def contents_of(books: Books, faction: Faction, lines: Sequence[BasketLine] | None = None) -> Contents:
    """Suppose that development opens now, and that the basket is bought. Open battles change nothing."""
    draft = Draft(books)
    if books.campaign.phase == Phase.OFFENSIVE:
        open_development(draft)
    expected = draft.get(Faction, faction.pk)
    contents = Contents(draft, expected, expected.budget - faction.budget)
    for line in lines_of(books, faction) if lines is None else lines:
        contents.items.append(_judged(contents, line))
    # A form's price is checked unless its revision still stands, and the basket moves prices with no entry.
    draft.campaign.revision = -(books.campaign.revision << 32 | contents.version)
    draft.name_new_rows("new")
    return contents


def _judged(contents: Contents, line: BasketLine) -> Item:
    draft, shown = contents.books, _without_zeros(line.price)
    item = Item(line, _as_of_today(contents, line.commands), shown)
    try:
        _, item.price = tried(contents, item.commands)  # first apart, as a refusal leaves half a change
    except Refusal as refusal:
        refusal.field = None
        item.objection = refusal
        return item
    draft.name_new_rows(f"new.{line.pk}")
    item.created = perform(draft, item.commands)
    if any(item.price.get(part, 0) > shown.get(part, 0) for part in PURSE):
        message = f"The price is now {item.cost}, and the basket said {price_told(shown)}."
        item.objection = Refusal("dearer", message)
    return item


def tried(contents: Contents, commands: Sequence[Purchase]) -> tuple[Books, Price]:
    """The books after one more purchase, and its price. It may refuse."""
    coming = {key for each in contents.items for key in each.created}
    for named in (command.get(name) for command in commands for name in NAMING):
        if named and named.startswith("new.") and named not in coming:
            raise Refusal("stale", "This is for something that the basket no longer brings.")
    trial = Draft(contents.books)
    perform(trial, commands)
    before, after = contents.faction, trial.get(Faction, contents.faction.pk)
    return trial, _without_zeros({part: getattr(before, part) - getattr(after, part) for part in PURSE})


def perform(sketch: Sketch, commands: Iterable[Purchase]) -> list[str]:
    """Returns the keys of what they bring."""
    start = len(sketch.created)
    for command in commands:
        sketch.do(**command)
    return sketch.created[start:]


def _as_of_today(contents: Contents, commands: list[Purchase]) -> list[Purchase]:
    """As in a plan, a like unit takes the upgrade of one that has fallen. None is dismissed in its place."""
    if any(each["type"] != "upgrade-unit" for each in commands):
        return commands
    keys = as_of_today(contents.books, contents.faction, [each["unit"] for each in commands])
    return [{**each, "unit": key} for each, key in zip(commands, keys, strict=True)]
