"""All that a game night needs on paper, as one printout."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.printing import sheets
from campaign.printing.battle_sheet import battle_sheet
from campaign.tonight.roll import next_night, roll_of
from campaign.tonight.tables import tables_of
from ledger.books import Books
from ledger.views.pages import campaign_page, page


@campaign_page
@require_safe
def print_tonight(request: HttpRequest, books: Books) -> HttpResponse:
    def printout(name: str, **context: Any) -> str:
        context |= {"campaign": books.campaign, "caller": books.caller, "base": "printing/bare.html"}
        return render_to_string(f"printing/{name}.html", context, request)

    night, tables = next_night(books), tables_of(books)
    roll = roll_of(books, night)
    here = [
        each.faction for each in roll if each.faction.present and not each.faction.absent and not each.said_no
    ]
    battles = [table.battle for table in tables if table.battle and not table.battle.confirmed]
    undeclared = sum(table.battle is None for table in tables)
    blank = printout("blank", record=reverse("record", args=[books.campaign.slug]))
    printouts = [
        *(printout("battle", **battle_sheet(books, battle)) for battle in battles),
        *[blank] * (undeclared + 1),  # and one for one more game
        *([printout("factions", sheets=sheets.faction_sheets(books, here))] if here else []),
        *([printout("rosters", sheets=sheets.rosters(books, here))] if here else []),
    ]
    context = {"heading": "Tonight", "night": night, "roll": roll, "tables": tables, "printouts": printouts}
    return page(request, books, "tonight/paper.html", context)
