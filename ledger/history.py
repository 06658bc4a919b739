"""Reading a campaign's entries as a log."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from math import inf

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString

from ledger.models import Campaign, Entry, Mention
from ledger.queries import built_once

# The rest of an entry, its changes above all, can be large.
LISTED = (
    "campaign_id",
    "revision",
    "round",
    "type",
    "actor",
    "at",
    "summary",
    "cause",
    "restores",
    "takes_back",
)
REVERSALS = ("undo", "take-back")
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True)
class LogLine:
    entry: Entry
    undone: bool

    # These are text already, since a template's numbers, dates and tests are slow in a long list.
    @property
    def number(self) -> str:
        return str(self.entry.revision)

    @property
    def byline(self) -> SafeString:
        entry = self.entry
        by = f" · {escape(entry.actor)}" if entry.actor else ""
        return SafeString(
            f'#{entry.revision}{by} · <time datetime="{entry.at.isoformat()}">{self.when}</time>'
        )

    @property
    def when(self) -> str:
        """In the current time zone: "5 Mar 2026, 19:30 GMT"."""
        at = timezone.localtime(self.entry.at)
        return f"{at.day} {MONTHS[at.month - 1]} {at.year}, {at.hour:02}:{at.minute:02} {at.tzname()}"


@built_once
def newest_first(campaign_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign_id=campaign_id).order_by("-revision")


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


def marked_from_newest(entries: Iterable[Entry]) -> Iterator[LogLine]:
    """As `marked`, with no query: for entries, newest first, that leave out no later undo or take-back."""
    reached, taken_back = inf, set()
    for entry in entries:
        undone = entry.revision > reached or entry.revision in taken_back
        if not undone:
            reached = reached if entry.restores is None else entry.restores
            taken_back.add(entry.takes_back)
        yield LogLine(entry, undone)


def standing(campaign: Campaign, above: int = 0) -> Callable[[int], bool]:
    """A test of whether a revision, from `above` on, is one of those that led to today."""
    gaps, taken_back = _reversed(campaign, above)

    def stands(revision: int) -> bool:
        nearest = bisect_right(gaps, revision, key=lambda gap: gap.start)
        return revision not in taken_back and (not nearest or revision not in gaps[nearest - 1])

    return stands


def mentions_of(campaign: Campaign, kind: str, key: str, figure: str = "") -> QuerySet[Mention]:
    return Mention.objects.filter(campaign=campaign, kind=kind, key=key, figure=figure)


def moves_of(campaign: Campaign, kind: str, key: str, figure: str) -> QuerySet[Mention]:
    """Every move of one figure, with its entry."""
    moves = mentions_of(campaign, kind, key, figure).select_related("entry")
    return moves.only("revision", "before", "after", *(f"entry__{name}" for name in LISTED))


@built_once
def _reversals(campaign_id: int) -> QuerySet[Entry, tuple[int, int | None, int | None]]:
    found = newest_first(campaign_id).filter(type__in=REVERSALS)
    return found.values_list("revision", "restores", "takes_back")


def _reversed(campaign: Campaign, above: int) -> tuple[list[range], set[int]]:
    """The stretches that undos jump over, oldest first, and the single revisions that were taken back."""
    gaps, taken_back, reached = [], set(), campaign.revision
    for revision, restores, takes_back in _reversals(campaign.pk).filter(revision__gt=above):
        if revision > reached:
            continue
        if restores is not None:
            gaps.append(range(restores + 1, revision))
            reached = restores
        elif takes_back is not None:
            taken_back.add(takes_back)
    return gaps[::-1], taken_back
