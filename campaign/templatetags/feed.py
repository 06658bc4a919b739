"""`{% load feed %}`: what the feed's cards need. None of it makes a query."""

from datetime import datetime, timedelta

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.models import Battle, Story, StoryKind
from battles.verdict import Verdict
from campaign.feed.reading import Item
from factions.models import Faction
from ledger.models import Campaign
from playbook.words import counted

register = template.Library()
SPANS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}
LONGEST_SPEECH = 280


@register.simple_tag
def post_address(campaign: Campaign, number: int) -> str:
    return reverse("post", args=[campaign.slug, number])


@register.simple_tag
def edit_address(campaign: Campaign, story: Story) -> str:
    if story.battle:
        return reverse("edit-story", args=[campaign.slug, story.battle.key, story.pk])
    return reverse("edit-post", args=[campaign.slug, story.pk])


@register.simple_tag
def ago(at: datetime) -> SafeString:
    """Such as "3 hours ago"; or after a week, the date."""
    since = timezone.now() - at
    if since >= timedelta(weeks=1):
        words = format_date(timezone.localtime(at), "j M Y")
    else:
        spans = (f"{counted(since // span, name)} ago" for name, span in SPANS.items() if since >= span)
        words = next(spans, "just now")
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), words)


@register.filter
def teller(story: Story) -> str:
    if story.kind == StoryKind.ANNOUNCEMENT:
        return story.title or "Announcement"
    return story.title or (story.speaker.name if story.speaker else story.author_name)


@register.filter
def is_speech(item: Item) -> bool:
    """Whether it is a few words of a Faction's, which its champion can say in a balloon."""
    short = len(item.panels) == 1 and len(item.panels[0].text) <= LONGEST_SPEECH
    return bool(item.story and item.story.speaker and short and not item.panels[0].photo_id)


@register.filter
def victor_or_leader(battle: Battle, told: Verdict) -> Faction:
    """Whoever came off best, or else whoever began it."""
    factions = battle.books.find(Faction) if battle.books else []
    return next((each for each in factions if each.key == told.champion), battle.offensive)
