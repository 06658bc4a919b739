"""The campaign's own page, which opens with what I must do now."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.models import Battle, BattlePhase
from battles.selectors import muster_debts, open_battles, this_round
from campaign.core.agenda import Task, agenda
from campaign.core.ranking import explained, verdict
from campaign.core.standings import by_rank, next_for_the_offensive
from campaign.core.targets import objection
from factions.models import Faction
from factions.seating import may_act_for, my_factions
from ledger.books import Books
from ledger.history import LISTED, marked_from_newest, newest_first
from ledger.models import Campaign, Entry, Phase
from ledger.undo import check_may_undo, last_command
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import submit

LATEST = 5


@dataclass(frozen=True)
class Errand:
    """One task, with all the Factions that share it."""

    task: Task
    factions: list[Faction]


@campaign_page
def war_room(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = submit(
        request, books, "pass-offensive", "finish-development", "close-development", "close-muster"
    )
    if attempt.done:
        return redirect(request.path)
    tasks = agenda(books)
    mine = [task for task in tasks if task.ready and may_act_for(books, task.faction)]
    standings, figures = by_rank(books)
    ranking = books.campaign.ranking
    context = {
        "mine": _errands(mine),
        "theirs": _errands(task for task in tasks if task not in mine),
        "played": [] if books.caller.is_gm else my_factions(books),
        "forceable": _forceable(books),
        "battles": this_round(books),
        "standings": standings,
        "explained": explained(ranking),
        "verdict": verdict(figures, ranking) if books.campaign.phase == Phase.ENDED else "",
        "next_up": next_for_the_offensive(books),
        "latest": _latest(books.campaign),
        "may_undo": _may_undo(books),
    }
    return page(request, books, "core/war_room.html", context, attempt)


def _errands(tasks: Iterable[Task]) -> list[Errand]:
    alike: dict[tuple[str, str], Errand] = {}
    for task in tasks:
        alike.setdefault((task.deed, task.link), Errand(task, [])).factions.append(task.faction)
    return list(alike.values())


def _forceable(books: Books) -> list[Battle]:
    """M8: musters that still wait for somebody, though the Offensive has its force."""
    return [
        battle
        for battle in open_battles(books)
        if books.caller.is_gm
        and battle.phase == BattlePhase.MUSTER
        and (debts := muster_debts(books, battle))
        and "force" not in debts.get(battle.offensive, ())
    ]


def _latest(campaign: Campaign) -> list[tuple[Entry, bool]]:
    """The newest entries, each with whether it has been undone."""
    entries = newest_first(campaign.pk).filter(revision__lte=campaign.revision)
    return [(line.entry, line.undone) for line in marked_from_newest(entries.only(*LISTED)[:LATEST])]


def _may_undo(books: Books) -> bool:
    if books.campaign.archived:
        return False
    if books.caller.is_gm:
        return books.campaign.revision > books.campaign.undo_floor
    last = last_command(books.campaign, with_changes=False) if books.caller.plays else []
    return bool(last) and not objection(check_may_undo, books, last[0])
