"""A campaign's members, in the API."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import serializers
from campaign.members.guests import account_to_seat
from campaign.members.membership import member_named, new_account
from factions.models import Seat
from factions.seating import seat, unseat
from ledger.accounts import NewAccountForm
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import Choice, Fields, Flag, Key, Name, Password, Several, read
from ledger.models import Role
from playbook.names import by_name
from playbook.refusal import Refusal


class MemberFields(Fields):
    username = Name(max_length=150)
    role = Choice(Role.values)
    factions = Several(child=Key(), default=list, max_length=100)
    may_found = Flag(required=False, help_text="A player who is given no Faction may found one.")


class NewMemberFields(MemberFields):
    password = Password()


class ListedMember(serializers.MemberState):
    stands_in = s.ListField(child=s.CharField(), help_text="The Factions for which they only stand in.")


class ListedMembers(serializers.Serializer):
    results = ListedMember(many=True)


def _seat_as_given(books: Books, user: User, given: dict[str, Any]) -> Response:
    seat(books.campaign, user, given["role"], given["factions"], founds=given.get("may_found", False))
    return Response(given | {"username": user.username}, 201)


class MembersView(CampaignView):
    @operation("list-members", ListedMembers)
    def get(self, request: Request, slug: str) -> Response:
        """Every member, by name. Only a GM sees a username beyond its `@`."""
        campaign, whole = self.books.campaign, self.books.caller.is_gm
        listed: dict[int, dict[str, Any]] = {
            member.pk: {
                "username": member.user.username if whole else member.name,
                **{"role": member.role, "may_found": member.may_found, "factions": [], "stands_in": []},
            }
            for member in by_name(campaign.members.select_related("user"), lambda member: member.name)
        }
        held = Seat.objects.filter(member__in=listed, faction__void=False).order_by("faction__position")
        for member, key, stand_in in held.values_list("member", "faction__key", "stand_in"):
            listed[member]["stands_in" if stand_in else "factions"].append(key)
        return Response({"results": list(listed.values())})

    @operation("seat-member", serializers.MemberState, 201, request=MemberFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: add a member, or replace the role and Factions of one."""
        require_gm(self.books, "add members")
        given = read(MemberFields, request.data)
        return _seat_as_given(self.books, account_to_seat(self.books.campaign, given["username"]), given)


class MemberView(CampaignView):
    @operation("remove-member")
    def delete(self, request: Request, slug: str, username: str) -> Response:
        """GM: remove a member, with their seats. The last GM cannot go."""
        require_gm(self.books, "change the members")
        if not (user := member_named(self.books, username)):
            raise Refusal("not-found", f"{username[:150]} is not a member of this campaign.")
        unseat(self.books.campaign, user)
        return Response(status=204)


class AccountsView(CampaignView):
    @operation("seat-new-account", serializers.MemberState, 201, request=NewMemberFields)
    def post(self, request: Request, slug: str) -> Response:
        """A GM who is a superuser: make an account and seat it, or do neither."""
        require_gm(self.books, "add members")
        given = read(NewMemberFields, request.data)
        passwords = dict.fromkeys(("password1", "password2"), given.pop("password"))
        with transaction.atomic():
            user = new_account(self.books, NewAccountForm({"username": given["username"], **passwords}))
            return _seat_as_given(self.books, user, given)


urlpatterns = [
    path("accounts/", AccountsView.as_view(), name="api-new-account"),
    path("members/<path:username>/", MemberView.as_view(), name="api-member"),
    path("members/", MembersView.as_view(), name="api-members"),
]
