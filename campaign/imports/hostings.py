"""An export's forum battles. They come with no host, since members are not exported."""

from collections import defaultdict

from battles.models import Battle, Photo, StoryKind
from campaign.imports.faults import need
from campaign.imports.format import Document, Ids, Row, without
from campaign.imports.holdings import Index, need_key, placed
from campaign.models.turns import Hosting, Orders, Turn
from factions.models import Faction
from ledger.models import Campaign
from playbook.table import LOCALS


def check(document: Document, known: Index) -> None:
    """It comes before the stories are arranged, which would give each photo of a battle a panel."""
    hosted, told = set(), set()
    shared = {panel.get("photo") for story in document["stories"] for panel in story.get("panels", ())}
    for within, hosting in placed(document, "hostings"):
        need_key(known["battles"], hosting["battle"], f"{within}.battle", "battles")
        need(hosting["battle"] not in hosted, f"{within}.battle", "this battle is listed twice")
        hosted.add(hosting["battle"])
        for number, (place, turn) in enumerate(placed(hosting, "turns", within), 1):
            need(turn["number"] == number, f"{place}.number", f"this must be {number}")
            is_last = number == len(hosting["turns"])
            need(turn["published_at"] or is_last, f"{place}.published_at", "only the last turn may be open")
            need(len(set(turn["owners"])) == len(turn["owners"]), f"{place}.owners", "one is named twice")
            for key in set(turn["owners"]) - {LOCALS}:
                need_key(known["factions"], key, f"{place}.owners", "factions")
            if (story := turn["story"]) is not None:
                kind = story < len(document["stories"]) and document["stories"][story].get("kind")
                fits = kind == StoryKind.TURN and turn["published_at"] and story not in told
                need(fits, f"{place}.story", "this must be a published turn's own story")
                told.add(story)
        _check_orders(document, known, hosting, within, shared)


def _check_orders(
    document: Document, known: Index, hosting: Row, within: str, shared: set[int | None]
) -> None:
    given = set()
    for place, orders in placed(hosting, "orders", within):
        need_key(known["factions"], orders["faction"], f"{place}.faction", "factions")
        need((orders["faction"], orders["nth"]) not in given, place, "these orders are listed twice")
        given.add((orders["faction"], orders["nth"]))
        number = orders["photo"]
        need(number is None or number < len(document["photos"]), f"{place}.photo", "there is no such photo")
        if orders["own_photo"]:
            photo = {} if number is None or number in shared else document["photos"][number]
            free = photo and not photo["battlefield"] and "picture" not in photo
            need(free, f"{place}.own_photo", "this needs a photo that has no other place")
            photo["battle"] = None  # until `store` makes it private


def store(
    campaign: Campaign, hosting: Row, battle: Row, ids: Ids, stories: list[int], photos: list[int]
) -> None:
    """`stories` and `photos` are ids, in the file's order."""
    battle_id, turns, orders = ids[Battle][hosting["battle"]], hosting["turns"], hosting["orders"]
    own = without(hosting, "battle", "turns", "orders")
    Hosting.objects.create(campaign=campaign, battle_id=battle_id, term=1, **own)
    series = {"campaign": campaign, "battle_id": battle_id, "series": battle.get("reopened_at", 0)}
    stored = Turn.objects.bulk_create(
        Turn(**series, **without(turn, "story"), story_id=_at(stories, turn["story"])) for turn in turns
    )
    played = defaultdict(list)
    for turn in stored:
        for key in turn.owners if turn.published_at else ():
            played[key].append(turn.pk)
    Orders.objects.bulk_create(
        Orders(
            **series,
            **without(each, "faction", "photo", "own_photo"),
            faction_id=ids[Faction][each["faction"]],
            turn_id=_at(played[each["faction"]], each["nth"] - 1),
            photo_id=_at(photos, each["photo"]),
            term=0,
        )
        for each in orders
    )
    private = {photos[each["photo"]] for each in orders if each["own_photo"]}
    Photo.objects.filter(pk__in=private).update(battle=battle_id, private_to=Orders.PRIVATE)


def _at(ids: list[int], place: int | None) -> int | None:
    return ids[place] if place is not None and place < len(ids) else None
