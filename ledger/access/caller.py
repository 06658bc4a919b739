"""Who is asking, and what they are in a campaign."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db import connection

from ledger.models import Campaign, Member, Role
from playbook.names import public_name
from playbook.refusal import Refusal

# The campaign, once for each of the member's seats. See `ledger.queries` for why it is SQL.
MEMBERSHIP = """
    SELECT campaign.*, member.id AS member_id, role, may_found, seat.faction_id AS seat
    FROM ledger_campaign campaign
    JOIN ledger_member member ON member.campaign_id = campaign.id
    LEFT JOIN factions_seat seat ON seat.member_id = member.id
    WHERE slug = %s AND user_id = %s
"""
LOCK = "FOR NO KEY UPDATE OF campaign"


@dataclass
class Caller:
    user: User | None
    role: str
    member: Member | None = None
    seats: frozenset[int] | None = None  # the ids of its Factions; if None, `factions.seating` reads them
    title: str = ""  # what the history calls a caller with no account
    public: bool = False  # came by the spectator link, and is no member

    @classmethod
    def stand_in(cls, title: str) -> "Caller":
        """Something that gives commands by itself, such as a deadline, with a GM's powers."""
        return cls(None, Role.GM, title=title)

    @classmethod
    def nobody(cls) -> "Caller":
        """Background work, and anything else that reads for no one in particular."""
        return cls(None, Role.SPECTATOR)

    @classmethod
    def onlooker(cls) -> "Caller":
        return cls(None, Role.SPECTATOR, public=True)

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR

    @property
    def name(self) -> str:
        """What entries, stories and photos are signed with."""
        return public_name(self.user.get_username()) if self.user else self.title


def admit(user: User | AnonymousUser, slug: str, *, lock: bool = False) -> tuple[Campaign, Caller]:
    """A campaign and the user's place in it. To an outsider it does not exist.

    `lock` is for the gateway. The campaign is then as the lock finds it, and the member and seats as they
    were when it was asked for.
    """
    if isinstance(user, User) and user.is_active:
        query = MEMBERSHIP + (LOCK if lock and connection.vendor == "postgresql" else "")
        if rows := list[Any](Campaign.objects.raw(query, [slug, user.pk])):
            row, seats = rows[0], frozenset(each.seat for each in rows if each.seat)
            member = Member(
                pk=row.member_id, campaign=row, user_id=user.pk, role=row.role, may_found=row.may_found
            )
            return row, Caller(user, member.role, member, seats)
    raise Refusal("not-found", "There is no such campaign, or you are not a member of it.")
