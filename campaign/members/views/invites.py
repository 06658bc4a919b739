"""A GM's invites: making one, showing its QR code, and revoking it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaign.members.invites import (
    InviteFields,
    check_open,
    invite_numbered,
    make_invite,
    open_invites,
    revoke,
)
from campaign.members.views.members import ROLES, Choices, seating
from factions.selectors import factions
from ledger.books import Books
from ledger.commands import require_gm
from ledger.models import Role
from ledger.views.forms import command_form
from ledger.views.once import create_once
from ledger.views.pages import campaign_page, page
from ledger.views.parsing import parse_number
from ledger.views.submitting import Attempt
from playbook.refusal import objection

LABELS = {"label": "Whom it is for", "uses": "People", "days": "Days it lasts"}
HINTS = {"label": "Optional. Only GMs see it.", "uses": "1 to 100.", "days": "1 to 90."}


@never_cache
@campaign_page
def invites(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "invite people")
    posted, everyone = request.POST, factions(books)
    attempt = Attempt("invite", posted) if request.method == "POST" else Attempt()
    shown = seating(attempt, "invite", Role.PLAYER, [], founds=not everyone)
    if request.method == "POST":
        with attempt:
            made = create_once(
                request, open_invites(books.campaign), lambda: make_invite(books, _given(posted, shown))
            )
            return redirect("invite", books.campaign.slug, made.pk)
    context = {
        "tab": "members",
        "invites": open_invites(books.campaign).prefetch_related("factions"),
        "form": command_form(attempt, "invite", InviteFields, LABELS, labels=LABELS, hints=HINTS),
        "shown": shown,
        "roles": ROLES.items(),
        "factions": everyone,
    }
    return page(request, books, "members/invites/invites.html", context, attempt)


def _given(posted: QueryDict, shown: Choices) -> dict[str, object]:
    figures = {
        name: parse_number(typed, name)
        for name in ("uses", "days")
        if (typed := posted.get(name, "").strip())
    }
    seat = {"role": shown.role, "factions": shown.keys, "may_found": shown.founds}
    return {"label": posted.get("label", ""), **seat, **figures}


@never_cache
@campaign_page
def invite(request: HttpRequest, books: Books, number: int) -> HttpResponse:
    shown = invite_numbered(books, number)
    if request.method == "POST":
        revoke(shown)
        messages.success(request, "The invite is revoked. Anybody who has joined by it stays.")
        return redirect("invites", books.campaign.slug)
    context = {"tab": "members", "invite": shown, "closed": objection(check_open, shown)}
    return page(request, books, "members/invites/invite.html", context)
