"""Adding, captioning, approving and removing the photos of a battle or a Battlefield."""

from collections.abc import Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Q, QuerySet

from battles.models import Battle, Photo
from battles.stories.photos import photos_and_pictures, visible_photos
from battles.stories.picture_slots import list_pictures
from battles.stories.pictures import LONG_SIDE, Prepared, check_size, prepare
from battles.stories.writing import may_edit
from factions.models import Battlefield
from ledger.books import Books
from ledger.commands import require_gm
from ledger.queries import built_once
from playbook.refusal import Refusal, invalid

MOST_AT_ONCE = 12
MOST_IN_ALBUM = 100
LONGEST_CAPTION = 300
Pictured = Battle | Battlefield


def album(books: Books, subject: Pictured) -> QuerySet[Photo]:
    return visible_photos(books).filter(**_of(subject))


@built_once
def _of_either(battle_id: int, battlefield_id: int | None) -> QuerySet[Photo]:
    of_place = Q(battlefield=battlefield_id) if battlefield_id else Q()
    return Photo.objects.filter(Q(battle=battle_id) | of_place).order_by("pk")


def album_and_layout(books: Books, battle: Battle) -> tuple[list[Photo], list[Photo]]:
    """A battle's photos and its Battlefield's, in one query."""
    photos = _of_either(battle.pk, battle.battlefield_id)
    found = [each for each in photos if each.approved or books.caller.plays]
    return [each for each in found if each.battle_id], [each for each in found if each.battlefield_id]


def photo_numbered(books: Books, number: int) -> Photo:
    if photo := photos_and_pictures(books).filter(pk=number).first():
        return photo
    raise Refusal("not-found", "There is no such photo; it may have been removed.")


def prepare_all(files: Sequence[UploadedFile], side: int = LONG_SIDE) -> list[Prepared]:
    """Turn uploads into stored pictures.

    Slow, so it comes before the lock. A refusal names the file at fault.
    """
    if len(files) > MOST_AT_ONCE:
        raise invalid(f"Send at most {MOST_AT_ONCE} photos at once, not {len(files)}.", "photos")
    prepared = []
    for file in files:
        try:
            check_size(file.size or 0)
            prepared.append(prepare(file.read(), side))
        except Refusal as refusal:
            raise invalid(f"“{file.name}”: {refusal.message}", "photos") from None
    return prepared


def add_photos(books: Books, subject: Pictured, prepared: Sequence[Prepared], caption: str) -> list[Photo]:
    """Add photos to a battle or a Battlefield.

    A picture that its author sends again is kept once, so a retry is safe.
    """
    where = {"campaign": books.campaign, "author": books.caller.user, **_of(subject)}
    photos = [
        Photo.objects.filter(**where, thumbnail=each.thumbnail, image=each.image).first()
        or Photo.objects.create(**where, **vars(each), author_name=books.caller.name, caption=caption)
        for each in prepared
    ]
    if photos and album(books, subject).count() > MOST_IN_ALBUM:
        raise invalid(f"One page holds at most {MOST_IN_ALBUM} photos. Remove some first.", "photos")
    return photos


def set_caption(books: Books, photo: Photo, caption: str) -> None:
    _check_editor(books, photo)
    if caption != photo.caption and not books.caller.is_gm:
        photo.approved = False  # a GM has not seen these words
    photo.caption = caption
    photo.save(update_fields=["caption", "approved"])
    _list_again(books, photo)


def approve(books: Books, photo: Photo, approved: bool) -> None:
    """Show it to spectators, or else keep it for players only. Either way it waits no longer."""
    require_gm(books, "say which photos spectators see")
    photo.approved, photo.players_only = approved, not approved
    photo.save(update_fields=["approved", "players_only"])
    _list_again(books, photo)


def remove_photo(books: Books, photo: Photo) -> None:
    _check_editor(books, photo)
    photo.delete()
    _list_again(books, photo)


def _list_again(books: Books, photo: Photo) -> None:
    if not (photo.battle_id or photo.battlefield_id):
        list_pictures(books.campaign)


def _check_editor(books: Books, photo: Photo) -> None:
    if not may_edit(books, photo.author_id):
        raise Refusal("forbidden", "Only whoever added a photo, or a GM, can change it.")


def _of(subject: Pictured) -> dict[str, Any]:
    return {"battle_id" if isinstance(subject, Battle) else "battlefield_id": subject.pk}
