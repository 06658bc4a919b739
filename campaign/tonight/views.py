"""Tonight, from which a GM runs a game night. The rest of the desk is folded beneath it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.commands.club_format import check_may_be_given
from campaign.core.rounds import waiting_for
from campaign.core.standings import goal_reached, next_for_the_offensive
from campaign.gm.views.base import desk_page, not_now
from campaign.gm.views.desk import DESK_COMMANDS, desk_tools, read_order
from campaign.now.moves import forceable
from campaign.tonight.roll import next_night, roll_of
from campaign.tonight.tables import tables_of
from factions.selectors import factions
from ledger.books import Books
from ledger.models import Phase
from ledger.views.pages import gm_page
from ledger.views.submitting import submit
from playbook.refusal import objection

MOVES = (
    *("move-offensive", "pass-offensive", "close-muster", "call-off"),
    *("confirm-result", "claim-battlefield", "close-development"),
)


def _read_attendance(books: Books, posted: QueryDict) -> tuple[str, dict[str, Any]]:
    """A button names those who are `absent` or `here`. All the others stay as they now are."""
    absent = [
        each.key for each in factions(books) if each.absent and each.key not in posted.get("here", "").split()
    ]
    absent += posted.get("absent", "").split()
    return "set-attendance", {"absent": absent, "expected_revision": books.campaign.revision}


@gm_page
def tonight(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(
        request,
        books,
        *MOVES,
        *DESK_COMMANDS,
        order=lambda posted: read_order(books, posted),
        attendance=lambda posted: _read_attendance(books, posted),
    )
    if attempt.done:
        return redirect(request.path)
    developing = books.campaign.phase == Phase.DEVELOPMENT
    night = next_night(books)
    roll = roll_of(books, night)
    context = {
        **desk_tools(books, attempt),
        "night": night,
        "roll": roll,
        "not_coming": [each.faction for each in roll if each.said_no and each.may_be_marked],
        "tables": tables_of(books),
        "forceable": forceable(books),
        "takers": [each.faction for each in roll if not objection(check_may_be_given, books, each.faction)],
        "developing": waiting_for(books) if developing else [],
        "last": developing and goal_reached(books),
        "next_up": next_for_the_offensive(books) if developing else [],
        "no_attendance": not_now(books, "set-attendance"),
        "no_moving": not_now(books, "move-offensive"),
    }
    return desk_page(request, books, "tonight/tonight.html", context, attempt)
