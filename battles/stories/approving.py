"""Approving all the photos of a battle, or of one of its stories, at once."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from battles.models import Battle, Photo
from battles.stories.writing import writing
from ledger.books import Books
from ledger.commands import require_gm
from playbook.refusal import Refusal


@dataclass(frozen=True)
class Waiting:
    """The published photos that no GM has judged. Those kept for players only are not among them."""

    battle: Battle
    story_id: int | None = None

    @property
    def photos(self) -> QuerySet[Photo]:
        photos = Photo.objects.filter(battle=self.battle.pk, approved=False, players_only=False)
        return photos.filter(panel__story=self.story_id) if self.story_id else photos

    @cached_property
    def captions(self) -> list[tuple[int, str]]:
        return list(self.photos.order_by("pk").values_list("pk", "caption"))

    @property
    def count(self) -> int:
        return len(self.captions)

    @property
    def mark(self) -> str:
        """Names just these photos, with just these captions."""
        return hashlib.sha256(ascii(self.captions).encode()).hexdigest()[:24]


def approve_all(books: Books, battle: Battle, story_id: int | None, seen: str | None) -> int:
    """Returns how many were waiting. `seen` is the `mark` that the GM was shown, so none slips in unseen."""
    require_gm(books, "say which photos spectators see")
    with writing(books):
        waiting = Waiting(battle, story_id)
        if waiting.count and seen not in (None, waiting.mark):
            raise Refusal(
                "stale", "A photo came in, or a caption changed, while you were looking. Look again."
            )
        return waiting.photos.update(approved=True)
