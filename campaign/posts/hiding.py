"""A GM's say over what members write: hiding a story or a comment, and turning comments off.

Hiding works in an archived campaign too, since that can still be read.
"""

from django.db.models import Q
from django.urls import reverse

from battles.models import Story, StoryKind
from battles.stories import panels
from battles.stories.writing import story_numbered, writing
from campaign.models import Delivery, Notice, Turn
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
    if story.battle and not story.battle.void:  # an undone battle's addresses may be another's now
        _recall_from_battle(story, [story.campaign.slug, story.battle.key])


def _recall_from_battle(story: Story, place: list[str]) -> None:
    """The news and the posts of a turn, and any waiting report of the battle that has the story in it."""
    if story.kind == StoryKind.TURN and (turn := Turn.objects.filter(story=story).first()):
        recall(story.campaign_id, Q(link=reverse("turn", args=[*place, turn.number])))
    waiting = Delivery.objects.filter(campaign=story.campaign_id, whole=True, sent_at=None)
    waiting.filter(link=reverse("battle", args=place), at__gte=story.published_at).delete()


def recall(campaign_id: int, linked: Q) -> None:
    """Out of every inbox, and out of the queue for email and chat."""
    Notice.objects.filter(linked, campaign=campaign_id).delete()
    Delivery.objects.filter(linked, campaign=campaign_id).delete()
