"""Adding, captioning, approving and removing the photos of a battle or a Battlefield."""

from collections.abc import Iterable, Sequence

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet

from battles.models import Battle, Panel, Photo, Story
from battles.stories.panels import add_photo_panels, leave_panel
from battles.stories.photo_storing import check_album_room, store_caption, store_photo
from battles.stories.photos import photos_and_pictures
from battles.stories.picture_slots import list_pictures
from battles.stories.pictures import LONG_SIDE, Prepared, check_size, prepare
from battles.stories.read_ahead import may_have
from battles.stories.writing import may_edit, own_or_new_story
from battles.wiring import battle_wiring
from factions.models import Battlefield
from ledger.books import Books
from ledger.commands import require_gm
from ledger.queries import built_once
from playbook.refusal import Refusal, invalid

MOST_AT_ONCE = 40
Pictured = Battle | Battlefield


def album(books: Books, place: Battlefield) -> QuerySet[Photo]:
    return _layout(place.pk, books.caller.plays)


@built_once
def _layout(battlefield_id: int, plays: bool) -> QuerySet[Photo]:
    photos = Photo.objects.filter(battlefield=battlefield_id).order_by("pk")
    return photos if plays else photos.filter(approved=True)


def layout_of(books: Books, battle: Battle) -> Iterable[Photo]:
    """The photos of a battle's Battlefield. They are read only if they are shown."""
    if battle.battlefield_id and may_have(battle, "layout"):
        return _layout(battle.battlefield_id, books.caller.plays)
    return []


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
    """Add photos to a Battlefield's layout, or to the end of the caller's account of a battle."""
    if not prepared:
        return []
    if isinstance(subject, Battle):
        added = add_photo_panels(books, own_or_new_story(books, subject), prepared, caption)
        return [panel.photo for panel in added if panel.photo]
    layout = Photo.objects.filter(battlefield=subject)
    photos = [store_photo(books, each, layout, battlefield=subject, caption=caption) for each in prepared]
    check_album_room(layout)
    return photos


def set_caption(books: Books, photo: Photo, caption: str) -> None:
    _check_editor(books, photo)
    store_caption(books, photo.pk, caption)
    Panel.objects.filter(photo=photo).update(text=caption)
    photo.refresh_from_db(fields=["caption", "approved"])
    _list_again(books, photo)


def approve(books: Books, photo: Photo, approved: bool) -> None:
    """Show it to spectators, or else keep it for players only. Either way it waits no longer."""
    require_gm(books, "say which photos spectators see")
    if photo.approved and not approved and (story := Story.objects.filter(panels__photo=photo).first()):
        for hook in battle_wiring.on_photo_withheld:
            hook(story)
    photo.approved, photo.players_only = approved, not approved
    photo.save(update_fields=["approved", "players_only"])
    _list_again(books, photo)


def remove_photo(books: Books, photo: Photo) -> None:
    _check_editor(books, photo)
    leave_panel(photo)
    photo.delete()
    _list_again(books, photo)


def _list_again(books: Books, photo: Photo) -> None:
    if not (photo.battle_id or photo.battlefield_id):
        list_pictures(books.campaign)


def _check_editor(books: Books, photo: Photo) -> None:
    if not may_edit(books, photo.author_id):
        raise Refusal("forbidden", "Only whoever added a photo, or a GM, can change it.")
