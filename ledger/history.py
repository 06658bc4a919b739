"""Reading a campaign's entries as a log."""

from dataclasses import dataclass

from ledger.models import Campaign, Entry

# The rest of an entry, its images above all, can be large.
LISTED = ("campaign_id", "revision", "round", "type", "actor", "at", "summary", "cause", "restores")


@dataclass(frozen=True)
class Line:
    entry: Entry
    undone: bool


def lines(campaign: Campaign, newest: int, oldest: int) -> list[Line]:
    """The entries between two revisions, both included, newest first."""
    entries = list(
        campaign.entries.filter(revision__range=(oldest, newest)).only(*LISTED).order_by("-revision")
    )
    lowest = min((each.restores for each in entries if each.restores is not None), default=oldest)
    gaps = _undone_stretches(campaign, min(lowest, oldest))

    def stands(revision: int) -> bool:
        return not any(revision in gap for gap in gaps)

    # An undo is itself undone only when what it took back stands again.
    return [
        Line(each, not stands(each.revision) and (each.restores is None or stands(each.restores + 1)))
        for each in entries
    ]


def _undone_stretches(campaign: Campaign, above: int) -> list[range]:
    """Walk back from today. An undo on the way jumps over the revisions that it took back."""
    undos = campaign.entries.filter(type="undo", revision__gt=above).order_by("-revision")
    gaps, reached = [], campaign.revision
    for revision, restores in undos.values_list("revision", "restores"):
        if restores is not None and revision <= reached:
            gaps.append(range(restores + 1, revision))
            reached = restores
    return gaps
