"""Giving a card, a Hero, a loot item, a Battlefield or a Faction its picture."""

from dataclasses import dataclass

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet

from battles.models import Photo
from battles.stories import photo_editing
from battles.stories.photos import visible_pictures
from battles.stories.picture_slots import (
    MOST_PICTURES,
    SLOTS,
    Subject,
    list_pictures,
    pictures_of,
    place_photo,
    placed_photos,
)
from battles.stories.pictures import Prepared
from battles.stories.writing import may_edit
from factions.commands.editing import owner_of
from factions.models import StatCard, Unit
from factions.pictures import Slot
from factions.seating import may_act_for
from ledger.books import Books
from ledger.views.pages import row_or_404
from playbook.refusal import Refusal, invalid
from playbook.words import listed

LONG_SIDE = 1280


@dataclass(frozen=True)
class Frame:
    """One row's slot, with or without a photo in it."""

    books: Books
    slot: Slot
    subject: Subject

    def __str__(self) -> str:
        return f"The {self.slot.label} of {self.subject}"

    @property
    def photo(self) -> Photo | None:
        where = {"picture__slot": self.slot, f"picture__{SLOTS[self.slot][1]}": self.subject.pk}
        photos: QuerySet[Photo] = visible_pictures(self.books).filter(**where)
        return photos.first()

    @property
    def is_callers(self) -> bool:
        subject = self.subject
        owner = subject.faction if isinstance(subject, StatCard) else owner_of(subject)
        return self.books.caller.plays and may_act_for(self.books, owner)

    def check_owner(self) -> None:
        if not self.is_callers:
            raise Refusal("forbidden", f"{self.subject} does not belong to a Faction that you play.")


def frame_of(books: Books, slot: str, key: str) -> Frame:
    if slot not in SLOTS:
        raise Refusal("not-found", f"There is no such kind of picture; use {listed(Slot.values, 'or')}.")
    subject: Subject = row_or_404(books, SLOTS[slot][0], key)
    if isinstance(subject, Unit) and not subject.hero:
        raise Refusal("not-found", f"{subject} is no Hero. Give its stat card the picture.")
    return Frame(books, Slot(slot), subject)


def prepare_picture(files: list[UploadedFile]) -> Prepared:
    """Slow, so it comes before the lock."""
    if len(files) != 1:
        raise invalid(f"Choose one photo, not {len(files)}." if files else "Choose a photo first.", "photo")
    try:
        return photo_editing.prepare_all(files, LONG_SIDE)[0]
    except Refusal as refusal:
        raise invalid(refusal.message, "photo") from None


def set_picture(frame: Frame, prepared: Prepared) -> Photo:
    """It replaces the one before, and waits for approval. The same photo again changes nothing."""
    frame.check_owner()
    books, campaign = frame.books, frame.books.campaign
    if old := frame.photo:
        if bytes(old.image) == prepared.image:
            return old
        old.delete()
    elif pictures_of(campaign).count() >= MOST_PICTURES:
        raise invalid(f"A campaign has room for {MOST_PICTURES:,} pictures. Remove one first.", "photo")
    author = {"author": books.caller.user, "author_name": books.caller.name}
    photo = Photo.objects.create(campaign=campaign, **author, **vars(prepared))
    place_photo(campaign, photo.pk, frame.slot, frame.subject.pk)
    list_pictures(campaign)
    return photo


def remove_picture(frame: Frame, photo: Photo) -> None:
    """For its subject's players, and for whoever added it."""
    if not may_edit(frame.books, photo.author_id):
        frame.check_owner()
    photo.delete()
    list_pictures(frame.books.campaign)


def carry_pictures(old: Books, new: Books) -> None:
    """Copy to a new season the pictures of what it has, as approved as they were. Both books are locked."""
    ids = {
        model: dict(model.objects.filter(campaign=new.campaign).values_list("key", "pk"))
        for model, _ in SLOTS.values()
    }
    for number, slot, key in placed_photos(old.campaign):
        if subject_id := ids[SLOTS[slot][0]].get(key):
            photo = Photo.objects.defer(None).get(pk=number)
            photo.pk, photo.campaign = None, new.campaign
            photo.save()
            place_photo(new.campaign, photo.pk, slot, subject_id)
    list_pictures(new.campaign)
