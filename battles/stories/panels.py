"""Writing a story's run of panels, and publishing it.

All of it needs the campaign's lock. None of it asks who may: that is for the feature whose story it is.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone

from battles.models import Battle, Comment, Panel, Photo, Story, StoryKind, new_panel_key, words_of
from battles.stories.photo_storing import (
    LONGEST_CAPTION,
    check_album_room,
    check_battle_room,
    store_caption,
    store_photo,
)
from battles.stories.pictures import Prepared
from battles.wiring import battle_wiring
from ledger.books import Books
from ledger.fields import LONGEST_TEXT
from playbook.refusal import Refusal, invalid

MOST_PANELS = 2500
# `Photo.private_to`, for the photos of a draft or a hidden story.
STORY = "story"
NOTHING_YET = "There is nothing to publish yet. Add a photo or some words first."
GAP = "\n\n"


def own_draft(books: Books, kind: str, battle: Battle | None, **only: Any) -> Story:
    """The caller's latest draft of this kind; or a new one, which is stored with its first panel."""
    whose = {"campaign": books.campaign, "author": books.caller.user, "kind": kind, "battle": battle}
    drafts = Story.everything.filter(**whose, **only, published_at=None)
    return drafts.order_by("pk").last() or Story(**whose, author_name=books.caller.name, published_at=None)


def stored_panels(story: Story) -> list[Panel]:
    """All of them in order, whoever is asking. Their photos are not read."""
    return list(story.panels.all()) if story.pk else []


def write_panels(books: Books, story: Story, given: Iterable[Mapping[str, Any]]) -> None:
    """Make these the story's panels. Each has a `text`, or a `photo` (an id), or both.

    A photo is one of the story's, or one that `take_photo` allows. Any that is left out is removed for good.
    """
    old = stored_panels(story)
    pictured = {panel.photo_id: panel for panel in old if panel.photo_id}
    spare = (panel for panel in old if not panel.photo_id)
    panels, named = [], set()
    for place, each in enumerate(given):
        text, number, field = each.get("text", ""), each.get("photo"), f"panels.{place}"
        if number is None:
            if not text:
                raise invalid(f"Panel {place + 1} has neither words nor a photo.", field)
            panel = next(spare, None) or Panel()
        elif number in named:
            raise invalid(f"Photo {number} is in two panels.", f"{field}.photo")
        else:
            named.add(number)
            panel = pictured.get(number) or Panel(
                photo=take_photo(books, story.battle_id, number, _privacy(story), f"{field}.photo")
            )
        panel.text = text
        panels.append(panel)
    store_panels(books, story, panels)


def store_panels(books: Books, story: Story, panels: Sequence[Panel]) -> None:
    """Store panels, old and new, in this order. The story's others go, with their photos."""
    _check_lengths(panels)
    if story.pk is None:
        story.save()
    before = {pk: rest for pk, *rest in story.panels.values_list("pk", "position", "text")}
    if gone := before.keys() - {panel.pk for panel in panels}:
        Photo.everything.filter(panel__in=gone).only("pk").delete()
        Panel.objects.filter(pk__in=gone).delete()
    for position, panel in enumerate(panels):
        panel.story, panel.position = story, position
    changed = [panel for panel in panels if before.get(panel.pk) != [panel.position, panel.text]]
    if not story.is_draft:
        _copy_captions(books, (each for each in changed if before.get(each.pk, [0, None])[1] != each.text))
    Panel.objects.bulk_update(
        [each for each in changed if each.pk], ["story", "position", "key", "text"], 200
    )
    Panel.objects.bulk_create([each for each in changed if not each.pk])
    story.text = words_of(panels)


def _check_panel_room(count: int, field: str) -> None:
    if count > MOST_PANELS:
        raise invalid(f"A story has room for {MOST_PANELS:,} panels.", field)


def _check_lengths(panels: Sequence[Panel]) -> None:
    _check_panel_room(len(panels), "panels")
    for place, panel in enumerate(panels):
        if panel.photo_id and (length := len(panel.text)) > LONGEST_CAPTION:
            message = (
                f"A caption can have {LONGEST_CAPTION:,} characters, and panel {place + 1} has {length:,}."
            )
            raise invalid(message, f"panels.{place}.text")
    if (length := len(words_of(panels))) > LONGEST_TEXT:
        message = f"Besides its captions, a story can have {LONGEST_TEXT:,} characters. This has {length:,}."
        raise invalid(message, "panels")


def _copy_captions(books: Books, panels: Iterable[Panel]) -> None:
    for panel in panels:
        if panel.photo_id:
            store_caption(books, panel.photo_id, panel.text)


def with_words(panels: Sequence[Panel], text: str) -> list[Panel]:
    """The panels, with `text` as all that is said outside their captions.

    Photos keep their places, and so do the text panels that it begins and ends with.
    """
    changed = [panel for panel in panels if not panel.photo_id]
    if not changed:
        return [Panel(text=text), *panels] if text else list(panels)
    while len(changed) > 1 and f"{text}{GAP}".startswith(changed[0].text + GAP):
        text = text[len(changed.pop(0).text + GAP) :]
    while len(changed) > 1 and f"{GAP}{text}".endswith(GAP + changed[-1].text):
        text = text[: -len(GAP + changed.pop().text)]
    if text.strip():
        changed.pop(0).text = text
    dropped = set(map(id, changed))
    return [panel for panel in panels if id(panel) not in dropped]


def add_photo_panels(
    books: Books, story: Story, prepared: Sequence[Prepared], caption: str = "", key: str = ""
) -> list[Panel]:
    """Add uploads at the story's end. One that it already has stays as it is. `key` is for a single upload."""
    if story.pk is None:
        story.save()
    own = Photo.everything.filter(panel__story=story)
    columns = {"battle_id": story.battle_id, "private_to": _privacy(story), "caption": caption}
    # Else a GM who hosts a published battle would post each turn to the chat before its photos were approved.
    approved = bool(
        books.caller.is_gm
        and story.battle_id
        and any(is_published(story.battle_id) for is_published in battle_wiring.is_published)
    )
    photos = (store_photo(books, each, own, approved=approved, **columns) for each in prepared)
    panels = [append_photo(story, photo, key) for photo in photos]
    if story.battle_id:
        check_battle_room(story.battle_id)
    else:
        check_album_room(own)
    _check_panel_room(story.panels.count(), "photos")
    return panels


def append_photo(story: Story, photo: Photo, key: str = "") -> Panel:
    """The photo's panel. If it has none, it gets one at the story's end."""
    if not (panel := Panel.objects.filter(photo=photo).first()):
        last = story.panels.aggregate(last=Max("position", default=-1))["last"]
        panel = Panel(story=story, position=last + 1, text=photo.caption)
        if key and not story.panels.filter(key=key).exists():
            panel.key = key
    panel.photo = photo
    panel.save()
    return panel


def take_photo(books: Books, battle_id: int | None, number: int, private_to: str, field: str) -> Photo:
    """Take one of the caller's photos of this battle out of their account or a draft, for another use."""
    free = Q(panel__story__published_at=None, private_to=STORY) | Q(
        panel__story__kind=StoryKind.ACCOUNT, private_to=""
    )
    own = Photo.everything.filter(campaign=books.campaign, author=books.caller.user, battle=battle_id)
    if not (photo := own.filter(free, pk=number).first()):
        message = f"Photo {number} is not one that you added here, or it is already in use. Send it again."
        raise Refusal("not-found", message, field=field)
    leave_panel(photo)
    photo.private_to = private_to
    photo.approved &= private_to in ("", STORY)  # another feature's photos are not for spectators
    photo.save(update_fields=["private_to", "approved"])
    return photo


def leave_panel(photo: Photo) -> None:
    """Remove the photo's panel, if it has one."""
    for panel in Panel.objects.filter(photo=photo).select_related("story"):
        panel.delete()
        drop_if_empty(panel.story)


def drop_if_empty(story: Story) -> bool:
    """A published account goes with its last panel. Any other story is its feature's to remove."""
    if empty := story.kind == StoryKind.ACCOUNT and not story.is_draft and not story.panels.exists():
        discard(story)
    return empty


def publish(books: Books, story: Story, title: str = "") -> None:
    """Show a draft to the campaign. Its photos then wait for a GM's approval, unless they have it."""
    if not (panels := stored_panels(story)):
        raise invalid(NOTHING_YET, "panels")
    story.published_at, story.title = story.published_at or timezone.now(), title or story.title
    _copy_captions(books, panels)
    save_with_photos(story)


def join(books: Books, story: Story, other: Story) -> None:
    """Move a published story's panels to the end of another's, and remove it."""
    first, last = stored_panels(other), stored_panels(story)
    taken = {panel.key for panel in first}
    for panel in last:
        panel.key = new_panel_key() if panel.key in taken else panel.key
    store_panels(books, other, [*first, *last])
    if Comment.everything.filter(story=story).update(story=other):
        other.count_comments()
    discard(story)
    save_with_photos(other)


def set_hidden(story: Story, hidden: bool) -> None:
    """A hidden story leaves every page and export. Its writer and the GMs can still fetch its photos."""
    story.hidden = hidden
    save_with_photos(story)
    if hidden:
        _tell_gone(story)


def save_with_photos(story: Story) -> None:
    """Save a story. Its photos follow it, to its battle and in or out of sight."""
    story.save()
    photos = Photo.everything.filter(panel__story=story)
    photos.update(private_to=_privacy(story), battle=story.battle_id)


def check_removable(story: Story) -> None:
    if story.kind == StoryKind.TURN and not story.is_draft:
        raise invalid("A published turn can be corrected, but not removed.")


def discard(story: Story) -> None:
    """Remove a story and its photos for good."""
    if story.pk:
        _tell_gone(story)
        Photo.everything.filter(panel__story=story).only("pk").delete()
        story.delete()


def _tell_gone(story: Story) -> None:
    if not story.is_draft:
        for hook in battle_wiring.on_story_gone:
            hook(story)


def _privacy(story: Story) -> str:
    return STORY if story.is_draft or story.hidden else ""
