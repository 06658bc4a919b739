"""Who is in a campaign, and who plays what."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.members.api.members import MemberFields
from campaign.members.guests import account_to_seat
from campaign.members.membership import makes_accounts, member_named, new_account
from factions.models import Faction, Seat
from factions.seating import seat, unseat
from factions.selectors import factions
from ledger.accounts import NewAccountForm
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import read
from ledger.models import Member, Role
from ledger.views.merging import merging
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, no_such_action
from playbook.names import by_name
from playbook.refusal import invalid

ROLES = {
    Role.PLAYER: "Player: plays Factions",
    Role.GM: "GM: runs everything",
    Role.SPECTATOR: "Spectator: only watches",
}


@dataclass(frozen=True)
class Choices:
    """What one seating form shows."""

    form: str
    refused: bool
    username: str
    role: str
    keys: list[str]
    founds: bool


@campaign_page
@merging
def members(request: HttpRequest, books: Books) -> HttpResponse:
    attempt, posted = Attempt(), request.POST
    account = NewAccountForm(posted if posted.get("action") == "create" else None)
    account.fields["username"].widget.attrs.pop("autofocus", None)
    if request.method == "POST":
        require_gm(books, "change the members")
        attempt = Attempt(posted.get("form", ""), posted)
        with attempt:
            messages.success(request, _act(books, posted, account))
            stays = books.campaign.members.filter(user=books.caller.user).exists()
            return redirect(request.path if stays else "home")
    context = {"account": account if makes_accounts(books) else None, **_roster(books, attempt)}
    return page(request, books, "members/members.html", context, attempt)


def _roster(books: Books, attempt: Attempt) -> dict[str, Any]:
    everyone = factions(books)
    held = Seat.objects.filter(member__campaign=books.campaign)
    seats = {(seat.member_id, seat.faction_id): seat.stand_in for seat in held}
    rows: list[tuple[Member, list[Faction], list[Faction], Choices]] = []
    named = by_name(books.campaign.members.select_related("user"), lambda member: member.user.username)
    for member in sorted(named, key=lambda member: member.role):
        played = [faction for faction in everyone if seats.get((member.pk, faction.pk)) is False]
        minded = [faction for faction in everyone if seats.get((member.pk, faction.pk))]
        shown = seating(attempt, f"member-{member.pk}", member.role, played, member.may_found and not played)
        rows.append((member, played, minded, shown))
    taken = {faction_id for _, faction_id in seats}
    return {
        "rows": rows,
        "gms": sum(member.role == Role.GM for member, *_ in rows),
        "has_seats": any(own or minded for member, own, minded, _ in rows if member == books.caller.member),
        "roles": ROLES.items(),
        "factions": everyone,
        "unplayed": [each for each in everyone if not (each.retired or each.npc or each.pk in taken)],
        "adding": seating(attempt, "add", Role.PLAYER, []),
        "creating": seating(attempt, "create", Role.PLAYER, []),
    }


def seating(attempt: Attempt, form: str, role: str, played: list[Faction], founds: bool = False) -> Choices:
    """A seating form: as it was typed, if it is the one that was sent."""
    if attempt.form != form:
        return Choices(form, False, "", role, [faction.key for faction in played], founds)
    posted = attempt.posted
    username, role = posted.get("username", ""), posted.get("role", "")
    return Choices(form, True, username, role, posted.getlist("factions"), "may_found" in posted)


@transaction.atomic
def _act(books: Books, posted: QueryDict, account: NewAccountForm) -> str:
    """Add, change or remove a member.

    Whole or not at all, so that a refused seat leaves no new account behind.
    """
    action, campaign = posted.get("action"), books.campaign
    if action not in ("add", "create", "change", "remove"):
        raise no_such_action()
    typed = {"username": posted.get("username", ""), "role": posted.get("role", "")}
    given = read(MemberFields, {**typed, "factions": posted.getlist("factions")})
    username = given["username"]
    if action in ("change", "remove"):
        user = member_named(books, username)
        if user is None:
            raise invalid(f"{username} is not a member of this campaign.")
    else:
        user = new_account(books, account) if action == "create" else account_to_seat(campaign, username)
        if campaign.members.filter(user=user).exists():
            raise invalid(f"{user} is a member already. Use “Change” under their name.", "username")
    if action == "remove":
        unseat(campaign, user)
        return f"{user} is no longer in {campaign}."
    seat(campaign, user, given["role"], given["factions"], founds="may_found" in posted)
    return f"{user} is now a {'GM' if given['role'] == Role.GM else given['role']} in {campaign}."
