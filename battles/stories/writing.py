"""Members' accounts of a battle. They are no part of the game, but take its lock, so that two writers cannot cross."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from battles.models import STANDING, Battle, Story, StoryKind
from battles.selectors import mine_at_table
from battles.stories import panels
from battles.stories.private_photos import may_see_story
from battles.wiring import battle_wiring
from factions.models import Faction
from ledger import gateway
from ledger.books import Books
from ledger.commands import check_not_archived
from ledger.fields import LONGEST_TEXT
from playbook.refusal import Refusal


def may_write(books: Books) -> bool:
    return books.caller.plays and not books.campaign.archived


def check_writer(books: Books) -> None:
    if not books.caller.plays:
        raise Refusal("forbidden", "Spectators read; only players and the GM can write and add photos.")
    check_not_archived(books)


def may_edit(books: Books, author_id: int | None) -> bool:
    user = books.caller.user
    return books.caller.is_gm or (user is not None and author_id == user.pk)


@contextmanager
def writing(books: Books) -> Iterator[Books]:
    """Lock the campaign for writing stories and photos. All that is written inside is kept, or none."""
    with gateway.locked(books.campaign.pk, books.caller) as held:
        check_writer(held)
        yield held
        for hook in battle_wiring.after_writing:
            hook(held)


def own_story(books: Books, battle: Battle) -> Story | None:
    """The caller's published account. One that a GM has hidden is still theirs, and stays hidden."""
    accounts = Story.everything.filter(battle=battle, kind=StoryKind.ACCOUNT).exclude(published_at=None)
    return accounts.filter(author=books.caller.user).order_by("pk").last()


def own_or_new_story(books: Books, battle: Battle) -> Story:
    """The caller's published account; or a new one, which is stored with its first panel."""
    return own_story(books, battle) or _begin(books, battle, _played_by_caller(books, battle))


def story_in_hand(books: Books, battle: Battle) -> Story:
    """The account that the caller is to work on: their draft, or else what they published, or a new draft."""
    draft = panels.own_draft(books, StoryKind.ACCOUNT, battle)
    return draft if draft.pk else own_story(books, battle) or draft


def publish_account(books: Books, battle: Battle, draft: Story) -> Story:
    """Publish the caller's draft. It joins the end of any account that they have published meanwhile."""
    draft.faction = _played_by_caller(books, battle)
    told = own_story(books, battle)
    panels.publish(books, draft)
    if told is None:
        return draft
    panels.join(books, draft, told)
    return told


def no_such_story() -> Refusal:
    return Refusal("not-found", "There is no such story; it may have been removed.")


def story_numbered(books: Books, number: int) -> Story:
    """A story of any kind that the caller may read. To all but its writer, a draft does not exist."""
    story = Story.everything.filter(STANDING, campaign=books.campaign.pk, pk=number).first()
    if story is None or not may_see_story(books, story):
        raise no_such_story()
    return story


def story_to_correct(books: Books, number: int) -> Story:
    story = story_numbered(books, number)
    _check_editor(books, story)
    return story


def _check_editor(books: Books, story: Story) -> None:
    if not may_edit(books, story.author_id):
        raise Refusal("forbidden", "Only its author or a GM can change a story.")


def version_of(text: str) -> str:
    """Names the text that a writer started from. No story at all has the empty version."""
    return text and hashlib.sha256(text.encode()).hexdigest()[:16]


def tell(books: Books, battle: Battle, story: Story | None, text: str, version: str) -> Story | None:
    """Replace a story's words, or begin the caller's own. Its photos stay. The books must be `writing`."""
    if story:
        _check_editor(books, story)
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
    story = story or own_or_new_story(books, battle)
    _set_words(books, story, text)
    return None if panels.drop_if_empty(story) else story


def _set_words(books: Books, story: Story, text: str) -> None:
    panels.store_panels(books, story, panels.with_words(panels.stored_panels(story), text))


def tell_with_result(books: Books, battle: Battle, faction: Faction | None, text: str, version: str) -> None:
    """Save a result's story as the reporter's own. Words that the reporter has not seen are kept above it."""
    story = own_story(books, battle) or _begin(books, battle, faction)
    if version == version_of(text):
        return
    reports = books.campaign.entries.filter(type="report-result", inputs__story=story.text)
    if not (story.text in text or version == version_of(story.text) or (not version and reports.exists())):
        text = story.text if text in story.text else f"{story.text}\n\n{text}"
    if len(text) > LONGEST_TEXT:
        message = f"With what you have already told of this battle, that is over {LONGEST_TEXT:,} characters."
        raise Refusal("invalid", message, field="story")
    if not story.text and story.pk:  # its photos came first, and named no side
        story.faction = faction
        story.save(update_fields=["faction"])
    _set_words(books, story, text)


def _begin(books: Books, battle: Battle, faction: Faction | None) -> Story:
    return Story(
        campaign=books.campaign,
        battle=battle,
        author=books.caller.user,
        author_name=books.caller.name,
        faction=faction,
    )


def _played_by_caller(books: Books, battle: Battle) -> Faction | None:
    return None if books.caller.is_gm else next(iter(mine_at_table(books, battle)), None)
