"""Who sees which photos."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from battles.models import BATTLE_GONE, OF_NO_BATTLE, Panel, Photo, StoryKind
from battles.stories.picture_slots import is_a_picture
from ledger.books import Books
from ledger.queries import built_once


def visible_photos(books: Books) -> QuerySet[Photo]:
    """Those of battles, of posts and of Battlefields' layouts."""
    photos = _seen(books).exclude(BATTLE_GONE).exclude(battlefield__void=True)
    kinds = [StoryKind.POST] if books.caller.public else OF_NO_BATTLE  # announcements are for members
    return photos.filter(~Q(battle=None, battlefield=None) | is_in_a_post(kinds))


def is_in_a_post(kinds: Iterable[str] = OF_NO_BATTLE) -> Exists:
    """A condition on photos: that they are in a story which needs no battle."""
    return Exists(Panel.objects.filter(photo=OuterRef("pk"), story__kind__in=kinds))


def visible_pictures(books: Books) -> QuerySet[Photo]:
    """Those that are something's picture."""
    return _seen(books).filter(is_a_picture())


def photos_and_pictures(books: Books) -> QuerySet[Photo]:
    return visible_photos(books) | visible_pictures(books)


def newest_photo(books: Books, battle_ids: Iterable[int]) -> Photo | None:
    """Of these live battles, for a page that has little time to spare."""
    found = _newest(books.campaign.pk, books.caller.plays, *sorted(battle_ids))
    return next(iter(found), None)


@built_once
def _newest(campaign_id: int, plays: bool, *battle_ids: int) -> QuerySet[Photo]:
    return _seen_in(campaign_id, plays).filter(battle__in=battle_ids).order_by("-pk")[:1]


def _seen(books: Books) -> QuerySet[Photo]:
    """The photos that the caller may see.

    Oldest first, and without their pixels. Spectators see only what a GM has approved.
    """
    return _seen_in(books.campaign.pk, books.caller.plays)


def _seen_in(campaign_id: int, plays: bool) -> QuerySet[Photo]:
    photos = Photo.objects.filter(campaign_id=campaign_id).order_by("pk")
    return photos if plays else photos.filter(approved=True)
