"""Stories and photos whose subject was undone or called off. They wait to be attached again."""

from collections.abc import Collection, Iterator, Sequence

from django.db.models import Q, QuerySet

from battles.models import (
    BATTLE_GONE,
    OF_NO_BATTLE,
    STANDING,
    Battle,
    Photo,
    Picture,
    Story,
    StoryKind,
)
from battles.stories import panels
from battles.stories.photo_editing import Pictured
from battles.stories.photo_storing import check_album_room, check_battle_room
from battles.stories.photos import is_in_a_post, photos_and_pictures
from battles.stories.picture_slots import is_a_picture
from factions.models import Battlefield
from ledger.books import Books
from ledger.snapshots import Change
from playbook.refusal import Refusal, invalid
from playbook.words import counted, listed


def unattached_stories(books: Books) -> QuerySet[Story]:
    lost = BATTLE_GONE | Q(battle=None) & ~Q(kind__in=OF_NO_BATTLE)
    return Story.objects.filter(lost, _callers(books)).order_by("pk")


def attachable_stories(books: Books) -> QuerySet[Story]:
    """The unattached stories, and the caller's own drafts that have lost their battle."""
    drafts = Story.everything.filter(
        BATTLE_GONE, _callers(books), author=books.caller.user, published_at=None
    )
    return drafts.order_by("pk") | unattached_stories(books)


def unattached_photos(books: Books) -> QuerySet[Photo]:
    gone = BATTLE_GONE | Q(battlefield__void=True) | Q(battle=None, battlefield=None)
    return Photo.objects.filter(gone, ~is_a_picture(), ~is_in_a_post(), _callers(books)).order_by("pk")


def kept_stories(books: Books) -> QuerySet[Story]:
    """All that the caller may read, attached or not."""
    return Story.objects.filter(STANDING, campaign=books.campaign).order_by("pk") | unattached_stories(books)


def kept_photos(books: Books) -> QuerySet[Photo]:
    """All that the caller may see, attached or not."""
    return photos_and_pictures(books) | unattached_photos(books)


def _callers(books: Books) -> Q:
    """A filter for the caller's own stories or photos. A GM gets everybody's."""
    if not books.caller.plays:
        return Q(pk__in=[])
    return Q(campaign=books.campaign) & (Q() if books.caller.is_gm else Q(author=books.caller.user))


def picked(
    books: Books, stories: Collection[int], photos: Collection[int]
) -> tuple[list[Story], list[Photo]]:
    """The unattached stories and photos with these ids, which must all be the caller's to move."""
    if not (stories or photos):
        raise invalid("Tick at least one story or photo.")
    found = (
        list(attachable_stories(books).filter(pk__in=stories)),
        list(unattached_photos(books).filter(pk__in=photos)),
    )
    if (len(set(stories)), len(set(photos))) != (len(found[0]), len(found[1])):
        raise Refusal("stale", "Something that you ticked has been attached or removed already. Look again.")
    return found


def attach(books: Books, to: Pictured, stories: Sequence[Story], photos: Sequence[Photo]) -> None:
    """Attach stories, each with its photos, and other photos. The books must be `writing`."""
    battle, battlefield = (to, None) if isinstance(to, Battle) else (None, to)
    if stories and battle is None:
        raise invalid(f"A story belongs to a battle, and {to} is a Battlefield.", "to")
    loose = list(Photo.objects.filter(pk__in=[each.pk for each in photos]).exclude(panel__story__in=stories))
    for story in stories:
        story.battle = battle
        story.faction = None if story.faction and story.faction.void else story.faction
        panels.save_with_photos(story)
        _join_twin(books, story)
    Picture.objects.filter(photo__in=loose).delete()
    for photo in sorted(loose, key=lambda each: each.pk):
        panels.leave_panel(photo)
        photo.battle, photo.battlefield = battle, battlefield
        photo.save(update_fields=["battle", "battlefield"])
        if battle:
            panels.append_photo(_account_by(photo), photo)
    if battle:
        check_battle_room(battle.pk, "to")
    else:
        check_album_room(Photo.objects.filter(battlefield=battlefield), "to")


def _accounts_like(thing: Story | Photo) -> QuerySet[Story]:
    """The accounts of its battle by its author, who after an import is known only by name."""
    accounts = Story.objects.filter(battle=thing.battle_id, kind=StoryKind.ACCOUNT)
    return accounts.filter(author_name=thing.author_name).order_by("pk")


def _join_twin(books: Books, story: Story) -> None:
    """A result that is reported again often carries the same words. They are not told twice."""
    if story.kind != StoryKind.ACCOUNT or story.is_draft:
        return
    others = _accounts_like(story).exclude(pk=story.pk)
    if twin := next((each for each in others if story.text in ("", each.text)), None):
        story.panels.filter(photo=None).delete()
        panels.join(books, story, twin)


def _account_by(photo: Photo) -> Story:
    return _accounts_like(photo).filter(author=photo.author_id).last() or Story.objects.create(
        campaign_id=photo.campaign_id,
        battle_id=photo.battle_id,
        author_id=photo.author_id,
        author_name=photo.author_name,
    )


def remove(stories: Sequence[Story], photos: Sequence[Photo]) -> None:
    """Remove stories, each with its photos, and other photos."""
    for story in stories:
        panels.discard(story)
    for photo in photos:
        panels.leave_panel(photo)
        photo.delete()


def losing_their_page(
    books: Books, changes: list[Change]
) -> Iterator[tuple[Pictured, list[Story], list[Photo]]]:
    """Each battle or Battlefield that these changes take away, with the stories and photos that it has."""
    rows = (books.row_of(change) for change in changes if change["after"].get("void"))
    gone = [row for row in rows if isinstance(row, Battle | Battlefield)]
    if not gone:
        return
    battles, places = ([row for row in gone if isinstance(row, kind)] for kind in (Battle, Battlefield))
    found: dict[object, tuple[list[Story], list[Photo]]] = {(type(row), row.pk): ([], []) for row in gone}
    for story in Story.objects.filter(battle__in=battles):
        found[Battle, story.battle_id][0].append(story)
    for photo in Photo.objects.filter(Q(battle__in=battles) | Q(battlefield__in=places)):
        subject = (Battle, photo.battle_id) if photo.battle_id else (Battlefield, photo.battlefield_id)
        found[subject][1].append(photo)
    yield from ((row, *found[type(row), row.pk]) for row in gone if any(found[type(row), row.pk]))


def counted_out(stories: Sequence[Story], photos: Sequence[Photo]) -> str:
    kinds = [(len(stories), "story", "stories"), (len(photos), "photo", "photos")]
    return listed(counted(*kind) for kind in kinds if kind[0])


def kept_by_undo(books: Books) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """The undo preview's lines about stories and photos that would lose their page."""
    where = "kept under Battles, where their authors or a GM can attach them again"
    lines = [
        (str(row), f"{counted_out(stories, photos)} will be {where}")
        for row, stories, photos in losing_their_page(books, books.changes())
    ]
    yield "Stories and photos", lines
