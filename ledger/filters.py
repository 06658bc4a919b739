"""Narrowing the log by round, subject and kind, in one query that follows an index."""

import re
from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from ledger.commands import COMMANDS
from ledger.history import LISTED, mentions_of
from ledger.models import Campaign, Entry
from ledger.queries import built_once
from ledger.wiring import wiring
from playbook.refusal import invalid

FILTERS = {
    "round": "A round's number; 0 is the set-up.",
    "faction": "A Faction's key.",
    "battlefield": "A Battlefield's key.",
    "hero": "A Hero's key.",
    "kind": "An entry's `type`: the name of a command or of background work.",
}
SUBJECTS = ("hero", "battlefield", "faction")  # the rarest first


def kinds() -> list[str]:
    return sorted({*COMMANDS, *wiring.work})


def read_filters(campaign: Campaign, given: Mapping[str, Any]) -> dict[str, str]:
    """The log's filters that are not blank. What only undone entries know of can still be asked for."""
    asked = {name: value for name in FILTERS if (value := given.get(name, "").strip())}
    for name, value in asked.items():
        if "\0" in value:
            raise invalid(f"The {name} may not hold a NUL character.", name)
        if name == "round":
            if not re.fullmatch("[0-9]{1,9}", value):
                raise invalid(f"A round is a whole number, such as 2, not “{value[:80]}”.", name)
            if int(value) > campaign.round and not campaign.entries.filter(round=int(value)).exists():
                raise invalid(f"There is no round {value}; the campaign is in round {campaign.round}.", name)
        elif name == "kind":
            if value not in kinds() and not campaign.entries.filter(type=value).exists():
                raise invalid(f"There is no kind of entry called “{value[:80]}”.", name)
        elif not mentions_of(campaign, name, value).exists():
            raise invalid(f"This campaign has no {name.title()} with the key “{value[:80]}”.", name)
    return asked


@built_once
def _whole_log(campaign_id: int) -> QuerySet[Any]:
    return Entry.objects.filter(campaign_id=campaign_id).annotate(position=F("revision"))


def matching(campaign: Campaign, asked: Mapping[str, str]) -> QuerySet[Entry]:
    """The entries that match the filters.

    Order and page these by `position`: the revision, as the index that is followed holds it.
    """
    subjects = [name for name in SUBJECTS if name in asked]
    entries: QuerySet[Any]
    # One kind of entry is rarer than one Faction, and commoner than a Hero or a Battlefield.
    if subjects and not (subjects[0] == "faction" and "kind" in asked):
        rarest = subjects.pop(0)
        entries = Entry.objects.filter(
            mentions__campaign=campaign,
            mentions__kind=rarest,
            mentions__key=asked[rarest],
            mentions__figure="",
        ).annotate(position=F("mentions__revision"))
    else:
        entries = _whole_log(campaign.pk)
    for name in subjects:
        mentions = mentions_of(campaign, name, asked[name])
        entries = entries.filter(Exists(mentions.filter(revision=OuterRef("revision"))))
    if "kind" in asked:
        entries = entries.filter(type=asked["kind"])
    if "round" in asked:
        entries = entries.filter(round=int(asked["round"]))
        if len(asked) > 1:
            # The round's first and last entries bound the walk along any other index.
            played = campaign.entries.filter(round=int(asked["round"])).values("revision")
            entries = entries.filter(
                position__gte=Subquery(played.order_by("revision")[:1]),
                position__lte=Subquery(played.order_by("-revision")[:1]),
            )
    return entries.only(*LISTED)
