"""Who sees which offers, and how each stands."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet, TextChoices

from campaign.commands.base import UNDER_WAY
from campaign.models import Offer
from factions.models import Faction
from factions.seating import may_act_for, seats
from ledger.books import Books
from ledger.history import standing
from playbook.refusal import Refusal


class Status(TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    UNDONE = "undone"  # accepted, but its deal no longer stands


class Shown(NamedTuple):
    offer: Offer
    faction: Faction
    to: Faction
    status: Status


class Waiting(NamedTuple):
    number: int
    faction: Faction
    to: Faction


def visible_offers(books: Books) -> QuerySet[Offer]:
    offers = Offer.objects.filter(campaign=books.campaign, faction__void=False, to__void=False)
    if books.caller.is_gm:
        return offers
    held = seats(books) if books.caller.plays else ()
    mine = [each.pk for each in books.find(Faction) if each.pk in held and not each.npc]
    return offers.filter(Q(faction__in=mine) | Q(to__in=mine))


def offer_numbered(books: Books, number: int) -> Shown:
    """To anybody else, an offer does not exist."""
    if found := list(visible_offers(books).filter(pk=number)):
        return shown(books, found)[0]
    raise Refusal("not-found", "There is no such offer, or it is between other Factions.")


def shown(books: Books, offers: Sequence[Offer]) -> list[Shown]:
    """Lapsing and undoing are worked out here, so both follow any rewind."""
    struck = [each.struck_at for each in offers if each.struck_at]
    stands = standing(books.campaign, min(struck)) if struck else None
    found = []
    for offer in offers:
        pair = books.get(Faction, offer.faction_id), books.get(Faction, offer.to_id)
        if stands and offer.struck_at and not stands(offer.struck_at):
            status = Status.UNDONE
        elif offer.answer:
            status = Status(offer.answer)
        else:
            status = Status.OPEN if _is_live(books, offer.round, pair) else Status.LAPSED
        found.append(Shown(offer, *pair, status))
    return found


def _is_live(books: Books, round: int, pair: Sequence[Faction]) -> bool:
    campaign = books.campaign
    return (
        campaign.phase in UNDER_WAY and campaign.round <= round + 1 and not any(each.retired for each in pair)
    )


def open_offers(books: Books) -> list[Waiting]:
    """Everybody's, oldest first. It reads `Campaign.open_offers`, and so costs no query."""
    listed = books.campaign.open_offers or []
    live = {each.pk: each for each in books.find(Faction)} if listed else {}
    return [
        Waiting(number, live[faction], live[to])
        for number, faction, to, round in listed
        if live.keys() >= {faction, to} and _is_live(books, round, (live[faction], live[to]))
    ]


def awaiting_the_caller(books: Books) -> list[Waiting]:
    return [each for each in open_offers(books) if may_act_for(books, each.to)]
