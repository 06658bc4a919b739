"""A wait that an undo brings back is held: no deadline or plan ends it until a GM resumes play.

What is held depends on nothing secret, so a hold never shows that somebody has a plan.
"""

from campaign.models.timetable import Stage
from campaign.timetable.reminders import tell_gms
from campaign.timetable.waits import Wait, waits
from ledger import work
from ledger.books import Books
from ledger.models import Entry
from ledger.undo import books_before
from playbook.words import listed


def watch(books: Books, entry: Entry) -> None:
    """The entry hook that starts and ends holds.

    A hold also ends with its wait, when people play on by hand.
    """
    campaign, was = books.campaign, books.campaign.held_waits
    if entry.reverses:
        now = _able_to_act(books)
        fresh = {mark: wait for mark, wait in _brought_back(books, entry, now).items() if mark not in was}
        campaign.held_waits = [mark for mark in now if mark in was or mark in fresh]
        if timed := [wait.deed for wait in fresh.values() if wait.stage in campaign.deadlines]:
            text = (
                f"After #{entry.revision}, the deadline to {listed(timed)} is held until a GM resumes play."
            )
            tell_gms(campaign, text)
    elif was and entry.cause is None:
        campaign.held_waits = [mark for mark in waits(books) if mark in was]


def _able_to_act(books: Books) -> dict[str, Wait]:
    """The waits that a plan or a deadline could end, once the work that is owed has been done."""
    if books.campaign.pending:
        books = books.trial()
        work.run_pending(books)
    stages = {Stage.DECLARE, *books.campaign.deadlines}
    return {mark: wait for mark, wait in waits(books).items() if wait.stage in stages}


def _brought_back(books: Books, entry: Entry, now: dict[str, Wait]) -> dict[str, Wait]:
    """The waits that an undo brought back.

    A GM also brings a wait back by undoing somebody's answer to it. A player's own slip holds nobody up.
    """
    if not now or "to" in entry.inputs:
        return now
    before = waits(books_before(books, entry))
    return {
        mark: wait
        for mark, wait in now.items()
        if mark not in before or (entry.by_gm and set(wait.factions) - set(before[mark].factions))
    }
