"""Who sees which photos."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from battles.models import OF_NO_BATTLE, Panel, Photo
from battles.stories.picture_slots import is_a_picture
from ledger.books import Books


def visible_photos(books: Books) -> QuerySet[Photo]:
    """Those of battles, of posts and of Battlefields' layouts."""
    photos = _seen(books).exclude(battle__void=True).exclude(battlefield__void=True)
    return photos.filter(~Q(battle=None, battlefield=None) | is_in_a_post())


def is_in_a_post() -> Exists:
    """A condition on photos: that they are in a story which needs no battle."""
    return Exists(Panel.objects.filter(photo=OuterRef("pk"), story__kind__in=OF_NO_BATTLE))


def visible_pictures(books: Books) -> QuerySet[Photo]:
    """Those that are something's picture."""
    return _seen(books).filter(is_a_picture())


def photos_and_pictures(books: Books) -> QuerySet[Photo]:
    return visible_photos(books) | visible_pictures(books)


def _seen(books: Books) -> QuerySet[Photo]:
    """The photos that the caller may see.

    Oldest first, and without their pixels. Spectators see only what a GM has approved.
    """
    photos = Photo.objects.filter(campaign_id=books.campaign.pk).order_by("pk")
    return photos if books.caller.plays else photos.filter(approved=True)
