"""How the site stands now, and what is wrong with it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Count, Q
from django.utils import timezone

from campaign.models.notices import Delivery
from campaign.models.timetable import Clock
from glorybrick import __version__
from glorybrick.backup.daily import Backup, kept_backups, last_failure
from glorybrick.status.broker import Broker, ask_broker
from ledger.models import Campaign
from playbook.words import counted

# The sweeper steps in after three seconds, so work that is still owed after this long is stuck.
LATE = timedelta(seconds=30)
# A send may wait its turn behind slow ones.
LATE_TO_SEND = timedelta(minutes=5)
LATELY = timedelta(days=7)
MOST_LISTED = 20


@dataclass(frozen=True)
class Overdue:
    slug: str
    name: str
    what: str  # "work" or "deadline"
    since: datetime


@dataclass(frozen=True)
class Outbox:
    waiting: int
    retrying: int
    late: int
    sent: int
    given_up: int


@dataclass(frozen=True)
class Survey:
    version: str
    at: datetime
    database: str
    sends_email: bool
    broker: Broker
    overdue_count: int
    overdue: list[Overdue]
    outbox: Outbox
    backups: list[Backup]
    backup_failure: str

    @property
    def last_backup(self) -> Backup | None:
        return next(iter(self.backups), None)

    @property
    def problems(self) -> list[str]:
        """What is wrong with the site.

        Each with what to do about it. A failing chat is its GM's to mend, so it is only counted.
        """
        found = []
        if self.broker.state == "down":
            found.append("Redis does not answer. Play goes on, a few seconds slower. Check it and REDIS_URL.")
        elif self.broker.state == "up" and not self.broker.workers:
            found.append("No worker answered. Unless they are all busy, start one with “glorybrick worker”.")
        if self.overdue_count:
            found.append(f"Work is overdue in {counted(self.overdue_count, 'campaign')}. The log says why.")
        if self.outbox.late:
            found.append(f"The outbox is late with {counted(self.outbox.late, 'message')}. Check the log.")
        if self.backup_failure:
            found.append(f"The daily backup failed, and will be tried again. {self.backup_failure}.")
        return found


def survey() -> Survey:
    now = timezone.now()
    late = overdue(now)
    return Survey(
        version=__version__,
        at=now,
        database=f"{connection.display_name} {'.'.join(map(str, connection.get_database_version()))}",
        sends_email=settings.SENDS_EMAIL,
        broker=ask_broker(),
        overdue_count=len({each.slug for each in late}),
        overdue=late[:MOST_LISTED],
        outbox=outbox(now),
        backups=kept_backups(),
        backup_failure=last_failure(),
    )


def overdue(now: datetime) -> list[Overdue]:
    """The work and deadlines that are overdue, oldest first."""
    owed = Campaign.objects.filter(pending_since__lte=now - LATE).values_list("slug", "name", "pending_since")
    late = [Overdue(slug, name, "work", since) for slug, name, since in owed if since]
    # A paused clock, or one that waits for its GM, has no time to wake. One that keeps failing has.
    clocks = Clock.objects.filter(wake_at__isnull=False, due_at__lte=now - LATE)
    passed = clocks.values_list("campaign__slug", "campaign__name", "due_at")
    late += [Overdue(slug, name, "deadline", since) for slug, name, since in passed]
    return sorted(late, key=lambda each: each.since)


def outbox(now: datetime) -> Outbox:
    due, recent = Q(due_at__isnull=False), Q(at__gte=now - LATELY)
    counts = Delivery.objects.aggregate(
        waiting=Count("pk", filter=due & Q(error="")),
        retrying=Count("pk", filter=due & ~Q(error="")),
        late=Count("pk", filter=Q(due_at__lte=now - LATE_TO_SEND)),
        sent=Count("pk", filter=recent & Q(sent_at__isnull=False)),
        given_up=Count("pk", filter=recent & ~due & Q(sent_at__isnull=True)),
    )
    return Outbox(**counts)
