"""The GM's pages for guests' sign-in codes and for the spectator link."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaign.members.guests import GuestFields, renew_code, seat_guest
from factions.models import Faction, Seat
from factions.selectors import factions, unretired_factions
from ledger.access import codes
from ledger.access.spectator_link import link_of, renew, turn_off
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import read
from ledger.models import Member
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, no_such_action
from playbook.refusal import Refusal


@never_cache
@campaign_page
def sign_in_codes(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "manage sign-in codes")
    attempt, posted = Attempt(), request.POST
    if request.method == "POST":
        attempt = Attempt(posted.get("action", ""), posted)
        with attempt:
            if attempt.form == "revoke":
                member = _as_shown(books, posted)
                codes.revoke(member)
                messages.success(request, f"{member.user} is signed out, and their code no longer works.")
                return redirect(request.path)
            # No redirect: the code is stored nowhere, not even in the session.
            member, code = _new_code(books, posted)
            card = {"tab": "members", "guest": member, "code": code, "played": _played(books).get(member.pk)}
            return page(request, books, "members/codes/card.html", card)
    played = _played(books)
    context: dict[str, Any] = {
        "tab": "members",
        "guests": [(member, played.get(member.pk)) for member in codes.guests(books.campaign)],
        "factions": unretired_factions(books),
        "name": posted.get("name", ""),
        "ticked": posted.getlist("factions"),
    }
    return page(request, books, "members/codes/codes.html", context, attempt)


def _new_code(books: Books, posted: QueryDict) -> tuple[Member, str]:
    if posted.get("action") == "add":
        typed = {"name": posted.get("name", ""), "factions": posted.getlist("factions")}
        return seat_guest(books.campaign, **read(GuestFields, typed))
    if posted.get("action") != "renew":
        raise no_such_action()
    member = _as_shown(books, posted)
    return member, renew_code(books, member)


def _as_shown(books: Books, posted: QueryDict) -> Member:
    """The guest that a form names, if their code is still the one that it showed.

    Reloading a card must not cancel the code that has just been printed.
    """
    member = codes.guest_numbered(books.campaign, posted.get("guest"))
    if posted.get("replaces", "") != (str(member.code.pk) if hasattr(member, "code") else ""):
        raise Refusal("stale", f"The code of {member.user} has changed since then, so nothing was done.")
    return member


def _played(books: Books) -> dict[int, list[Faction]]:
    by_id = {faction.pk: faction for faction in factions(books)}
    played: dict[int, list[Faction]] = {}
    for seat in Seat.objects.filter(faction_id__in=by_id).order_by("faction_id"):
        played.setdefault(seat.member_id, []).append(by_id[seat.faction_id])
    return played


@never_cache
@campaign_page
def spectator_link(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "manage the spectator link")
    attempt, action = Attempt(), request.POST.get("action")
    link = link_of(books.campaign)
    if action == "off":
        turn_off(books.campaign)
        messages.success(request, "The link is off. Only members can see this campaign.")
        return redirect(request.path)
    if action in ("on", "renew"):
        if action == "renew" or link is None:
            renew(books.campaign)
        old = " The old one no longer works." if link and action == "renew" else ""
        messages.success(request, f"Anybody with this link can now watch.{old}")
        return redirect(request.path)
    if request.method == "POST":
        attempt.refusal = no_such_action()
    context = {"tab": "members", "link": link}
    return page(request, books, "members/codes/spectator_link.html", context, attempt)
