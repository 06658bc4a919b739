"""Which photo is the picture of a card, a Hero, a loot item, a Battlefield or a Faction.

The photos are kept with the others, in `battles.stories`. That lists them in `Campaign.pictures`, which every
page has read already, so a picture costs no query.
"""

from django.db import models

from ledger.books import Books


class Slot(models.TextChoices):
    """A place for one picture."""

    STAT_CARD = "stat-card", "picture"
    HERO = "hero", "portrait"
    LOOT = "loot", "picture"
    BATTLEFIELD = "battlefield", "picture"
    FLAG = "flag", "flag"
    ARMY = "army", "army photo"


def listed_as(slot: str, pk: int | None, key: str) -> str:
    """The name under which a picture is looked up.

    A unit knows its card by id, and a battle knows its Heroes by key.
    """
    return f"{slot}:{pk if slot == Slot.STAT_CARD else key}"


def photo_number(books: Books, listing: str) -> int | None:
    """None if there is no such picture, or if the caller is a spectator and no GM has approved it."""
    number, approved = books.campaign.pictures.get(listing, (None, False))
    return number if approved or books.caller.plays else None
