"""Taking things back: the last command, or all since some entry."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from ledger.books import Books
from ledger.commands import COMMANDS, check_not_archived, require_gm
from ledger.history import LogLine, lines
from ledger.models import Entry
from ledger.undo import check_may_undo, last_command, regret
from ledger.undo_preview import preview_undo
from ledger.views.pages import campaign_page, page
from ledger.views.parsing import parse_number
from ledger.views.submitting import submit
from playbook.refusal import Refusal

# How many of the entries that a rewind passes over are shown before it.
GLIMPSE = 12


def undo_obstacle(books: Books, command: list[Entry]) -> Refusal | None:
    try:
        COMMANDS["undo"].check_role(books)
        check_not_archived(books)
        if not command:
            raise Refusal("nothing-to-do", "There is nothing left to undo.")
        check_may_undo(books, command[0])
    except Refusal as refusal:
        return refusal
    return None


def _foreseen(books: Books, to: int | None = None) -> dict[str, Any]:
    try:
        return {"forecast": preview_undo(books, to)}
    except Refusal as refusal:
        return {"obstacle": refusal}


def _as_shown(posted: QueryDict, **fields: int) -> tuple[str, dict[str, Any]]:
    """Read an undo form, which always names the revision that the page showed."""
    shown = parse_number(posted.get("expected_revision", ""), "expected_revision")
    return "undo", {"expected_revision": shown, **fields}


@campaign_page
def undo(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(request, books, undo=_as_shown)
    if attempt.done:
        return redirect("history", books.campaign.slug)
    command = last_command(books.campaign)
    obstacle = undo_obstacle(books, command)
    context = {
        "tab": "history",
        "regret": regret(books),
        "lines": [LogLine(entry, undone=False) for entry in command],
        **({"obstacle": obstacle} if obstacle else _foreseen(books)),
    }
    return page(request, books, "ledger/undo.html", context, attempt)


@campaign_page
def rewind(request: HttpRequest, books: Books, revision: int) -> HttpResponse:
    require_gm(books, "rewind the campaign")
    campaign = books.campaign
    if not 1 <= revision <= campaign.revision:
        raise Refusal("not-found", "The history has no such entry.")
    attempt = submit(request, books, rewind=lambda posted: _as_shown(posted, to=revision))
    if attempt.done:
        return redirect("history", campaign.slug)
    context = {
        "tab": "history",
        "target": lines(campaign, revision, revision),
        "later": lines(campaign, min(revision + GLIMPSE, campaign.revision), revision + 1)[::-1],
        "unlisted": max(campaign.revision - revision - GLIMPSE, 0),
        **_foreseen(books, revision),
    }
    return page(request, books, "ledger/rewind.html", context, attempt)
