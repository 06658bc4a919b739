"""Who plays which Faction. Members and seats are not game rows, so undo leaves them be."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction

from factions.models import Faction, Seat
from factions.selectors import factions
from ledger.books import Books
from ledger.codes import is_guest
from ledger.models import Campaign, Member, Role
from playbook.refusal import Refusal, invalid


def seats(books: Books) -> frozenset[int]:
    """The ids of the Factions at which the caller has a seat."""
    caller = books.caller
    if caller.seats is None:
        held = Seat.objects.filter(member=caller.member).values_list("faction_id", flat=True)
        caller.seats = frozenset(held if caller.member else ())
    return caller.seats


def may_act_for(books: Books, faction: Faction | None) -> bool:
    if books.campaign.archived:
        return False
    if books.caller.is_gm:
        return True
    return books.caller.plays and faction is not None and faction.pk in seats(books)


def my_factions(books: Books) -> list[Faction]:
    """Those that the caller may act for, in order: for a GM, all that are not retired."""
    return [faction for faction in factions(books) if not faction.retired and may_act_for(books, faction)]


@transaction.atomic
def seat(campaign: Campaign, user: User, role: str, faction_keys: Iterable[str] = ()) -> Member:
    """Make a user a member, or replace the role and the seats that it has."""
    _lock(campaign)
    keys = list(faction_keys)
    found = Books(campaign).keyed(Faction, keys)
    for key in keys:
        if key not in found:
            raise invalid(f"There is no Faction with the key “{key}”.", "factions")
    if keys and role == Role.SPECTATOR:
        raise invalid(
            "A spectator plays no Faction. Make them a player, or leave the Factions out.", "factions"
        )
    if role == Role.GM and is_guest(user):
        raise invalid("A guest cannot be a GM. Invite them to make an account of their own.", "role")
    if role != Role.GM:
        _keep_a_gm(campaign, user)
    member, _ = Member.objects.update_or_create(campaign=campaign, user=user, defaults={"role": role})
    member.seats.all().delete()
    Seat.objects.bulk_create(Seat(member=member, faction=faction) for faction in found.values())
    return member


@transaction.atomic
def unseat(campaign: Campaign, user: User) -> None:
    _lock(campaign)
    _keep_a_gm(campaign, user)
    Member.objects.filter(campaign=campaign, user=user).delete()


def _lock(campaign: Campaign) -> None:
    """Two GMs who step down at once must not both get through."""
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


def _keep_a_gm(campaign: Campaign, leaving: User) -> None:
    if not campaign.members.filter(role=Role.GM).exclude(user=leaving).exists():
        message = f"{leaving.get_username()} is the only GM. Make somebody else a GM first."
        raise Refusal("invalid", message, field="role")
