"""Deadlines' clocks. Each entry starts those of the waits that it began, and stops the others."""

from datetime import datetime

from django.utils import timezone

from battles.hosting import all_hosted
from campaign.models.timetable import Clock, Stage
from campaign.models.turns import Turn
from campaign.timetable.waits import Wait, waits
from ledger.books import Books
from ledger.gateway import save_campaign
from ledger.models import Campaign, Entry
from playbook.deadlines import LEAST_NOTICE, Deadline, reminder_time


def deadline_of(campaign: Campaign, stage: str) -> Deadline:
    return Deadline(**campaign.deadlines[stage])


def deadline_for(campaign: Campaign, clock: Clock) -> Deadline:
    hours = {each.mark: each.hours for each in all_hosted(campaign).values()}
    return Deadline(hours[clock.mark]) if clock.stage == Stage.ORDERS else deadline_of(campaign, clock.stage)


def has_deadlines(campaign: Campaign) -> bool:
    """Its own, or a forum battle's."""
    return bool(campaign.deadlines) or any(each.mark for each in all_hosted(campaign).values())


def present(campaign: Campaign) -> datetime:
    """The time by the campaign's clocks. While deadlines are paused, their time stands still."""
    return campaign.paused_at or timezone.now()


def wind(campaign: Campaign, clock: Clock, due: datetime) -> None:
    """Set a clock. Players are reminded once of each time that it is set to."""
    clock.reminded = clock.reminded and due == clock.due_at
    clock.due_at, clock.obstacle = due, ""
    wake = due if clock.reminded else reminder_time(present(campaign), due, campaign.reminder_hours)
    clock.wake_at = wake if clock.running and not campaign.paused_at else None
    clock.save()
    _copy_to_turn(campaign, clock)


def _copy_to_turn(campaign: Campaign, clock: Clock) -> None:
    """B4: a turn keeps its deadline when the clock has gone, and pages show it with no query."""
    for pk, state in all_hosted(campaign).items():
        if state.mark == clock.mark:
            Turn.objects.filter(pk=state.turn_id or 0).update(deadline=clock.due_at)
            campaign.hosted_battles[str(pk)]["deadline"] = clock.due_at.isoformat()
            save_campaign(campaign, "hosted_battles")


def watch(books: Books, entry: Entry) -> None:
    if has_deadlines(books.campaign):  # so that a campaign without any pays no query
        follow(books, entry)


def follow(books: Books, entry: Entry | None = None) -> None:
    """Start and stop clocks to match the game's waits. The campaign must be locked."""
    campaign, now = books.campaign, present(books.campaign)
    timed = {
        mark: wait for mark, wait in waits(books).items() if wait.stage in campaign.deadlines or wait.host
    }
    clocks = {clock.mark: clock for clock in campaign.clocks.all()}
    for mark, clock in clocks.items():
        if mark not in timed and clock.due_at < now:  # until then, a rewind may bring it back as it was
            clock.delete()
        elif mark not in timed and clock.running:
            clock.running, clock.wake_at = False, None
            clock.save(update_fields=["running", "wake_at"])
    for mark, wait in timed.items():
        clock = clocks.get(mark) or Clock(
            campaign=campaign, mark=mark, stage=wait.stage, round=campaign.round, running=False, due_at=now
        )
        if not clock.running:
            clock.running = True
            start_again(campaign, clock, anew=entry is not None and _played_anew(entry, wait))


def start_again(campaign: Campaign, clock: Clock, *, anew: bool = False) -> None:
    """Restart a clock.

    A wait that comes back buys no time; but one that ran out must not run out again at once.
    """
    now = present(campaign)
    afresh = deadline_for(campaign, clock).falls(now, campaign.zone)
    kept = clock.due_at >= (afresh if anew else now + LEAST_NOTICE)
    wind(campaign, clock, clock.due_at if kept else afresh)


def _played_anew(entry: Entry, wait: Wait) -> bool:
    """Whether play has reached it as for the first time. A clock left from before a rewind must not cut it short."""
    began = any(change["kind"] == "campaign" and "round" in change["before"] for change in entry.changes)
    return not entry.reverses and (began or wait.stage in (Stage.DEVELOP, Stage.FATE))


def running(books: Books) -> list[tuple[Clock, Wait]]:
    """Soonest first."""
    if not has_deadlines(books.campaign) or books.campaign.archived:
        return []
    found = waits(books)
    clocks = books.campaign.clocks.filter(running=True).order_by("due_at", "pk")
    return [(clock, found[clock.mark]) for clock in clocks if clock.mark in found]
