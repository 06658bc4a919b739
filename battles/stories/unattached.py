"""Stories and photos whose subject was undone or called off. They wait to be attached again."""

from collections.abc import Iterator, Sequence

from django.db.models import Q, QuerySet

from battles.models import Battle, BattlePhase, Photo, Picture, Story
from battles.stories.photo_editing import MOST_IN_ALBUM, Pictured, album
from battles.stories.photos import photos_and_pictures
from battles.stories.picture_slots import is_a_picture
from battles.stories.writing import stories_of
from factions.models import Battlefield
from ledger.books import Books
from ledger.snapshots import Change
from playbook.refusal import invalid
from playbook.words import counted, listed

BATTLE_GONE = Q(battle__void=True) | Q(battle__phase=BattlePhase.CALLED_OFF)


def unattached_stories(books: Books) -> QuerySet[Story]:
    return Story.objects.filter(BATTLE_GONE | Q(battle=None), _callers(books)).order_by("pk")


def unattached_photos(books: Books) -> QuerySet[Photo]:
    gone = BATTLE_GONE | Q(battlefield__void=True) | Q(battle=None, battlefield=None)
    return Photo.objects.filter(gone, ~is_a_picture(), _callers(books)).order_by("pk")


def kept_stories(books: Books) -> QuerySet[Story]:
    """All that the caller may read, attached or not."""
    return stories_of(books).select_related(None) | unattached_stories(books)


def kept_photos(books: Books) -> QuerySet[Photo]:
    """All that the caller may see, attached or not."""
    return photos_and_pictures(books) | unattached_photos(books)


def _callers(books: Books) -> Q:
    """A filter for the caller's own stories or photos. A GM gets everybody's."""
    if not books.caller.plays:
        return Q(pk__in=[])
    return Q(campaign=books.campaign) & (Q() if books.caller.is_gm else Q(author=books.caller.user))


def attach(books: Books, to: Pictured, stories: Sequence[Story], photos: Sequence[Photo]) -> None:
    """Attach stories and photos to a battle or a Battlefield. The books must be `writing`."""
    battle, battlefield = (to, None) if isinstance(to, Battle) else (None, to)
    if stories and battle is None:
        raise invalid(f"A story belongs to a battle, and {to} is a Battlefield.", "to")
    for story in stories:
        # A result that is reported again often carries the same words.
        if Story.objects.filter(battle=battle, author_name=story.author_name, text=story.text).exists():
            story.delete()
        else:
            story.battle = battle
            story.faction = None if story.faction and story.faction.void else story.faction
            story.save(update_fields=["battle", "faction"])
    Picture.objects.filter(photo__in=photos).delete()
    Photo.objects.filter(pk__in=[photo.pk for photo in photos]).update(battle=battle, battlefield=battlefield)
    if photos and album(books, to).count() > MOST_IN_ALBUM:
        raise invalid(f"One page holds at most {MOST_IN_ALBUM} photos. Tick fewer, or remove some.", "to")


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
    for story in Story.objects.filter(battle__in=battles).defer("text"):
        found[Battle, story.battle_id][0].append(story)
    for photo in Photo.objects.filter(Q(battle__in=battles) | Q(battlefield__in=places)):
        found[(Battle, photo.battle_id) if photo.battle_id else (Battlefield, photo.battlefield_id)][
            1
        ].append(photo)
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
