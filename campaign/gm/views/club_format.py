"""F1 to F3: the page on which a GM marks absences, moves Offensives, and takes a Faction over.

Any `@merging` page can include its parts from `gm/parts/`, by calling `submit_format` and `format_parts`.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from battles.selectors import engagements
from campaign.commands.club_format import check_may_be_given
from campaign.core.rounds import holders_of_offensives
from campaign.core.targets import objection
from campaign.gm.views.base import desk_page, not_now
from factions.selectors import factions
from ledger.books import Books
from ledger.views.merging import merging
from ledger.views.pages import gm_page
from ledger.views.submitting import Attempt, Reader, submit


def submit_format(request: HttpRequest, books: Books, *types: str, **readers: Reader) -> Attempt:
    """As `submit`, with the forms of these parts besides."""
    readers["attendance"] = lambda posted: _read_attendance(books, posted)
    return submit(request, books, "move-offensive", "set-npc", *types, **readers)


def _is_ticked(posted: QueryDict, key: str, otherwise: bool) -> bool:
    return posted[f"absent.{key}"] == "true" if f"absent.{key}" in posted else otherwise


def _read_attendance(books: Books, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    """A Faction that had no box stays as it is."""
    absent = [each.key for each in factions(books) if _is_ticked(posted, each.key, each.absent)]
    return "set-attendance", {"absent": absent}


def format_parts(books: Books, attempt: Attempt) -> dict[str, Any]:
    playing, engaged = [each for each in factions(books) if not each.retired], engagements(books)
    return {
        "roll": [
            (each, _is_ticked(attempt.posted, each.key, each.absent), engaged.get(each))
            for each in playing
            if each.waited_for or each.absent
        ],
        "holders": holders_of_offensives(books),
        "takers": [each for each in playing if not objection(check_may_be_given, books, each)],
        "playing": playing,
        "no_attendance": not_now(books, "set-attendance"),
        "no_moving": not_now(books, "move-offensive"),
        "no_npc": not_now(books, "set-npc"),
    }


@gm_page
@merging
def this_round(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit_format(request, books)
    if attempt.done:
        return redirect(request.path)
    return desk_page(request, books, "gm/this_round.html", format_parts(books, attempt), attempt)
