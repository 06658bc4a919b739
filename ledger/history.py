"""Reading a campaign's entries as a log."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from ledger.models import Campaign, Entry, Mention

# The rest of an entry, its images above all, can be large.
LISTED = ("campaign_id", "revision", "round", "type", "actor", "at", "summary", "cause", "restores")


@dataclass(frozen=True)
class LogLine:
    entry: Entry
    undone: bool


def lines(campaign: Campaign, newest: int, oldest: int) -> list[LogLine]:
    """The entries between two revisions, both included, newest first."""
    between = campaign.entries.filter(revision__range=(oldest, newest))
    return marked(campaign, list(between.only(*LISTED).order_by("-revision")))


def marked(campaign: Campaign, entries: Sequence[Entry]) -> list[LogLine]:
    """Any entries, each with whether it has been undone."""
    oldest = min((each.revision for each in entries), default=campaign.revision)
    lowest = min((each.restores for each in entries if each.restores is not None), default=oldest)
    stands = standing(campaign, min(lowest, oldest))
    # An undo is itself undone only when what it took back stands again.
    return [
        LogLine(each, not stands(each.revision) and (each.restores is None or stands(each.restores + 1)))
        for each in entries
    ]


def standing(campaign: Campaign, above: int = 0) -> Callable[[int], bool]:
    """A test of whether a revision, from `above` on, is one of those that led to today."""
    gaps = _undone_stretches(campaign, above)[::-1]

    def stands(revision: int) -> bool:
        nearest = bisect_right(gaps, revision, key=lambda gap: gap.start)
        return not nearest or revision not in gaps[nearest - 1]

    return stands


def mentions_of(campaign: Campaign, kind: str, key: str, figure: str = "") -> QuerySet[Mention]:
    return Mention.objects.filter(campaign=campaign, kind=kind, key=key, figure=figure)


def moves_of(campaign: Campaign, kind: str, key: str, figure: str) -> QuerySet[Mention]:
    """Every move of one figure, with its entry."""
    moves = mentions_of(campaign, kind, key, figure).select_related("entry")
    return moves.only("revision", "before", "after", *(f"entry__{name}" for name in LISTED))


def _undone_stretches(campaign: Campaign, above: int) -> list[range]:
    """Walk back from today. An undo on the way jumps over the revisions that it took back."""
    gaps, reached = [], campaign.revision
    undos = Entry.objects.filter(campaign_id=campaign.pk, type="undo", revision__gt=above)
    for revision, restores in undos.order_by("-revision").values_list("revision", "restores"):
        if restores is not None and revision <= reached:
            gaps.append(range(restores + 1, revision))
            reached = restores
    return gaps
