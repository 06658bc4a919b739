"""Acting on deadlines, in every sweep: remind, and when the time is up, move the game on."""

import logging
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from campaign.models.timetable import Clock
from campaign.timetable.clocks import follow, running
from campaign.timetable.reminders import awaited_users, tell_awaited, tell_gms, tell_host, tell_only, warning
from campaign.timetable.setting import stop_time
from campaign.timetable.waits import Wait, waits
from ledger import gateway
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.models import Campaign
from playbook.deadlines import LEAST_NOTICE, after
from playbook.refusal import Refusal

log = logging.getLogger(__name__)

# A reminder with less time to spare than this, as after the site was down, puts its deadline back.
FAIR_WARNING = timedelta(minutes=15)
RETRY = timedelta(minutes=1)


def keep_deadlines() -> None:
    due = Clock.objects.filter(wake_at__lte=timezone.now())
    for pk, campaign_id in list(due.order_by("wake_at", "pk").values_list("pk", "campaign_id")):
        try:
            wake(campaign_id, pk)
        except Exception:  # one campaign's fault must not starve the others
            log.exception("A deadline failed in campaign %s.", campaign_id)
            due.filter(pk=pk).update(wake_at=timezone.now() + RETRY)


def wake(campaign_id: int, pk: int) -> None:
    """Act on a clock that is due.

    The clock is read again under the lock: an order, a GM or another sweeper may have come first.
    """
    with gateway.locked(campaign_id) as books:
        campaign = books.campaign
        clock = campaign.clocks.filter(pk=pk, wake_at__lte=timezone.now()).first()
        if clock is None or campaign.pending:  # owed work comes first; the next sweep looks again
            return
        if campaign.archived:
            stop_time(campaign)
        elif (wait := waits(books).get(clock.mark)) is None:
            follow(books)
        elif clock.mark in campaign.held_waits:  # resuming play winds it again
            clock.wake_at = None
            clock.save(update_fields=["wake_at"])
        elif wait.host and clock.due_at <= timezone.now():
            clock.reminded, clock.wake_at = True, None
            clock.save()
            tell_host(campaign, wait)
        elif clock.reminded:
            _move_on(campaign, clock, wait)
        else:
            _remind(campaign, clock, wait)


def remind_newcomers(books: Books, user: User) -> None:
    """Send a reminder to those who missed it.

    Whoever is waited for only since the reminder gets it too, and as fair a warning.
    """
    campaign = books.campaign
    for clock, wait in running(books):
        if not (clock.reminded and clock.wake_at) or clock.mark in campaign.held_waits:
            continue
        newcomers = [each for each in awaited_users(campaign, wait) if each.pk not in clock.warned]
        if newcomers and clock.due_at < timezone.now() + FAIR_WARNING:
            _remind(campaign, clock, wait)
        elif newcomers:
            clock.warned += [each.pk for each in newcomers]
            clock.save(update_fields=["warned"])
            tell_only(campaign, newcomers, f"Reminder: {warning(campaign, clock, wait)}")


def _remind(campaign: Campaign, clock: Clock, wait: Wait) -> None:
    # Those warned before stay so, or passing a Faction to and fro would put its deadline off for ever.
    earlier = clock.warned if clock.reminded else []
    clock.warned = sorted({*earlier, *(user.pk for user in awaited_users(campaign, wait))})
    # A turn's deadline makes no move, so it need not be put back.
    if clock.due_at < timezone.now() + FAIR_WARNING and not wait.host:
        clock.due_at = after(timezone.now(), LEAST_NOTICE)
    clock.reminded, clock.wake_at = True, clock.due_at
    clock.save()
    tell_awaited(campaign, wait, f"Reminder: {warning(campaign, clock, wait)}")


def _move_on(campaign: Campaign, clock: Clock, wait: Wait) -> None:
    try:
        entry = gateway.run_as(campaign, Caller.stand_in("The deadline"), wait.command, wait.fields)
    except Refusal as refusal:
        clock.wake_at, clock.obstacle = None, refusal.message
        clock.save()
        tell_gms(campaign, f"The deadline to {wait.deed} passed, but a GM must step in. {refusal.message}")
    else:
        tell_awaited(campaign, wait, f"The deadline to {wait.deed} passed. {entry.summary}")
