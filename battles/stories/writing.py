"""Writing stories. They are no part of the game, but take its lock, so that two writers cannot cross."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from battles.models import Battle, Story
from battles.selectors import fighting
from factions.models import Faction
from factions.seating import may_act_for
from ledger import gateway
from ledger.books import Books
from ledger.fields import LONGEST_TEXT
from ledger.queries import built_once
from playbook.refusal import Refusal


def may_write(books: Books) -> bool:
    return books.caller.plays and not books.campaign.archived


def check_writer(books: Books) -> None:
    if not books.caller.plays:
        raise Refusal("forbidden", "Spectators read; only players and the GM can write and add photos.")
    if books.campaign.archived:
        raise Refusal("wrong-phase", "This campaign is archived. A GM can bring it back from the GM’s desk.")


def may_edit(books: Books, author_id: int | None) -> bool:
    user = books.caller.user
    return books.caller.is_gm or (user is not None and author_id == user.pk)


@contextmanager
def writing(books: Books) -> Iterator[Books]:
    """Lock the campaign for writing stories and photos. All that is written inside is kept, or none."""
    with gateway.locked(books.campaign.pk, books.caller) as held:
        check_writer(held)
        yield held


def stories_of(books: Books) -> QuerySet[Story]:
    stories = Story.objects.filter(campaign_id=books.campaign.pk, battle__void=False)
    return stories.select_related("faction").order_by("pk")


@built_once
def _about(battle_id: int) -> QuerySet[Story]:
    return Story.objects.filter(battle=battle_id).order_by("pk")


def stories_about(books: Books, battle: Battle) -> list[Story]:
    stories = list(_about(battle.pk))
    for story in stories:
        story.faction = books.get(Faction, story.faction_id) if story.faction_id else None
    return stories


def own_story(books: Books, battle: Battle) -> Story | None:
    return stories_of(books).filter(battle=battle, author=books.caller.user).last()


def version_of(text: str) -> str:
    """Names the text that a writer started from. No story at all has the empty version."""
    return text and hashlib.sha256(text.encode()).hexdigest()[:16]


def tell(books: Books, battle: Battle, story: Story | None, text: str, version: str) -> Story | None:
    """Replace a story, or begin the caller's own. No text removes it. The books must be `writing`."""
    if story and not may_edit(books, story.author_id):
        raise Refusal("forbidden", "Only its author or a GM can change a story.")
    stored = story.text if story else ""
    # Whoever left the words alone does not take back what another wrote meanwhile.
    if text == stored or version == version_of(text) != "":
        return story
    if version != version_of(stored):
        if not text and not version:
            return story
        deed = "changed" if story else "removed"
        message = f"This story was {deed} while you were writing. Compare the two, and save again."
        raise Refusal("stale", message, field="text")
    if story and not text:
        story.delete()
        return None
    story = story or _begin(books, battle, _played_by_caller(books, battle))
    story.text = text
    story.save()
    return story


def tell_with_result(books: Books, battle: Battle, faction: Faction | None, text: str, version: str) -> None:
    """Save a result's story as the reporter's own. Words that the reporter has not seen are kept above it."""
    story = own_story(books, battle) or _begin(books, battle, faction)
    if version == version_of(text):
        return
    reports = books.campaign.entries.filter(type="report-result", inputs__story=story.text)
    if story.text in text or version == version_of(story.text) or (not version and reports.exists()):
        story.text = text
    elif text not in story.text:
        story.text += f"\n\n{text}"
    if len(story.text) > LONGEST_TEXT:
        message = f"With what you have already told of this battle, that is over {LONGEST_TEXT:,} characters."
        raise Refusal("invalid", message, field="story")
    story.save()


def _begin(books: Books, battle: Battle, faction: Faction | None) -> Story:
    return Story(
        campaign=books.campaign,
        battle=battle,
        author=books.caller.user,
        author_name=books.caller.name,
        faction=faction,
    )


def _played_by_caller(books: Books, battle: Battle) -> Faction | None:
    mine = (party.faction for party in fighting(books, battle) if may_act_for(books, party.faction))
    return None if books.caller.is_gm else next(mine, None)
