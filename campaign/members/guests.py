"""A seat for somebody who has no account."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from factions.seating import lock, seat, seats_changed
from ledger.access import codes
from ledger.accounts import account_named, caseless
from ledger.books import Books
from ledger.fields import Fields, Key, Name, Several
from ledger.models import Campaign, Entry, Member, Role
from playbook.refusal import Refusal, invalid


class GuestFields(Fields):
    name = Name(max_length=40)
    factions = Several(child=Key(), default=list, max_length=100)


@transaction.atomic
def seat_guest(campaign: Campaign, name: str, factions: Sequence[str]) -> tuple[Member, str]:
    """The new player, and their code."""
    lock(campaign)
    member = seat(campaign, codes.new_guest_account(campaign, name), Role.PLAYER, factions)
    return member, codes.issue(member)


@transaction.atomic
def renew_code(books: Books, member: Member) -> str:
    """A guest's new code. One whom another campaign seated first gets it only from a GM of that campaign.

    Any campaign could once add anybody's guest, and those seats are still stored.
    """
    home = member.user.memberships.select_related("campaign").earliest("pk").campaign
    runs_home = home.members.filter(user=books.caller.user, role=Role.GM).exists()
    if not runs_home and _first_season(home.slug) != _first_season(books.campaign.slug):
        message = (
            f"{member.user} is another campaign’s guest. Seat a guest of your own, and hand the Faction over."
        )
        raise Refusal("forbidden", message)
    lock(books.campaign)
    code = codes.issue(member)
    # B3: the GM has seen this code, so it opens no orders that were sealed before.
    member.seats.update(reads_from=timezone.now())
    seats_changed(books.campaign, member.user)
    return code


def _first_season(slug: str) -> str:
    """A later season's first entry names the campaign that it comes `after`."""
    seen, openings = set(), Entry.objects.filter(revision=1, inputs__has_key="after")
    while slug not in seen:  # an imported history may go round in a ring
        seen.add(slug)
        if opening := openings.filter(campaign__slug=slug).first():
            slug = str(opening.inputs["after"])
    return slug


def account_to_seat(campaign: Campaign, username: str) -> User:
    """The account that a GM names. A GM can sign in as their guests, so another campaign's is out of reach."""
    user = account_named(username, User.objects.filter(is_active=True))
    if user and (not codes.is_guest(user) or _has_been_in(campaign, user)):
        return user
    # The same answer whether or not there is such a guest elsewhere.
    if codes.GUEST_NAME.fullmatch(caseless(username)):
        raise invalid(
            f"This campaign has no guest called “{username}”. Add one under Sign-in codes.", "username"
        )
    raise invalid(f"There is no account called “{username}”. A site administrator can make one.", "username")


def _has_been_in(campaign: Campaign, user: User) -> bool:
    return campaign.members.filter(user=user).exists() or campaign.entries.filter(user=user).exists()
