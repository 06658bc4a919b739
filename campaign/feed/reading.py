"""The feed: stories, settled battles and gazettes, newest first. A page costs the same in any campaign."""

import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from heapq import merge
from itertools import islice
from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from battles.models import STANDING, Battle, Comment, Panel, Story, StoryKind
from battles.stories.strips import RUN, openings_of, panels_of, with_cuts
from battles.stories.writing import may_edit
from campaign.models import RoundStanding
from campaign.posts.front_page import MOST_PINNED
from factions.models import Faction
from ledger.books import Books
from ledger.models import Entry
from playbook.refusal import Refusal

PER_PAGE = 10
OPENING = 4  # panels
LATEST_COMMENTS = 2
EPOCH, TICK = datetime.min.replace(tzinfo=UTC), timedelta(microseconds=1)
CURSOR = re.compile(r"[0-9]{1,18}(\.[0-9]{1,9}){4}")
NEWEST = 10**9 - 1
# Of a story's battle, only its name is wanted.
WIDE = [f"battle__{name}" for name in ("report", "outcome", "tactics", "bennies", "bennies_given")]


@dataclass(frozen=True)
class Place:
    """The last that was shown of each source. So no page skips or repeats anything, whatever the clock did."""

    ticks: int = (datetime.max.replace(tzinfo=UTC) - EPOCH) // TICK
    story: int = NEWEST
    moved_at: int = NEWEST
    number: int = NEWEST
    round: int = NEWEST

    def __str__(self) -> str:
        return ".".join(map(str, astuple(self)))

    @classmethod
    def read(cls, text: str) -> "Place":
        if not text:
            return cls()
        if CURSOR.fullmatch(text) and (place := cls(*map(int, text.split(".")))).ticks <= cls.ticks:
            return place
        raise Refusal("not-found", "The feed has no such page.", field="from")


@dataclass
class Item:
    kind: str  # a story's kind, or "battle" or "gazette"
    at: datetime
    round: int = 0
    battle: Battle | None = None
    story: Story | None = None
    panels: list[Panel] = field(default_factory=list)
    more: bool = False  # the story has more panels than these
    comments: list[Comment] = field(default_factory=list)  # the latest
    fought: int = 0  # the battles in a gazette

    @property
    def order(self) -> tuple[datetime, int, bool]:
        """One batch can fight several rounds at one moment."""
        return self.at, self.round, self.kind == "gazette"

    def passed(self, place: Place) -> Place:
        if self.story:
            return replace(place, ticks=(self.at - EPOCH) // TICK, story=self.story.pk)
        if self.battle:
            return replace(place, moved_at=self.battle.moved_at, number=self.battle.number)
        return replace(place, round=self.round)


@dataclass(frozen=True)
class Feed:
    items: list[Item]
    onward: str  # where the next page starts, if there is one


def feed_from(books: Books, start: str = "", *, hidden: bool = False) -> Feed:
    """One page. The first begins with what is pinned. With `hidden`, it has only the stories that are."""
    place, stories = Place.read(start), readable_stories(books)
    if hidden:
        sources = [_stories(books, stories.filter(hidden=True), place)]
    else:
        flowing = _stories(books, stories.filter(pinned=False), place)
        sources = [flowing, _battles(books, place), _gazettes(books, place)]
    found = list(islice(merge(*sources, key=lambda item: item.order, reverse=True), PER_PAGE + 1))
    items = found[:PER_PAGE]
    for item in items:
        place = item.passed(place)
    if not (start or hidden) and "pinned" in books.campaign.front_page:
        items = _stories(books, stories.filter(pinned=True), Place())[:MOST_PINNED] + items
    _fill(books, items)
    shown = [each for each in items if not each.story or each.panels or may_edit(books, each.story.author_id)]
    return Feed(shown, str(place) if found[PER_PAGE:] else "")


def item_of(books: Books, story: Story) -> Item:
    """One published story, whole; or its opening, if the rest can be read in its battle's strip."""
    item = _item(story)
    if story.battle_id and not story.hidden:
        [cut] = with_cuts(books, Story.everything.filter(pk=story.pk), RUN)
        item.panels, item.more = openings_of(books, [cut]), cut.cut is not None
    else:
        item.panels = panels_of(books, [story])[story.pk]
    sign(books, [story])
    return item


def _item(story: Story, *, more: bool = False) -> Item:
    battle = story.battle
    round = battle.round if battle else story.round
    return Item(story.kind, story.published_at or EPOCH, round, battle, story, more=more)


def readable_stories(books: Books) -> QuerySet[Story]:
    """As `may_see_story` has it, without drafts."""
    caller = books.caller
    stories = Story.everything.filter(STANDING, campaign=books.campaign.pk, published_at__isnull=False)
    if caller.public:
        return stories.filter(hidden=False).exclude(kind=StoryKind.ANNOUNCEMENT)
    return stories if caller.is_gm else stories.filter(Q(hidden=False) | Q(author=caller.user))


def sign(books: Books, rows: Iterable[Story | Comment]) -> None:
    """Give each its Faction from the books, or none if its founding is undone. They must not then be saved."""
    factions: dict[int | None, Faction] = {each.pk: each for each in books.find(Faction)}
    for row in rows:
        row.faction = factions.get(row.faction_id)


def _stories(books: Books, stories: QuerySet[Story], place: Place) -> list[Item]:
    at = EPOCH + place.ticks * TICK
    rest = stories.filter(Q(published_at__lt=at) | Q(pk__lt=place.story), published_at__lte=at)
    cut = with_cuts(books, rest, OPENING).select_related("battle").defer(*WIDE)
    return [
        _item(each, more=each.cut is not None)
        for each in cut.order_by("-published_at", "-pk")[: PER_PAGE + 1]
    ]


def _battles(books: Books, place: Place) -> list[Item]:
    """Each at the time that its result was confirmed."""
    campaign = books.campaign
    confirmed = Entry.objects.filter(campaign=campaign.pk, revision=OuterRef("moved_at")).values("at")
    rest = Battle.objects.filter(
        Q(moved_at__lt=place.moved_at) | Q(number__lt=place.number),
        campaign=campaign.pk,
        settled=True,
        moved_at__lte=place.moved_at,
    )
    # The headline of a rescue names the prisoner.
    rest = rest.select_related("prisoner").order_by("-moved_at", "-number")
    found: list[Any] = list(rest.annotate(at=Subquery(confirmed))[: PER_PAGE + 1])
    books.adopt([each.prisoner for each in found if each.prisoner])
    return [
        Item("battle", read.at or campaign.created_at, battle.round, battle)
        for read, battle in zip(found, books.adopt(found), strict=True)
    ]


def _gazettes(books: Books, place: Place) -> list[Item]:
    """Those of the rounds that are over, each at the time of its round's last entry."""
    campaign = books.campaign
    entries = Entry.objects.filter(campaign=campaign.pk, round__lte=OuterRef("round"))
    fought = Battle.objects.filter(campaign=campaign.pk, round=OuterRef("round"), settled=True)
    rest = RoundStanding.objects.filter(campaign=campaign.pk, round__gt=0, round__lt=place.round).annotate(
        at=Subquery(entries.order_by("-round", "-revision").values("at")[:1]),
        fought=Subquery(fought.values("round").annotate(count=Count("pk")).values("count")),
    )
    return [
        Item("gazette", at or campaign.created_at, round, fought=battles or 0)
        for round, at, battles in rest.order_by("-round").values_list("round", "at", "fought")[: PER_PAGE + 1]
    ]


def _fill(books: Books, items: list[Item]) -> None:
    """Each story's opening and latest comments, in two queries."""
    told = {item.story.pk: item for item in items if item.story}
    stories = [item.story for item in items if item.story]
    for panel in openings_of(books, stories):
        told[panel.story_id].panels.append(panel)
    latest = Q()
    for story in (each for each in stories if each.comment_count and not books.caller.public):
        newest = Comment.objects.filter(story=story.pk).order_by("-pk").values("pk")[:LATEST_COMMENTS]
        latest |= Q(pk__in=newest)
    comments = list(Comment.objects.filter(latest).order_by("pk")) if latest else []
    sign(books, [*stories, *comments])
    for comment in comments:
        told[comment.story_id].comments.append(comment)
