"""The result page: one form, whose every payout is seen before it is sent."""

import hashlib
import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.display.aftermath import rolls
from battles.forms.casualties import CASUALTY_ROWS
from battles.forms.result import PRISONER_ROWS, ResultForm
from battles.hosting import is_umpire
from battles.models import Battle
from battles.permissions import may_report
from battles.previews import preview_result
from battles.resolvers import suggested_result
from battles.selectors import battle_keyed, confirmers, mine_at_table, open_battles
from battles.stories.strips import written_accounts
from battles.stories.writing import own_story, version_of
from factions.drawn_rows import merging_rows
from factions.models import Faction
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, submit_command
from playbook.refusal import Refusal


@campaign_page
@merging_rows(CASUALTY_ROWS, PRISONER_ROWS)
def result(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    open_battles(books)  # read first, which saves a query
    battle = battle_keyed(books, key)
    posted = request.POST if request.method == "POST" else None
    mine, umpires = mine_at_table(books, battle), is_umpire(books, battle) and not books.campaign.archived
    if posted is not None and not (mine or umpires):
        raise Refusal("forbidden", "Only a Faction in this battle, its host or a GM can report its result.")
    if battle.confirmed and not _has_untold_story(request, battle):
        if posted is not None:
            messages.info(request, "The result of this battle is already confirmed.")
        return redirect("spoils", books.campaign.slug, key)

    context: dict[str, Any] = {"battle": battle}
    if posted is None and not may_report(books, battle):
        return page(request, books, "battles/result.html", {**context, "at_table": bool(mine) or umpires})

    reporter = "" if umpires else mine[0].key
    reporter = reporter if posted is None else posted.get("faction", reporter)
    context["suggestion"] = suggestion = suggested_result(books, battle)
    told = {**(suggestion.fields if suggestion else {}), **_told_so_far(books, battle)}
    form = ResultForm(books, battle, posted, told=told)
    version = version_of(told["story"]) if posted is None else posted.get("story_version", "")
    context |= {"form": form, "reporters": mine, "reporter": reporter, "story_version": version}
    context["unseen"] = _unseen_seal(battle)
    attempt = Attempt()
    if posted is not None:
        try:
            given = form.read() | ({"faction": reporter} if reporter else {})
            given |= {"story_version": version} if version else {}
            preview = preview_result(books, battle, given)
            seal = _seal(preview)
            if posted.get("send") in (seal, context["unseen"]):
                submit_command(request, books, "report-result", {**given, "battle": key})
                return redirect("spoils", books.campaign.slug, key)
            context |= {
                "preview": preview,
                "rolls": rolls(preview),
                "seal": seal,
                "changed": "send" in posted,
                "confirmers": _confirmers(books, battle, preview),
            }
        except Refusal as refusal:
            attempt.refusal = refusal
            form.blame(refusal)
    return page(request, books, "battles/result.html", context, attempt)


def _told_so_far(books: Books, battle: Battle) -> dict[str, Any]:
    own = own_story(books, battle)
    return {**(battle.report or {}), "story": own.text if own else ""}


def _has_untold_story(request: HttpRequest, battle: Battle) -> bool:
    """Whether the form has a story that is not stored.

    Whoever was still writing when the result was confirmed gets their words back.
    """
    story = request.POST.get("story", "").replace("\r\n", "\n").strip()
    return bool(story) and story not in (each.text for each in written_accounts(battle))


def _seal(preview: Battle) -> str:
    """A hash of what a preview showed. The form is sent only with the hash of what it would now do."""
    forces = [(roll.party.side, roll.party.units) for roll in rolls(preview)]
    return _digest(preview.outcome, preview.reporter_id, forces)


def _unseen_seal(battle: Battle) -> str:
    """The hash for a form typed offline, with no preview. It fails if a report has come in since."""
    return _digest("unseen", battle.pk, battle.reporter_id, battle.report)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:32]


def _confirmers(books: Books, battle: Battle, preview: Battle) -> list[Faction]:
    """Who would confirm the previewed report.

    P1 goes by the sides before the report, which the preview no longer has.
    """
    trial = books.trial()
    reported = trial.get(Battle, battle.pk)
    reported.reporter_id = preview.reporter_id
    return confirmers(trial, reported)
