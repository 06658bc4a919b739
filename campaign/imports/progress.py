"""An import's short transactions, its progress, and clearing up after one that failed.

One long transaction would hold up every campaign on SQLite. So the campaign is stored a little at a time,
archived and with no member, and opens in the last step.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from time import monotonic, sleep
from typing import Any

from django.contrib.auth.models import User
from django.db import DatabaseError, connection, transaction
from django.db.models import Q
from django.utils import timezone

from battles.models import Photo, Roll, Story
from campaign.exports.json_export import ROWS_AT_ONCE, SECTIONS
from campaign.models import CampaignMap, GameNight, Hosting, Import, Orders, Turn
from factions.models import Faction
from ledger import gateway
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.models import Campaign, Entry, Member, Mention, Role
from playbook.refusal import Refusal

# An import that has not moved for this long died with its process.
ABANDONED = timedelta(minutes=5)
INTERRUPTED = "The import was interrupted. Send the file again."
PHOTOS_AT_ONCE = 10


class Progress:
    def __init__(self, user: User, report: Callable[[int], None] | None) -> None:
        over = Q(state=Import.State.DONE) | Q(state=Import.State.FAILED, campaign=None)
        Import.objects.filter(over, user=user).delete()
        self.user, self.report, self.record = user, report, Import.objects.create(user=user)
        self.work = self.done = 0

    @transaction.atomic
    def open_campaign(self, name: str, work: int) -> Campaign:
        """`work` is the sum of the weights of the steps to come."""
        campaign = gateway.open_campaign(self.user, name)
        campaign.members.all().delete()
        with gateway.locked(campaign.pk):
            Campaign.objects.filter(pk=campaign.pk).update(archived=True, name="(being imported)")
        self._move(campaign=campaign)
        self.campaign_id, self.work = campaign.pk, work
        return campaign

    @contextmanager
    def step(self, weight: int = 0, *, last: bool = False) -> Iterator[Books]:
        self.done += weight
        percent = 100 if last else min(100 * self.done // max(self.work, 1), 99)
        try:
            with _briefly(self.campaign_id, Caller(self.user, Role.GM)) as books:
                self._move(percent=percent, state=Import.State.DONE if last else Import.State.RUNNING)
                yield books
        except Campaign.DoesNotExist:  # the laptop slept, and a sweep has cleared it away
            raise Refusal("interrupted", INTERRUPTED) from None
        if self.report:
            self.report(percent)

    def _move(self, **columns: Any) -> None:
        running = Import.objects.filter(pk=self.record.pk, state=Import.State.RUNNING)
        if not running.update(moved_at=timezone.now(), **columns):  # the laptop slept, and a sweep gave up
            raise Refusal("interrupted", INTERRUPTED)


@contextmanager
def importing(user: User, report: Callable[[int], None] | None) -> Iterator[Progress]:
    progress = Progress(user, report)
    try:
        yield progress
    except BaseException as error:
        with suppress(DatabaseError):  # a sweep will see to it
            mine = Import.objects.filter(pk=progress.record.pk).exclude(state=Import.State.DONE)
            message = error.message if isinstance(error, Refusal) else INTERRUPTED
            mine.update(state=Import.State.FAILED, message=message.encode(errors="replace").decode())
            while campaign_id := mine.values_list("campaign", flat=True).first():
                _discard_some(campaign_id)
        raise


def discard_abandoned() -> None:
    """Clear away abandoned imports. It works for a second at most, since deadlines and notices wait for it."""
    stale = Import.objects.filter(moved_at__lte=timezone.now() - ABANDONED)
    running = Q(state=Import.State.RUNNING)
    left = stale.filter(running | Q(state=Import.State.FAILED, campaign__isnull=False))
    until = monotonic() + 1
    while monotonic() < until and (record := left.first()):
        if record.state == Import.State.RUNNING:
            stale.filter(running, pk=record.pk).update(state=Import.State.FAILED, message=INTERRUPTED)
        elif record.campaign_id:
            _discard_some(record.campaign_id)


@contextmanager
def _briefly(campaign_id: int, caller: Caller | None = None) -> Iterator[Books]:
    with gateway.locked(campaign_id, caller) as books:
        began = monotonic()
        yield books
    # SQLite has no queue: a writer that waits gets in only if it finds the lock free.
    if not connection.in_atomic_block:
        sleep(min((monotonic() - began) / 2, 0.1))


def _discard_some(campaign_id: int) -> None:
    """Delete a few of the rows that nothing points at; and the campaign, once it has none."""
    game = [section.model for section in reversed(SECTIONS)]
    others: list[Any] = [Orders, Turn, Hosting, Roll, Photo, Story, Mention, Entry, GameNight, CampaignMap]
    models: list[Any] = [*others, *game, Member]
    with suppress(Campaign.DoesNotExist), _briefly(campaign_id) as books:  # another sweep may have finished
        Faction._base_manager.filter(campaign=campaign_id).update(headquarters=None)
        for model in models:
            most = PHOTOS_AT_ONCE if model is Photo else ROWS_AT_ONCE
            ids = model._base_manager.filter(campaign=campaign_id).values_list("pk", flat=True)
            if some := list(ids[:most]):
                model._base_manager.filter(pk__in=some).only("pk").delete()
                return
        books.campaign.delete()
