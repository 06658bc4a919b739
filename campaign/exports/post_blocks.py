"""Posts and announcements, round by round. Their comments stay on the site."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from battles.models import OF_NO_BATTLE, Panel, Story, StoryKind
from battles.stories.strips import panels_of
from campaign.exports.battle_blocks import panel_blocks
from campaign.exports.blocks import Block, Heading
from campaign.exports.chunks import WIDE_ROWS
from ledger.books import Books
from ledger.models import Campaign

HEADING = "Word from the camps"
IN_A_GAZETTE = 12


def posts_between(campaign: Campaign, first: int = 0, last: int | None = None) -> QuerySet[Story]:
    """Those that are told in these rounds. A round that was rewound leaves its posts to the present one."""
    posts = Story.objects.filter(campaign=campaign.pk, kind__in=OF_NO_BATTLE)
    if first:
        posts = posts.filter(round__gte=max(first, campaign.first_round))
    if last is not None and last < campaign.round:
        posts = posts.filter(round__lte=max(last, campaign.founding_round))
    return posts


def each_post(books: Books, first: int = 0, last: int | None = None) -> Iterator[tuple[int, list[Panel]]]:
    """Each one's round and panels, oldest first, a few to a query."""
    campaign = books.campaign
    made = posts_between(campaign, first, last).values_list("round", "published_at", "pk")
    listed = sorted((_told_in(campaign, round), at, pk) for round, at, pk in made)
    for start in range(0, len(listed), WIDE_ROWS):
        some = listed[start : start + WIDE_ROWS]
        found = panels_of(books, [pk for _, _, pk in some])
        for round, _, pk in some:
            if found[pk] and not found[pk][0].story.hidden:  # it may have been hidden since it was listed
                yield round, found[pk]


def told_posts(books: Books, first: int = 0, last: int | None = None) -> Iterator[tuple[int, list[Block]]]:
    """A round and some of its blocks, of which the first is their heading."""
    for round, posts in groupby(each_post(books, first, last), itemgetter(0)):
        yield round, [Heading(3, HEADING)]
        yield from ((round, list(panel_blocks(panels))) for _, panels in posts)


def latest_posts(books: Books, round: int) -> QuerySet[Story]:
    """A round's last few, for its gazette. The first has the founding's too."""
    campaign = books.campaign
    posts = posts_between(campaign, round if round > campaign.first_round else 0, round)
    if books.caller.public:
        posts = posts.filter(kind=StoryKind.POST)
    return Story.objects.filter(pk__in=posts.order_by("-pk").values("pk")[:IN_A_GAZETTE])


def _told_in(campaign: Campaign, round: int) -> int:
    round = min(round, campaign.round)
    return round if campaign.has_round(round) else 0
