"""R2: removing one command from under later ones, which are replayed to prove that they do not need it."""

from collections.abc import Callable, Iterator
from itertools import islice

from django.utils.text import Truncator

from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.history import standing
from ledger.models import Campaign, Entry
from ledger.replay import Diverged, Replay
from ledger.undo import put_values, restore, too_far_back
from playbook.refusal import Refusal

# The replay holds the campaign's lock, so it has an end.
MOST_REPLAYED = 500


def too_late(obstacle: Entry, why: str) -> Refusal:
    message = (
        f"It is too late for that: #{obstacle.revision} {why}. “{Truncator(obstacle.summary).chars(200)}”"
    )
    return Refusal("too-late", message, "R2")


def take_back(books: Books, entry: Entry) -> None:
    """Leave the books as the same history would have left them without this entry."""
    campaign = books.campaign
    if entry.revision <= campaign.undo_floor:
        raise too_far_back(campaign)
    start = _start_of_replay(campaign, entry)
    played = list(islice(_played(campaign, start, standing(campaign, start)), MOST_REPLAYED + 1))
    if len(played) > MOST_REPLAYED:
        raise too_late(played[-1], f"is {MOST_REPLAYED:,} entries on, which is too far to check")
    replay = Replay(books)
    since = campaign.entries.filter(revision__gte=start).order_by("revision")
    restore(replay, since.values_list("changes", flat=True).iterator())
    for place, each in enumerate(played):
        if each.revision == entry.revision:
            for type, inputs in each.steps:
                COMMANDS[type].check_take_back(replay, inputs, played[place:])
        else:
            _give_again(replay, each, without=entry)
    put_values(books, ((change, change["after"]) for change in replay.changes()))
    books.takes_back = entry.revision


def _start_of_replay(campaign: Campaign, entry: Entry) -> int:
    """A later take-back may have removed an earlier command, which the replay must leave out too."""
    stands = standing(campaign, entry.revision)
    start = entry.revision
    later = campaign.entries.filter(type="take-back").order_by("-revision")
    for revision, taken in later.values_list("revision", "takes_back").iterator(100):
        if revision < start:
            break
        if taken is not None and taken < start and stands(revision):
            start, stands = taken, standing(campaign, taken)
    return start


def _played(campaign: Campaign, start: int, stands: Callable[[int], bool]) -> Iterator[Entry]:
    """The commands and work that stand, all of one phase."""
    entries = campaign.entries.filter(revision__gte=start, restores=None, takes_back=None)
    for entry in entries.order_by("revision").iterator(100):
        if stands(entry.revision):
            for change in entry.changes:
                if change["kind"] == "campaign" and change["before"].keys() & {"round", "phase"}:
                    raise too_late(entry, "moved the campaign to another phase")
            yield entry


def _give_again(replay: Replay, entry: Entry, without: Entry) -> None:
    try:
        for type, inputs in entry.steps if entry.revision > without.revision else ():
            if type in COMMANDS and COMMANDS[type].rests_on(replay, inputs, without.changes):
                raise Diverged
        replay.again(entry)
    except Refusal:
        raise too_late(entry, "would have been refused without it") from None
    except Diverged:
        raise too_late(entry, "would have turned out differently without it") from None
