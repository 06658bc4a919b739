"""What a forum battle waits for, in words. None of it takes a query."""

from django.utils import timezone

from battles.hosting import Hosted
from battles.models import Battle
from ledger.books import Books
from playbook.deadlines import spoken


def orders_deed(battle: Battle, state: Hosted) -> str:
    return f"give orders for turn {state.turn} of {battle.mention}"


def due(books: Books, state: Hosted) -> str:
    """When the awaited orders are due, if time is running. The spectator link shows none of the timetable."""
    campaign = books.campaign
    if state.due_at is None or not state.awaited or campaign.paused_at or books.caller.public:
        return ""
    return spoken(state.due_at, campaign.zone)


def is_late(books: Books, state: Hosted) -> bool:
    return bool(due(books, state) and state.due_at and state.due_at <= timezone.now())


def by_when(books: Books, state: Hosted) -> str:
    """It follows a deed: “, by Friday…”."""
    when = due(books, state)
    return when and (f", due since {when}" if is_late(books, state) else f", by {when}")
