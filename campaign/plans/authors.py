"""Who may decide ahead for a Faction, and whose word counts first."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.contrib.auth.models import User

from factions.models import Faction, Seat
from factions.seating import may_act_for
from ledger import gateway
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.commands import check_not_archived
from ledger.models import Member, Phase, Role
from playbook.refusal import Refusal


def own_faction(books: Books, key: str) -> Faction:
    faction = books.keyed(Faction, [key]).get(key)
    if faction is None:
        raise Refusal("not-found", "This campaign has no such Faction.")
    if books.caller.user is None or not may_act_for(books, faction):
        check_not_archived(books)
        raise Refusal("forbidden", f"You do not play {faction}, so you cannot plan for it.")
    return faction


def author_of(books: Books) -> User:
    """The caller's account, once `own_faction` has let them in."""
    return cast(User, books.caller.user)


def check_war_goes_on(books: Books, faction: Faction) -> None:
    if books.campaign.phase == Phase.ENDED:
        raise Refusal("wrong-phase", "The campaign has ended, so there is nothing left to plan.")
    if faction.retired:
        raise Refusal("retired", f"{faction} retired from this campaign.", "S5")


@contextmanager
def deciding(books: Books, faction: Faction) -> Iterator[tuple[Books, Faction]]:
    """Lock the campaign, so that no turn comes half-way through a change. No entry is made."""
    with gateway.locked(books.campaign.pk, books.caller) as held:
        faction = own_faction(held, faction.key)
        check_war_goes_on(held, faction)
        yield held.trial(), faction


def voices(faction: Faction) -> dict[int, tuple[int, Caller]]:
    """Those who may act for it today, by user, each with a rank: 0 for its players, 1 for other GMs."""
    seats = Seat.objects.filter(faction=faction).values_list("member_id", flat=True)
    seated = set(() if faction.npc else seats)
    members = Member.objects.filter(campaign_id=faction.campaign_id, user__is_active=True)
    return {
        member.user_id: (int(member.pk not in seated), Caller(member.user, member.role, member))
        for member in members.exclude(role=Role.SPECTATOR).select_related("user")
        if member.pk in seated or member.role == Role.GM
    }
