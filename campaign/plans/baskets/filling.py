"""Changing a basket. None of it touches the history or the revision."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils.text import Truncator

from campaign.models import Basket, BasketLine
from campaign.plans.authors import author_of, deciding
from campaign.plans.baskets.contents import Contents, Item, contents_of, lines_of, tried
from campaign.plans.baskets.purchases import read_purchases, worded
from factions.models import Faction
from ledger.batch import MOST_COMMANDS
from ledger.books import Books
from ledger.models import Phase
from ledger.snapshots import plain
from playbook.refusal import Refusal, invalid

MOST_LINES = 40


@contextmanager
def changing(books: Books, faction: Faction) -> Iterator[tuple[Books, Faction, Basket]]:
    """Lock the campaign, so that development cannot open half-way through. The caller becomes the buyer."""
    with deciding(books, faction) as (held, faction):
        buyer = author_of(held)
        basket, _ = Basket.objects.update_or_create(faction_id=faction.pk, defaults={"buyer": buyer})
        yield held, held.get(Faction, faction.pk), basket
        if not lines_of(held, faction):
            basket.held, basket.finish = "", False
        basket.save()


def check_before_development(books: Books) -> None:
    if books.campaign.phase != Phase.OFFENSIVE:
        raise Refusal("wrong-phase", "There is no need to wait: you can buy now.")


def added_before(books: Books, faction: Faction, once: str) -> BasketLine | None:
    """The line that this very request has added, whether or not it has been bought since."""
    if not once:
        return None
    return BasketLine.objects.filter(basket__faction=faction.pk, once=_digest(books, once)).first()


def _digest(books: Books, once: str) -> str:
    return once and hashlib.sha256(ascii((author_of(books).pk, once)).encode()).hexdigest()


def add(
    books: Books,
    faction: Faction,
    given: Sequence[Any],
    once: str = "",
    check: Callable[[Books], None] | None = None,
) -> BasketLine:
    """Add a line, if the Faction is expected to afford it. `check` sees the books after it, and may refuse."""
    with changing(books, faction) as (books, faction, basket):
        if line := added_before(books, faction, once):
            return line
        check_before_development(books)
        commands, contents = read_purchases(books, faction, given), contents_of(books, faction)
        _check_room(contents, len(commands))
        after, price = tried(contents, commands)
        if check:
            check(after)
        release(books, basket, contents)
        return basket.lines.create(
            round=books.campaign.round,
            text=Truncator(worded(after, commands)).chars(300),
            commands=commands,
            price=plain(price),
            once=_digest(books, once),
        )


def _check_room(contents: Contents, more: int) -> None:
    if len(contents.items) >= MOST_LINES:
        raise invalid(f"A basket holds {MOST_LINES} purchases. Buy the rest when development opens.")
    if sum(len(each.commands) for each in contents.items) + more > MOST_COMMANDS:
        message = f"A basket holds {MOST_COMMANDS} orders, with one for each unit that it changes."
        raise invalid(f"{message} Give the rest when development opens.")


def release(books: Books, basket: Basket, contents: Contents) -> None:
    """Have it bought when this round's development opens, though it was held or is left from before."""
    basket.held = ""
    basket.lines.filter(pk__in=[each.line.pk for each in contents.items]).update(round=books.campaign.round)


def remove(books: Books, faction: Faction, which: str | None = None) -> None:
    """Take out one line, or else all. What is left may get cheaper, and is then held to that price."""
    with changing(books, faction) as (books, faction, basket):
        going = [each.pk for each in lines_of(books, faction) if which in (None, str(each.pk))]
        if which is not None and not going:
            raise Refusal("not-found", "That is no longer in the basket: it was taken out, or bought.")
        basket.lines.filter(pk__in=going).delete()
        if basket.held:  # the reason may have gone with the line
            basket.held = "It has been changed since."
        agree([each for each in contents_of(books, faction).items if not each.objection])


def agree(items: Sequence[Item]) -> None:
    """Make their present prices the most that they may cost."""
    for item in items:
        item.line.price, item.objection = plain(item.price), None
    BasketLine.objects.bulk_update([each.line for each in items], ["price"])


def choose_finish(books: Books, faction: Faction, finish: bool) -> None:
    with changing(books, faction) as (books, faction, basket):
        check_before_development(books)
        if finish and not lines_of(books, faction):
            raise Refusal("nothing-to-do", "The basket is empty. Put something in it first.")
        basket.finish = finish
