"""Making, revoking and accepting invites."""

import re
from datetime import timedelta
from typing import Any, cast

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.models.invites import Invite
from campaign.notices.posting import tell
from factions.models import Faction
from factions.seating import give_seat, has_own_faction, lock, offered, seats_changed
from ledger.access import codes
from ledger.access.arriving import LONGEST_NAME, guest_once, nonce_field
from ledger.books import Books
from ledger.commands import check_not_archived, require_gm
from ledger.fields import Choice, Fields, Flag, Key, Name, Several, Whole, read
from ledger.models import Campaign, Member, Role
from playbook.refusal import Refusal, invalid
from playbook.words import listed

MOST_OPEN = 100
TOKEN = re.compile(r"[\w-]{1,40}", re.ASCII)
RANKS: list[str] = [Role.SPECTATOR, Role.PLAYER, Role.GM]
# A whole club joins from one address on its first night, and mistypes passwords as it goes.
JOINING = ("tries at joining", 200, timedelta(hours=1))
GUESSING = ("tries at invites that do not work", 30, timedelta(minutes=10))


class InviteFields(Fields):
    role = Choice(Role.values)
    factions = Several(child=Key(), default=list, max_length=100)
    may_found = Flag(default=False, help_text="Each player who joins may found one Faction.")
    label = Name(default="", allow_blank=True, help_text="Whom it is for. Only GMs see it.")  # type: ignore[assignment]
    days = Whole(1, 90, default=7, help_text="How long it lasts.")
    uses = Whole(1, 100, default=1, help_text="How many people it lets in.")


def open_invites(campaign: Campaign) -> QuerySet[Invite]:
    """The invites that can still be accepted.

    An invite dies with its author's powers, or a dismissed GM could come back by their own link.
    """
    author = Member.objects.filter(
        campaign=campaign, user=OuterRef("author"), role=Role.GM, user__is_active=True
    )
    return campaign.invites.filter(
        Exists(author), revoked=False, expires__gt=timezone.now(), used__lt=F("uses")
    ).order_by("-pk")


@transaction.atomic
def make_invite(books: Books, given: Any, *, admits_guests: bool = False) -> Invite:
    require_gm(books, "invite people")
    fields, campaign = read(InviteFields, given), lock(books.campaign)
    check_not_archived(books)
    played = offered(campaign, fields["role"], fields.pop("factions"), fields["may_found"])
    for faction in played:
        if faction.retired:
            raise invalid(f"{faction} retired, so nobody can be invited to play them.", "factions")
        if faction.npc:
            raise invalid(f"Only a GM can play {faction}. Hand it to players first.", "factions", "F3")
    if open_invites(campaign).count() >= MOST_OPEN:
        raise invalid(f"A campaign can have {MOST_OPEN} open invites. Revoke one first.")
    expires = timezone.now() + timedelta(days=fields.pop("days"))
    invite = campaign.invites.create(
        author=cast(User, books.caller.user), expires=expires, admits_guests=admits_guests, **fields
    )
    invite.factions.set(played)
    return invite


def invite_numbered(books: Books, number: int) -> Invite:
    require_gm(books, "see or revoke invites")
    if invite := books.campaign.invites.filter(pk=number).first():
        return invite
    raise Refusal("not-found", "This campaign has no such invite.")


@transaction.atomic
def revoke(invite: Invite) -> None:
    lock(invite.campaign)
    Invite.objects.filter(pk=invite.pk).update(revoked=True)


def invite_for(token: str) -> Invite:
    invites = Invite.objects.select_related("campaign", "author")
    if TOKEN.fullmatch(token) and (invite := invites.filter(token=token).first()):
        return invite
    raise Refusal("not-found", "There is no such invite. Check that you have the whole link.")


def check_open(invite: Invite) -> None:
    if invite.campaign.archived:
        raise Refusal("invite-closed", "This invite is to a campaign that is archived.")
    if open_invites(invite.campaign).filter(pk=invite.pk).exists():
        return
    expired = invite.expires <= timezone.now()
    why = "has been used up" if not invite.left else "has expired" if expired else "was withdrawn"
    raise Refusal("invite-closed", f"This invite {why}. Ask your GM for a new one.")


def factions_of(invite: Invite) -> QuerySet[Faction]:
    """The Factions that an invite offers.

    Rewound ones too: a seat outlasts undo, and is there when its Faction is brought back.
    """
    offered = Invite.factions.through.objects.filter(invite=invite)
    return Faction.with_void.filter(pk__in=offered.values("faction"))


def rewound_seats(invite: Invite) -> str:
    """A sentence for both the GM and whoever joins, if a seat cannot be played yet."""
    names = [faction.name for faction in factions_of(invite).filter(void=True)]
    if not names:
        return ""
    return f" The founding of {listed(names)} was undone, so the seat waits until a GM brings that back."


def adds_to(invite: Invite, member: Member | None) -> bool:
    """Whether accepting would give anything that the member lacks."""
    if member is None or RANKS.index(invite.role) > RANKS.index(member.role):
        return True
    if invite.admits_guests:  # a side's link: it seats neither the host, nor a player of another side
        return member.role != Role.GM and not member.seats.exists()
    if invite.may_found:
        return member.role == Role.PLAYER and not member.may_found and not has_own_faction(member)
    return factions_of(invite).exclude(pk__in=member.seats.filter(stand_in=False).values("faction")).exists()


@transaction.atomic
def accept(token: str, user: User) -> Member:
    """Accept an invite. It only ever adds, and costs no use when it has nothing to add."""
    lock(invite_for(token).campaign)
    invite = invite_for(token)  # as it stands now that nobody else can be using it
    campaign = invite.campaign
    member = campaign.members.filter(user=user).first()
    if member and not adds_to(invite, member):
        return member
    check_open(invite)
    member = member or Member(campaign=campaign, user=user, role=invite.role)
    member.role = max(member.role, invite.role, key=RANKS.index)
    member.may_found |= invite.may_found
    member.save()
    for faction in factions_of(invite):
        give_seat(member, faction)
    seats_changed(campaign, user)
    invite.used += 1
    invite.save(update_fields=["used"])
    tell(
        [invite.author],
        f"{member.name} accepted your invite to {campaign}.{rewound_seats(invite)}",
        key=f"invite-{invite.pk}-{invite.used}",
        link=reverse("members", args=[campaign.slug]),
        campaign=campaign,
    )
    return member


class GuestJoinFields(Fields):
    token = Key(help_text="The last part of a side's link.")
    name = Name(max_length=LONGEST_NAME)
    nonce = nonce_field()


@transaction.atomic
def accept_as_guest(given: Any) -> tuple[Member, str]:
    """Join by a side's link with no account. Returns the player, and a new sign-in code of theirs."""
    fields = read(GuestJoinFields, given)
    invite = invite_for(fields["token"])
    check_open(invite)
    if not invite.admits_guests:
        raise Refusal("forbidden", "This invite needs an account. Open its link to make one.")
    campaign = lock(invite.campaign)

    def seat_newcomer(name: str) -> User:
        return accept(invite.token, codes.new_guest_account(campaign, name)).user

    members = User.objects.filter(memberships__campaign=campaign)
    guest = guest_once(invite.token, fields["name"], fields.get("nonce", ""), seat_newcomer, members)
    member = campaign.members.get(user=guest)
    return member, codes.issue(member)
