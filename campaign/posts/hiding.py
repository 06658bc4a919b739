"""A GM's say over what members write: hiding a story or a comment, and turning comments off.

Hiding works in an archived campaign too, since that can still be read.
"""

from django.db.models import Q
from django.urls import reverse

from battles.models import Story, StoryKind
from battles.stories import panels
from battles.stories.writing import story_numbered, writing
from campaign.models import Delivery, Notice, Turn
from campaign.notices.posting import waiting_posts
from campaign.posts.front_page import list_front_page
from ledger import gateway
from ledger.books import Books
from ledger.commands import require_gm
from playbook.refusal import Refusal


def published_story(books: Books, number: int) -> Story:
    """A post, an announcement, a turn or an account that the caller may read."""
    story = story_numbered(books, number)
    if story.is_draft:
        raise Refusal("not-found", "There is no such story; it may have been removed.")
    return story


def hide_story(books: Books, number: int, hidden: bool) -> Story:
    require_gm(books, "hide a story, or show it again")
    with gateway.locked(books.campaign.pk, books.caller) as held:
        story = published_story(held, number)
        story.pinned = story.pinned and not hidden
        panels.set_hidden(story, hidden)
        list_front_page(held.campaign)
    return story


def allow_comments(books: Books, allowed: bool) -> None:
    require_gm(books, "turn comments on or off")
    with writing(books) as held:
        held.campaign.comments_off = not allowed
        gateway.save_campaign(held.campaign, "comments_off")


def recall_story(story: Story) -> None:
    """Take back the notices of a story and of its comments, since it is hidden or removed."""
    link = story.get_absolute_url()
    recall(story.campaign_id, Q(link=link) | Q(link__startswith=f"{link}#"))
    if page := _turn_page(story):
        recall(story.campaign_id, Q(link=page))
    recall_quotes(story)


def recall_quotes(story: Story) -> None:
    """Drop the waiting posts that may quote a story: of its turn, its battle, or its round's gazette."""
    campaign, battle = story.campaign, story.battle
    if story.kind == StoryKind.POST:
        round = max(min(story.round, campaign.round), campaign.first_round)
        pages = [reverse("round-gazette", args=[campaign.slug, round])]
    elif battle and not battle.void:  # an undone battle's addresses may be another's now
        gazette = reverse("round-gazette", args=[campaign.slug, battle.round])
        pages = [gazette, reverse("battle", args=[campaign.slug, battle.key]), _turn_page(story)]
    else:
        return
    waiting_posts(campaign.pk).filter(link__in=filter(None, pages), at__gte=story.published_at).delete()


def _turn_page(story: Story) -> str:
    """The address of the turn that it tells, if it tells one."""
    turn = (
        Turn.objects.filter(story=story, battle__void=False).first() if story.kind == StoryKind.TURN else None
    )
    return reverse("turn", args=[story.campaign.slug, turn.battle.key, turn.number]) if turn else ""


def recall(campaign_id: int, linked: Q) -> None:
    """Out of every inbox, and out of the queue for email and chat."""
    Notice.objects.filter(linked, campaign=campaign_id).delete()
    Delivery.objects.filter(linked, campaign=campaign_id).delete()
