"""The page on which a Faction gets a stand-in, or a new player."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.members.handovers import DEEDS, HandoverFields
from factions.models import Faction, Seat
from factions.seating import my_factions
from ledger.books import Books
from ledger.fields import read
from ledger.models import Member, Role
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, no_such_action
from playbook.names import by_name, told_apart
from playbook.refusal import invalid


@campaign_page
def handovers(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = Attempt(request.POST.get("faction", ""), request.POST)
    if request.method == "POST":
        with attempt:
            messages.success(request, _act(books, attempt))
            return redirect(request.path)
    members = by_name(books.campaign.members.select_related("user"), lambda member: member.name)
    seats = list(Seat.objects.filter(member__campaign=books.campaign))
    cards = [_card(books, faction, members, seats) for faction in my_factions(books)]
    return page(request, books, "members/invites/handovers.html", {"tab": "members", "cards": cards}, attempt)


def _act(books: Books, attempt: Attempt) -> str:
    deed, posted = attempt.posted.get("action", ""), attempt.posted
    if deed not in DEEDS:
        raise no_such_action()
    if not (chosen := posted.get("username")):
        raise invalid("Choose a member first.", "username")
    members = books.campaign.members.select_related("user")
    username = next((each.user.username for each in members if _mark(each) == chosen), chosen)
    return DEEDS[deed](books, **read(HandoverFields, {"faction": attempt.form, "username": username}))


def _mark(member: Member) -> str:
    """What the page sends for a member: their number, where their username is not for all to see."""
    return member.name if member.name == member.user.username else f"#{member.pk}"


def _card(books: Books, faction: Faction, members: list[Member], seats: list[Seat]) -> dict[str, Any]:
    stands_in = {seat.member_id: seat.stand_in for seat in seats if seat.faction_id == faction.pk}
    players = [member for member in members if stands_in.get(member.pk) is False]
    others = [member for member in members if member not in players and member.user.is_active]
    others = [member for member in others if books.caller.is_gm or member.role != Role.SPECTATOR]
    return {
        "faction": faction,
        "players": players,
        "stand_ins": [(_mark(member), member) for member in members if stands_in.get(member.pk)],
        "others": told_apart(
            (_mark(member), member.name + " (becomes a player)" * (member.role == Role.SPECTATOR))
            for member in others
        ),
        "own": books.caller.is_gm or books.caller.member in players,
    }
