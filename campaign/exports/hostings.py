"""Forum battles in the JSON export. Sealed orders, drafts and turns that are set aside are in nobody's."""

from collections.abc import Iterator, Mapping
from typing import Any

from battles.stories.unattached import kept_photos
from campaign.models.turns import IN_PLAY, OPENED, Hosting, Orders, Turn
from ledger.books import Books

HOSTING_FIELDS = ("battle", "host_name", "sealed", "together", "hours")
TURN_FIELDS = ("number", "place", "owners", "rush", "deadline", "published_at")
ORDERS_FIELDS = ("faction", "nth", "sealed", "text", "marks", "written_at")


def exported_photos(books: Books) -> list[int]:
    """The ids of all that the caller may see, with those that came with orders which are now open."""
    ids = set(kept_photos(books).values_list("pk", flat=True))
    if books.campaign.hosted_battles and books.caller.plays:
        opened = Orders.objects.filter(OPENED, campaign=books.campaign, photo__private_to=Orders.PRIVATE)
        ids.update(opened.values_list("photo", flat=True))
    return sorted(ids)


def hostings(
    books: Books, keys: Mapping[str, Mapping[int, str]], stories: Mapping[int, int], photos: Mapping[int, int]
) -> Iterator[dict[str, Any]]:
    """`keys` are those of battles and Factions; `stories` and `photos` give each one's place in its list."""
    found = Hosting.objects.filter(campaign=books.campaign).order_by("battle").values(*HOSTING_FIELDS)
    for hosting in (each for each in found if each["battle"] in keys["battle"]):
        turns = Turn.objects.filter(IN_PLAY, battle=hosting["battle"]).order_by("number")
        orders = Orders.objects.filter(OPENED, battle=hosting["battle"]).order_by("pk")
        yield {
            **hosting,
            "battle": keys["battle"][hosting["battle"]],
            "turns": [
                {**turn, "story": stories.get(turn["story"])} for turn in turns.values(*TURN_FIELDS, "story")
            ],
            "orders": [
                {
                    **{name: each[name] for name in ORDERS_FIELDS},
                    "faction": keys["faction"][each["faction"]],
                    "photo": photos.get(each["photo"]),
                    "own_photo": each["photo"] in photos and each["photo__private_to"] == Orders.PRIVATE,
                }
                for each in orders.values(*ORDERS_FIELDS, "photo", "photo__private_to")
                if each["faction"] in keys["faction"]
            ],
        }
