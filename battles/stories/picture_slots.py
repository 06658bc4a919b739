"""What a picture can be of, and the list of them that pages read. `factions.pictures` reads that list."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from django.db.models import Exists, OuterRef, Q, QuerySet

from battles.models import Picture
from factions.models import Battlefield, Faction, Loot, StatCard, Unit
from factions.pictures import Slot, listed_as
from ledger.books import Books
from ledger.models import Campaign, Entry
from ledger.snapshots import is_creation

MOST_PICTURES = 2000  # in a campaign, since every page reads their list
Subject = StatCard | Unit | Loot | Battlefield | Faction
# For each slot, the kind of row that has it, and the picture's link to that row.
SLOTS: dict[str, tuple[type[Subject], str]] = {
    Slot.STAT_CARD: (StatCard, "stat_card"),
    Slot.HERO: (Unit, "hero"),
    Slot.LOOT: (Loot, "loot"),
    Slot.BATTLEFIELD: (Battlefield, "battlefield"),
    Slot.FLAG: (Faction, "faction"),
    Slot.ARMY: (Faction, "faction"),
}
LINKS = list(dict.fromkeys(link for _, link in SLOTS.values()))


def _live() -> QuerySet[Picture]:
    """Without those whose subject was undone."""
    return Picture.objects.filter(reduce(or_, (Q((f"{link}__void", False)) for link in LINKS)))


def pictures_of(campaign: Campaign) -> QuerySet[Picture]:
    return _live().filter(campaign=campaign.pk).order_by("photo")


def is_a_picture() -> Exists:
    """A condition on photos."""
    return Exists(_live().filter(photo=OuterRef("pk")))


def placed_photos(campaign: Campaign) -> Iterator[tuple[int, str, str]]:
    """Each picture's photo, its slot, and its subject's key."""
    rows = pictures_of(campaign).values_list("photo", "slot", *(f"{link}__key" for link in LINKS))
    return ((photo, slot, next(filter(None, keys))) for photo, slot, *keys in rows)


def place_photo(campaign: Campaign, photo_id: int, slot: str, subject_id: int) -> Picture:
    """Call `list_pictures` afterwards."""
    link = {f"{SLOTS[slot][1]}_id": subject_id}
    return Picture.objects.create(campaign=campaign, photo_id=photo_id, slot=slot, **link)


def list_pictures(campaign: Campaign) -> None:
    """Under the campaign's lock, after any change to a picture or to its approval."""
    columns = ("photo", "photo__approved", "slot", "stat_card", *(f"{link}__key" for link in LINKS))
    campaign.pictures = {
        listed_as(slot, card, next(filter(None, keys))): [photo, approved]
        for photo, approved, slot, card, *keys in pictures_of(campaign).values_list(*columns)
    }
    campaign.save(update_fields=["pictures"])


def list_after_entry(books: Books, entry: Entry) -> None:
    """A picture goes when its subject is undone, and comes back with it."""
    moved = any("void" in change["after"] and not is_creation(change) for change in entry.changes)
    if moved and Picture.objects.filter(campaign=books.campaign.pk).exists():
        list_pictures(books.campaign)
