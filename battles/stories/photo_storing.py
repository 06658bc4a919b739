"""Storing a photo once, within the limits, and the rule for its caption."""

from typing import Any

from django.db.models import QuerySet

from battles.models import Photo
from battles.stories.pictures import Prepared
from ledger.books import Books
from playbook.refusal import invalid

MOST_IN_BATTLE = 2000
MOST_IN_ALBUM = 100
LONGEST_CAPTION = 2000


def store_photo(books: Books, prepared: Prepared, among: QuerySet[Photo], **columns: Any) -> Photo:
    """The caller's new photo; or the same picture, if they already have it `among` these. So a retry is safe."""
    whose = {"campaign": books.campaign, "author": books.caller.user}
    same = among.filter(**whose, thumbnail=prepared.thumbnail, image=prepared.image).first()
    return same or Photo.everything.create(
        **whose, **vars(prepared), author_name=books.caller.name, **columns
    )


def check_battle_room(battle_id: int, field: str = "photos") -> None:
    """Call it after adding, inside the transaction. Drafts' and orders' photos count too."""
    if Photo.everything.filter(battle=battle_id).count() > MOST_IN_BATTLE:
        raise invalid(f"One battle holds at most {MOST_IN_BATTLE:,} photos. Remove some first.", field)


def check_album_room(album: QuerySet[Photo], field: str = "photos") -> None:
    """The same for a Battlefield's layout, or a story of no battle."""
    if album.count() > MOST_IN_ALBUM:
        raise invalid(f"One page holds at most {MOST_IN_ALBUM} photos. Remove some first.", field)


def store_caption(books: Books, photo_id: int, caption: str) -> None:
    """Words that no GM has seen send the photo back for approval."""
    unseen = {} if books.caller.is_gm else {"approved": False}
    Photo.everything.filter(pk=photo_id).exclude(caption=caption).update(caption=caption, **unseen)
