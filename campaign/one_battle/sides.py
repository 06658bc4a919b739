"""Each side's players, and the link by which they join."""

from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction

from campaign.members.invites import make_invite, open_invites
from campaign.models import Invite
from factions.models import Faction, Seat
from factions.seating import lock
from factions.selectors import player_factions
from ledger.books import Books
from ledger.commands import require_gm
from ledger.models import Role
from playbook.refusal import Refusal

MOST_PLAYERS, DAYS = 8, 90  # for one link


@dataclass(frozen=True)
class SideSeats:
    faction: Faction
    players: list[str]
    invite: Invite | None


def check_one_battle(books: Books) -> None:
    if not books.campaign.one_battle:
        raise Refusal("not-found", "This is a whole campaign. Its invites are under Members.")


def sides_of(books: Books) -> list[SideSeats]:
    require_gm(books, "invite people")
    check_one_battle(books)
    links = open_invites(books.campaign).filter(admits_guests=True).prefetch_related("factions")
    newest = {faction.pk: invite for invite in reversed(links) for faction in invite.factions.all()}
    players: dict[int, list[str]] = defaultdict(list)
    seats = Seat.objects.filter(member__campaign=books.campaign.pk).select_related("member__user")
    for seat in seats.order_by("pk"):
        players[seat.faction_id].append(seat.member.name)
    return [SideSeats(each, players[each.pk], newest.get(each.pk)) for each in player_factions(books)]


@transaction.atomic
def new_link(books: Books, key: str) -> Invite:
    """A side's link, in place of any that it had. Those who joined by that one stay."""
    require_gm(books, "invite people")
    check_one_battle(books)
    faction = next((each for each in player_factions(books) if each.key == key), None)
    if faction is None:
        raise Refusal("not-found", "This battle has no such side.")
    lock(books.campaign).invites.filter(admits_guests=True, factions=faction.pk).update(revoked=True)
    terms = {"role": Role.PLAYER.value, "factions": [key], "uses": MOST_PLAYERS, "days": DAYS}
    return make_invite(books, terms | {"label": faction.name}, admits_guests=True)
