"""Who may see a skirmish, and for which sides they act."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser, User

from battles.models import Battle
from factions.models import Seat
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.models import Member
from playbook.refusal import Refusal
from tablegames.models import Skirmish
from tablegames.skirmishes.current import why_closed


@dataclass(frozen=True)
class Place:
    user: User
    sides: frozenset[str]  # none for one who only watches
    umpire: bool = False  # may move any piece of those sides, whoever controls it
    controls: frozenset[str] = frozenset()  # T5: the Factions whose pieces are theirs, by name
    closed: str = ""  # T5: why nobody can act in it any more


def place_at(skirmish: Skirmish, user: User | AnonymousUser) -> Place:
    """A user's place at a skirmish.

    To an outsider it does not exist. Any player may act for a side that has none, so one phone will do.
    """
    if isinstance(user, User) and user.is_active:
        if skirmish.battle_id:
            return _in_campaign(skirmish, skirmish.battle_id, user)
        seated = list(skirmish.players.values_list("user_id", "side"))
        mine = {side for pk, side in seated if pk == user.pk}
        if mine or user.pk == skirmish.host_id:
            empty = {side["key"] for side in skirmish.state.get("sides", ())} - {side for _, side in seated}
            return Place(user, frozenset(mine | empty))
    raise not_found()


def _in_campaign(skirmish: Skirmish, battle_id: int, user: User) -> Place:
    """T5: a GM is the umpire, players act for their Factions' sides, and other members watch."""
    battle = Battle.with_void.get(pk=battle_id)
    member = Member.objects.select_related("campaign").filter(campaign=battle.campaign_id, user=user).first()
    if member is None:
        raise not_found()
    books, teams = Books(member.campaign, Caller(user, member.role, member)), skirmish.lineup["teams"]
    if closed := why_closed(books, books.adopt([battle])[0], skirmish):
        return Place(user, frozenset(), closed=closed)
    if books.caller.is_gm:
        return Place(user, frozenset(teams), umpire=True)
    seats = Seat.objects.filter(member__campaign=member.campaign, faction__void=False, faction__npc=False)
    seated = list(seats.values_list("member_id", "faction__key"))
    mine, played = {key for pk, key in seated if pk == member.pk}, {key for _, key in seated}
    if not books.caller.plays or not any(mine & owners.keys() for owners in teams.values()):
        return Place(user, frozenset())
    sides = {side for side, owners in teams.items() if mine & owners.keys() or not played & owners.keys()}
    controls = {
        name for side in sides for key, name in teams[side].items() if key in mine or key not in played
    }
    return Place(user, frozenset(sides), controls=frozenset(controls))


def admit(user: User | AnonymousUser, id: int) -> tuple[Skirmish, Place]:
    for skirmish in Skirmish.objects.filter(pk=id):
        return skirmish, place_at(skirmish, user)
    raise not_found()


def not_found() -> Refusal:
    return Refusal("not-found", "There is no such skirmish, or you are not one of its players.")
