"""Reading panels: those of some stories, or a battle's whole strip, a run at a time."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from battles.models import Battle, Panel, Story, StoryKind, words_of
from battles.stories.read_ahead import may_have
from factions.models import Faction
from ledger.books import Books
from ledger.queries import built_once
from playbook.refusal import Refusal

RUN = 12  # panels, which fill rows of one, two or three
LATEST = "latest"
PLACE = re.compile(r"([0-9]{1,17})(?:\.([0-9]{1,8}))?")
PUBLISHED = Q(story__published_at__isnull=False, story__hidden=False)
# SQLite keeps a photo's links after its pixels, and would go through all of those to read them.
PHOTO_LEFT_OUT = [
    f"photo__{name}" for name in ("image", "thumbnail", "author", "battle", "battlefield", "campaign")
]


@dataclass(frozen=True)
class Run:
    panels: list[Panel]
    onward: str  # the place of the panel that follows these, if one does
    continued: int | None = None  # the story whose opening is before these


def panels_of(books: Books, stories: Iterable[Any]) -> dict[int, list[Panel]]:
    """Each story's panels, by its id, in one query.

    The stories may be ids, or a queryset. The caller must be one who may read them.
    """
    found = defaultdict(list)
    for panel in _signed(books, _readable(books.caller.plays).filter(story__in=stories)):
        found[panel.story_id].append(panel)
    return found


def with_cuts(books: Books, stories: QuerySet[Story], length: int) -> QuerySet[Any]:
    """The stories, each with a `cut`: the position of the panel that follows its first `length`, if one does."""
    own = _readable(books.caller.plays).filter(story=OuterRef("pk")).order_by("position")
    return stories.annotate(cut=Subquery(own.values("position")[length : length + 1]))


def openings_of(books: Books, stories: Iterable[Any]) -> list[Panel]:
    """The panels before the cuts of stories from `with_cuts`, in one query however long those are."""
    wanted = Q()
    for story in stories:
        wanted |= Q(story=story.pk) if story.cut is None else Q(story=story.pk, position__lt=story.cut)
    return list(_readable(books.caller.plays).filter(wanted)) if wanted else []


def strips_of(books: Books, battles: Iterable[Battle]) -> dict[int | None, list[Panel]]:
    """Each battle's published panels in reading order, by its id, in one query."""
    found = defaultdict(list)
    for panel in _signed(books, _readable(books.caller.plays).filter(PUBLISHED, story__battle__in=battles)):
        found[panel.story.battle_id].append(panel)
    return found


def run_of(books: Books, battle: Battle, start: str = "", length: int = RUN) -> Run:
    """A run of the battle's strip. It costs the same however long that is.

    `start` is a story's id, with `.` and a position if it starts inside it; or `latest`, for the last story.
    """
    if not start and not may_have(battle, "stories"):
        return Run([], "")
    strip, continued = _strip(battle.pk, books.caller.plays), None
    if start:
        story, position = _place(battle, start)
        at, continued = story.published_at, story.pk if position else None
        strip = strip.filter(
            Q(story__published_at__gt=at)
            | Q(story__published_at=at, story__gt=story.pk)
            | Q(story=story.pk, position__gte=position),
            story__published_at__gte=at,
        )
    panels = _signed(books, strip[: length + 1])
    for panel, following in zip_longest(panels[:length], panels[1:]):
        panel.ends_story = following is None or following.story_id != panel.story_id
    onward = f"{panels[-1].story_id}.{panels[-1].position}" if panels[length:] else ""
    return Run(panels[:length], onward, continued)


def contents_of(battle: Battle) -> QuerySet[Story]:
    """The battle's published stories, in reading order."""
    return Story.objects.filter(battle=battle).order_by("published_at", "pk")


def written_accounts(battle: Battle) -> list[Story]:
    """The battle's accounts that have words, each with its `text`, in one query."""
    worded = Panel.objects.filter(PUBLISHED, story__battle=battle, story__kind=StoryKind.ACCOUNT, photo=None)
    found = defaultdict(list)
    for panel in worded.select_related("story").order_by("story", "position"):
        found[panel.story].append(panel)
    for story, panels in found.items():
        story.text = words_of(panels)
    return list(found)


def _place(battle: Battle, start: str) -> tuple[Story, int]:
    if start == LATEST and (story := contents_of(battle).last()):
        return story, 0
    if (place := PLACE.fullmatch(start)) and (story := contents_of(battle).filter(pk=place[1]).first()):
        return story, int(place[2] or 0)
    raise Refusal("not-found", "There is no such story in this battle; it may have been removed.")


def _readable(plays: bool) -> QuerySet[Panel]:
    """A spectator gets neither a photo nor its caption until a GM has approved them."""
    panels = Panel.objects.select_related("story", "photo").defer(*PHOTO_LEFT_OUT)
    if not plays:
        panels = panels.filter(Q(photo=None) | Q(photo__approved=True))
    return panels.order_by("story__published_at", "story__pk", "position")


@built_once
def _strip(battle_id: int, plays: bool) -> QuerySet[Panel]:
    return _readable(plays).filter(PUBLISHED, story__battle=battle_id)


def _signed(books: Books, found: Iterable[Panel]) -> list[Panel]:
    """With each story's Faction from the books, so that a byline makes no query."""
    panels = list(found)
    for story in (panel.story for panel in panels if panel.story.faction_id):
        story.faction = books.get(Faction, story.faction_id or 0)
    return panels
