"""A GM sets, pauses and extends deadlines. None of that is play, so none is an entry or is undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from campaign.models.plans import Plan
from campaign.models.timetable import Stage
from campaign.timetable.clocks import deadline_for, follow, has_deadlines, present, running, start_again, wind
from campaign.timetable.fields import DeadlinesFields, ExtendFields, PauseFields
from campaign.timetable.reminders import tell_awaited, tell_everyone, warning
from ledger import gateway
from ledger.books import Books
from ledger.commands import check_not_archived, require_gm
from ledger.fields import read
from ledger.models import Campaign
from playbook.deadlines import LEAST_NOTICE, after, spoken
from playbook.refusal import Refusal, invalid

FURTHEST = timedelta(days=366)


@contextmanager
def changing(books: Books) -> Iterator[Books]:
    require_gm(books, "change the timetable")
    with gateway.locked(books.campaign.pk, books.caller) as held:
        check_not_archived(held)
        fix_time_zone(held.campaign)
        yield held


def fix_time_zone(campaign: Campaign) -> None:
    """From now on, the site's own zone may change without moving the campaign's."""
    if not campaign.time_zone:
        campaign.time_zone = campaign.zone.key
        campaign.save(update_fields=["time_zone"])


def set_deadlines(books: Books, given: Any) -> str:
    """Change the deadlines. A deadline that changes starts again from now. The others run on."""
    with changing(books) as held:
        campaign, wanted = held.campaign, read(DeadlinesFields, given)
        old, old_zone, old_reminder = campaign.deadlines, campaign.time_zone, campaign.reminder_hours
        campaign.time_zone = wanted.pop("time_zone", old_zone)
        campaign.reminder_hours = wanted.pop("reminder_hours", old_reminder)
        campaign.deadlines = new = {stage: dict(each) for stage, each in (old | wanted).items() if each}
        campaign.paused_at = campaign.paused_at if has_deadlines(campaign) else None
        campaign.save(update_fields=["time_zone", "reminder_hours", "deadlines", "paused_at"])
        changed = [
            stage
            for stage in Stage.values
            if old.get(stage) != new.get(stage)
            or (campaign.time_zone != old_zone and "weekday" in new.get(stage, ()))
        ]
        campaign.clocks.filter(stage__in=changed).delete()
        if campaign.reminder_hours != old_reminder:
            for clock in campaign.clocks.filter(running=True, reminded=False):
                wind(campaign, clock, clock.due_at)
        follow(held)
        if changed:
            tell_everyone(campaign, _with_times(held, "The deadlines have changed."))
    return "The deadlines were saved."


def pause(books: Books, given: Any) -> str:
    with changing(books) as held:
        campaign, paused = held.campaign, read(PauseFields, given)["paused"]
        if paused and not has_deadlines(campaign):
            raise Refusal("nothing-to-do", "This campaign has no deadlines to pause.")
        said = "Deadlines are paused." if paused else "Deadlines are running again."
        if paused != bool(campaign.paused_at):
            (stop_time if paused else _start_time)(campaign)
            tell_everyone(campaign, _with_times(held, said))
    return said


def resume_play(books: Books, shown: list[str] | None = None) -> str:
    """Let plans and deadlines act on what an undo brought back; with `shown`, only if no more is held."""
    require_gm(books, "resume play")
    with gateway.locked(books.campaign.pk, books.caller) as held:
        check_not_archived(held)
        campaign, marks = held.campaign, held.campaign.held_waits
        if not marks:
            return "Play has resumed already."
        if shown is not None and set(marks) - set(shown):
            raise Refusal(
                "stale", "More has been undone since you looked. Look again before you resume play."
            )
        campaign.held_waits = []
        campaign.save(update_fields=["held_waits"])
        Plan.objects.filter(faction__campaign=campaign, held_at=campaign.revision).update(held_at=0)
        clocks = list(campaign.clocks.filter(mark__in=marks, running=True))
        for clock in clocks:
            start_again(campaign, clock)
        if clocks:
            tell_everyone(campaign, _with_times(held, "Play has resumed."))
    return "Play has resumed."


def stop_time(campaign: Campaign) -> None:
    campaign.paused_at = present(campaign)
    campaign.save(update_fields=["paused_at"])
    campaign.clocks.update(wake_at=None)


def _start_time(campaign: Campaign) -> None:
    """Let paused deadlines run again.

    A length of time gets back what it had left. A weekly deadline that went by waits for the next.
    """
    now, stopped = timezone.now(), present(campaign)
    campaign.paused_at = None
    campaign.save(update_fields=["paused_at"])
    for clock in campaign.clocks.filter(running=True):
        deadline, due = deadline_for(campaign, clock), clock.due_at
        if clock.stage == Stage.ORDERS and clock.reminded and due <= stopped:
            continue  # it had passed, and the host has been told
        if deadline.hours:
            due = after(now, max(due - stopped, LEAST_NOTICE))
        elif due < now + LEAST_NOTICE:
            due = deadline.falls(now, campaign.zone)
        wind(campaign, clock, due)


def extend(books: Books, pk: int, given: Any) -> str:
    with changing(books) as held:
        campaign, wanted = held.campaign, read(ExtendFields, given)
        found = [(clock, wait) for clock, wait in running(held) if clock.pk == pk]
        if not found:
            raise Refusal("not-found", "That deadline is not running. The game may have moved on.")
        [(clock, wait)], now = found, present(campaign)
        if "expected_due_at" in wanted and _seen(wanted["expected_due_at"]) != clock.due_at:
            when = spoken(clock.due_at, campaign.zone)
            raise Refusal("stale", f"That deadline has already moved, to {when}.")
        due = after(max(clock.due_at, now), timedelta(hours=wanted["hours"]))
        if due > now + FURTHEST:
            raise invalid("A deadline can be at most a year away. Pause the deadlines instead.", "hours")
        wind(campaign, clock, due)
        if campaign.paused_at:
            return "The deadline was extended, and is still paused."
        said = f"The deadline was extended. {warning(campaign, clock, wait)}"
        tell_awaited(campaign, wait, said)
    return said


def _seen(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise invalid("Expected due at: This must be a clock’s `due_at`.", "expected_due_at") from None


def _with_times(books: Books, news: str) -> str:
    clocks = [] if books.campaign.paused_at else running(books)
    return " ".join([news, *(warning(books.campaign, clock, wait) for clock, wait in clocks)])
