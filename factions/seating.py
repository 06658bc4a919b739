"""Who plays which Faction. Members and seats are not game rows, so undo leaves them be."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from factions.models import Faction, Seat
from factions.selectors import unretired_factions
from ledger.access.codes import is_guest
from ledger.books import Books
from ledger.models import Campaign, Member, Role
from ledger.wiring import wiring
from playbook.refusal import Refusal, invalid


def seats(books: Books) -> frozenset[int]:
    """The ids of the Factions at which the caller has a seat."""
    caller = books.caller
    if caller.seats is None:
        caller.seats = frozenset(
            caller.member.seats.values_list("faction_id", flat=True) if caller.member else ()
        )
    return caller.seats


def may_act_for(books: Books, faction: Faction | None) -> bool:
    if books.campaign.archived:
        return False
    if books.caller.is_gm:
        return True
    if faction is None or faction.npc:  # F3: its seats sleep until it is a player's again
        return False
    return books.caller.plays and faction.pk in seats(books)


def my_factions(books: Books) -> list[Faction]:
    """Those that the caller may act for, in order: for a GM, all that are not retired."""
    return [faction for faction in unretired_factions(books) if may_act_for(books, faction)]


def has_own_faction(member: Member) -> bool:
    return member.seats.filter(stand_in=False, faction__void=False).exists()


def may_found(member: Member | None) -> bool:
    """Whether a member may found a Faction.

    The right sleeps while they have a Faction, so undoing a founding gives it back.
    """
    return member is not None and member.may_found and not has_own_faction(member)


def offered(campaign: Campaign, role: str, faction_keys: Iterable[str], founds: bool) -> list[Faction]:
    """The Factions that somebody is to play, if they go with the role."""
    keys = list(faction_keys)
    found = Books(campaign).keyed(Faction, keys)
    for key in keys:
        if key not in found:
            raise invalid(f"There is no Faction with the key “{key}”.", "factions")
    if keys and role == Role.SPECTATOR:
        raise invalid(
            "A spectator plays no Faction. Make them a player, or leave the Factions out.", "factions"
        )
    if founds and (keys or role != Role.PLAYER):
        raise invalid("Founding their own Faction is for a player who is given none.", "may_found")
    return list(found.values())


@transaction.atomic
def seat(
    campaign: Campaign, user: User, role: str, faction_keys: Iterable[str] = (), *, founds: bool = False
) -> Member:
    """Make a user a member, or replace the role and the seats that it has.

    Standing in goes on, and so does a seat at a Faction that is rewound, since the rewind may be reversed.
    """
    lock(campaign)
    played = offered(campaign, role, faction_keys, founds)
    if role == Role.GM and is_guest(user):
        raise invalid("A guest cannot be a GM. Invite them to make an account of their own.", "role")
    if role != Role.GM:
        _keep_a_gm(campaign, user)
    was_gm = campaign.members.filter(user=user, role=Role.GM).first()
    member, _ = Member.objects.update_or_create(campaign=campaign, user=user, defaults={"role": role})
    own = member.seats.filter(stand_in=False, faction__void=False)
    # A founder's right is asleep, and no form shows it, for as long as they keep their Faction.
    asleep = member.may_found and role == Role.PLAYER and own.filter(faction__in=played).exists()
    member.may_found = founds or asleep
    member.save(update_fields=["may_found"])
    (member.seats.all() if role == Role.SPECTATOR else own).exclude(faction__in=played).delete()
    for faction in played:
        give_seat(was_gm or member, faction)  # stepping down as one sits unseals nothing
    seats_changed(campaign, user)
    return member


def give_seat(member: Member, faction: Faction, *, stand_in: bool = False, by: Seat | None = None) -> bool:
    """Seat a member, and say whether the seat is new. `by` is the seat of the player who gives it, if one does.

    B3: a GM can seat themself, and can sign in as any guest. So those two read only the orders that are sealed
    from now on, or else as many as the player who brought them in.
    """
    reads_from = None
    if member.role == Role.GM or is_guest(member.user):
        reads_from = by.reads_from if by else timezone.now()
    kind = {"stand_in": stand_in}
    return Seat.objects.update_or_create(
        member=member, faction=faction, defaults=kind, create_defaults={**kind, "reads_from": reads_from}
    )[1]


@transaction.atomic
def unseat(campaign: Campaign, user: User) -> None:
    lock(campaign)
    _keep_a_gm(campaign, user)
    Member.objects.filter(campaign=campaign, user=user).delete()
    seats_changed(campaign, user)


def seats_changed(campaign: Campaign, user: User) -> None:
    """Run the seating hooks.

    Call it last, in the transaction that changed them, so that whoever is now waited for is told.
    """
    books = Books(lock(campaign))
    for hook in wiring.on_seating:
        hook(books, user)


def lock(campaign: Campaign) -> Campaign:
    """Lock the campaign's row.

    Seats change one at a time: two GMs who step down at once must not both get through.
    """
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


def _keep_a_gm(campaign: Campaign, leaving: User) -> None:
    if not campaign.members.filter(role=Role.GM).exclude(user=leaving).exists():
        raise invalid(f"{leaving.get_username()} is the only GM. Make somebody else a GM first.", "role")


def require_playing(books: Books, faction: Faction) -> None:
    if not may_act_for(books, faction):
        raise Refusal("forbidden", f"You do not play {faction}.")
