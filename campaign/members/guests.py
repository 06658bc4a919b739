"""A seat for somebody who has no account."""

from collections.abc import Sequence

from django.db import transaction

from factions.seating import seat
from ledger.access import codes
from ledger.fields import Fields, Key, Name, Several
from ledger.models import Campaign, Member, Role


class GuestFields(Fields):
    name = Name(max_length=40)
    factions = Several(child=Key(), default=list, max_length=100)


@transaction.atomic
def seat_guest(campaign: Campaign, name: str, factions: Sequence[str]) -> tuple[Member, str]:
    """The new player, and their code."""
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    member = seat(campaign, codes.new_guest_account(campaign, name), Role.PLAYER, factions)
    return member, codes.issue(member)
