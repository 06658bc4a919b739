"""`Campaign.front_page`: the newest pinned announcement and the newest fresh post, for Now to show with no query.

It is written again under the lock whenever a story or a photo is.
"""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from battles.models import Photo, Story, StoryKind
from battles.stories.markdown import excerpt
from ledger.books import Books
from ledger.gateway import save_campaign
from ledger.models import Campaign

MOST_PINNED = 3
FRESH = timedelta(days=3)
LONGEST_LINE = 90


def pinned_in(campaign_id: int) -> QuerySet[Story]:
    return Story.objects.filter(campaign=campaign_id, pinned=True).order_by("-published_at", "-pk")


def list_front_page(campaign: Campaign) -> None:
    fresh = Story.objects.filter(
        campaign=campaign, kind=StoryKind.POST, published_at__gte=timezone.now() - FRESH
    )
    listed = {}
    if announcement := pinned_in(campaign.pk).first():
        listed["pinned"] = _summary(announcement)
    if post := fresh.order_by("-published_at", "-pk").first():
        earlier = campaign.entries.filter(at__lte=post.published_at).order_by("-revision")
        listed["post"] = _summary(post) | {
            "revision": earlier.values_list("revision", flat=True).first() or 0
        }
    if listed != campaign.front_page:
        campaign.front_page = listed
        save_campaign(campaign, "front_page")


def list_again(books: Books) -> None:
    """After any writing. A campaign with nothing on its front page pays no query."""
    if books.campaign.front_page:
        list_front_page(books.campaign)


def _summary(story: Story) -> dict[str, Any]:
    """`players` has all of it; `spectators` has no photo, and no caption, that awaits approval."""
    panels = list(story.panels.all())
    approved = set(Photo.objects.filter(panel__story=story, approved=True).values_list("pk", flat=True))
    views = {
        "players": panels,
        "spectators": [each for each in panels if not each.photo_id or each.photo_id in approved],
    }
    return {
        "id": story.pk,
        "at": (story.published_at or timezone.now()).isoformat(),
        "author": story.author_name,
        "faction": story.faction_id,
        **{
            who: {
                "words": story.title or excerpt(seen, LONGEST_LINE),
                "photo": next((each.photo_id for each in seen if each.photo_id), None),
            }
            for who, seen in views.items()
        },
    }
