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
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, invalid


@campaign_page
def handovers(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = Attempt(request.POST.get("faction", ""), request.POST)
    if request.method == "POST":
        try:
            messages.success(request, _act(books, attempt))
            return redirect(request.path)
        except Refusal as refusal:
            attempt.refusal = refusal
    members = list(books.campaign.members.select_related("user").order_by("user__username"))
    seats = list(Seat.objects.filter(member__campaign=books.campaign))
    cards = [_card(books, faction, members, seats) for faction in my_factions(books)]
    return page(request, books, "members/invites/handovers.html", {"tab": "members", "cards": cards}, attempt)


def _act(books: Books, attempt: Attempt) -> str:
    deed, posted = attempt.posted.get("action", ""), attempt.posted
    if deed not in DEEDS:
        raise invalid("This page has no such action. Look again, and try once more.")
    if not posted.get("username"):
        raise invalid("Choose a member first.", "username")
    return DEEDS[deed](
        books, **read(HandoverFields, {"faction": attempt.form, "username": posted["username"]})
    )


def _card(books: Books, faction: Faction, members: list[Member], seats: list[Seat]) -> dict[str, Any]:
    stands_in = {seat.member_id: seat.stand_in for seat in seats if seat.faction_id == faction.pk}
    players = [member for member in members if stands_in.get(member.pk) is False]
    others = [member for member in members if member not in players and member.user.is_active]
    return {
        "faction": faction,
        "players": players,
        "stand_ins": [member for member in members if stands_in.get(member.pk)],
        "others": [member for member in others if books.caller.is_gm or member.role != Role.SPECTATOR],
        "own": books.caller.is_gm or books.caller.member in players,
    }
