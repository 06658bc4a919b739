"""Who is asking, and what they are in a campaign."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet

from ledger.models import Campaign, Member, Role
from ledger.queries import built_once
from playbook.names import public_name
from playbook.refusal import Refusal


@dataclass
class Caller:
    user: User | None
    role: str
    member: Member | None = None
    seats: frozenset[int] | None = None  # the ids of its Factions, once `factions.seating` has read them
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


@built_once
def _membership(user_id: int, slug: str, in_brief: bool) -> QuerySet[Member]:
    found = Member.objects.select_related("campaign").filter(user=user_id, campaign__slug=slug)
    played = (f"campaign__{name}" for name in Campaign.PLAYED)
    return found.only("user", "role", "may_found", *played) if in_brief else found


def admit(user: User | AnonymousUser, slug: str, *, in_brief: bool = False) -> tuple[Campaign, Caller]:
    """A campaign and the user's place in it. To an outsider it does not exist.

    `in_brief` defers its bookkeeping columns, for a command, which reads it again under the lock.
    """
    if isinstance(user, User) and user.is_active:
        for member in _membership(user.pk, slug, in_brief):
            return member.campaign, Caller(user, member.role, member)
    raise Refusal("not-found", "There is no such campaign, or you are not a member of it.")
