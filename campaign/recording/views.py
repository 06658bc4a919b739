"""“Record a battle we played”: the form posts to itself until the GM sends it whole."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from battles.display.aftermath import rolls
from battles.selectors import open_battles
from campaign.recording.form import RecordForm
from campaign.recording.record import Record
from ledger.books import Books
from ledger.commands import ARCHIVED, require_gm
from ledger.models import Phase
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, entry_for, submit_command

OBSTACLES: dict[str, str] = {
    Phase.SETUP: "Battles can be recorded once the campaign has started.",
    Phase.ENDED: "The campaign has ended, so no more battles can be recorded.",
}


@campaign_page
def record_battle(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "record a whole battle")
    campaign, posted = books.campaign, request.POST if request.method == "POST" else None
    # Asked first: once the battle is in, the same form no longer passes the rules.
    if posted is not None and entry_for(request, books):
        messages.info(request, "That battle was recorded already.")
        return redirect("battles", campaign.slug)
    obstacle = ARCHIVED if campaign.archived else OBSTACLES.get(campaign.phase)
    context: dict[str, Any] = {"tab": "battles", "obstacle": obstacle}
    if obstacle and posted is None:
        return page(request, books, "recording/record.html", context)

    blank = QueryDict(mutable=True)
    blank["faction"] = request.GET.get("faction", "")
    form, attempt = RecordForm(books, blank if posted is None else posted), Attempt()
    record = None if posted is None else Record(form)
    if record and record.preview and "send" in request.POST:
        with attempt:
            # The commands name the battle by the key that it gets at this revision.
            given = {"commands": record.sheet.commands, "expected_revision": campaign.revision}
            submit_command(request, books, "batch", given)
            return redirect("battle", campaign.slug, record.preview.key)
    unsolved = record.sheet.unsolved if record else []
    context |= {
        "form": form,
        "record": record,
        "unsolved": unsolved,
        "declared": open_battles(books),
        "rolls": rolls(record.preview) if record and record.preview else [],
    }
    answer = page(request, books, "recording/record.html", context, attempt)
    if unsolved:
        answer.status_code = 400
    return answer
