"""Who sees which photos."""

from django.db.models import QuerySet

from battles.models import Photo
from ledger.books import Books


def visible_photos(books: Books) -> QuerySet[Photo]:
    """Oldest first, and without their pixels. Spectators see only what a GM has approved."""
    photos = Photo.objects.filter(campaign_id=books.campaign.pk).order_by("pk")
    photos = (
        photos.exclude(battle__void=True)
        .exclude(battlefield__void=True)
        .exclude(battle=None, battlefield=None)
    )
    return photos if books.caller.plays else photos.filter(approved=True)
