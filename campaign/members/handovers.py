"""Giving a Faction to another member: for good, or until its own player is back."""

from uuid import uuid4

from django.db import transaction
from django.urls import reverse

from campaign.members.membership import member_named
from campaign.notices.posting import tell
from factions.models import Faction, Seat
from factions.seating import give_seat, lock, seats_changed
from ledger.books import Books
from ledger.commands import check_not_archived, require_player
from ledger.fields import Fields, Key, Name
from ledger.models import Member, Role
from playbook.refusal import Refusal, invalid


class HandoverFields(Fields):
    faction = Key()
    username = Name(max_length=150, help_text="A member of the campaign.")


@transaction.atomic
def hand_over(books: Books, faction: str, username: str) -> str:
    """Give a Faction to another member for good.

    A player gives up their own seat. A GM's handover takes the seats of all the Faction's players.
    """
    played, heir = _named(books, faction, username)
    own = _check_own(books, played, "hand it over")
    leaving = played.seats.filter(stand_in=False).exclude(member=heir)
    if not books.caller.is_gm:
        leaving = leaving.filter(member=books.caller.member)
    givers = [seat.member for seat in leaving.select_related("member__user")]
    if not givers:
        _check_not_playing(heir, played)
    _bring_in(books, heir, played)
    leaving.delete()
    # Otherwise founding and handing over, again and again, would fill the campaign with Factions.
    Member.objects.filter(pk__in=[member.pk for member in [*givers, heir]]).update(may_found=False)
    give_seat(heir, played, by=own)
    return _announce(books, heir, [heir, *givers], f"{heir.name} has taken over {played}.")


@transaction.atomic
def name_stand_in(books: Books, faction: str, username: str) -> str:
    played, member = _named(books, faction, username)
    own = _check_own(books, played, "give it a stand-in")
    _check_not_playing(member, played)
    _bring_in(books, member, played)
    is_new = give_seat(member, played, stand_in=True, by=own)
    concerned = _seated(played) if is_new else []
    return _announce(books, member, concerned, f"{member.name} is standing in for {played}.")


@transaction.atomic
def end_stand_in(books: Books, faction: str, username: str) -> str:
    played, member = _named(books, faction, username)
    if member != books.caller.member:
        _check_own(books, played, "end another’s standing in")
    concerned = _seated(played)
    if not played.seats.filter(member=member, stand_in=True).delete()[0]:
        raise invalid(f"{member.name} is not standing in for {played}.", "username")
    return _announce(books, member, concerned, f"{member.name} no longer stands in for {played}.")


def _named(books: Books, key: str, username: str) -> tuple[Faction, Member]:
    require_player(books)
    lock(books.campaign)
    check_not_archived(books)
    faction = books.keyed(Faction, [key]).get(key)
    if faction is None:
        raise invalid(f"There is no Faction with the key “{key}”.", "faction")
    user = member_named(books, username)
    if user is None:
        raise invalid(f"{username} is not a member of this campaign. A GM can invite them.", "username")
    return faction, books.campaign.members.select_related("user").get(user=user)


def _check_own(books: Books, faction: Faction, deed: str) -> Seat | None:
    """The caller's own seat there. A GM needs none."""
    own = faction.seats.filter(member=books.caller.member, stand_in=False).first()
    if not (own or books.caller.is_gm):
        raise Refusal("forbidden", f"Only a GM or a Faction’s own player can {deed}.")
    return own


def _check_not_playing(member: Member, faction: Faction) -> None:
    if faction.seats.filter(member=member, stand_in=False).exists():
        raise invalid(f"{member.name} plays {faction} already.", "username")


def _bring_in(books: Books, member: Member, faction: Faction) -> None:
    if faction.retired:
        raise invalid(f"{faction} retired, so there is nothing to play.", "faction")
    if faction.npc:
        raise invalid(f"Only a GM can play {faction}. Hand it to players first.", "faction", "F3")
    if not member.user.is_active:
        raise invalid(f"The account of {member.name} is closed.", "username")
    if member.role == Role.SPECTATOR:
        if not books.caller.is_gm:
            raise invalid(f"{member.name} is a spectator. Only a GM can make them a player.", "username")
        member.role = Role.PLAYER
        member.save(update_fields=["role"])


def _seated(faction: Faction) -> list[Member]:
    return [seat.member for seat in faction.seats.select_related("member__user")]


def _announce(books: Books, moved: Member, members: list[Member], news: str) -> str:
    others = [member.user for member in members if member != books.caller.member]
    link = reverse("members", args=[books.campaign.slug])
    tell(others, news, key=f"seat-{uuid4().hex}", link=link, campaign=books.campaign)
    seats_changed(books.campaign, moved.user)
    return news


DEEDS = {"hand-over": hand_over, "stand-in": name_stand_in, "end-stand-in": end_stand_in}
