"""When a deadline falls. Moments are in UTC, since Python adds hours to a zoned time by the wall clock."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from playbook.words import counted, listed

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LEAST_NOTICE = timedelta(hours=1)


def moment(day: date, hour: time, zone: ZoneInfo) -> datetime:
    """A time that the clocks skip or repeat has two readings. The later robs nobody."""
    return max(datetime.combine(day, hour.replace(fold=fold), zone).astimezone(UTC) for fold in (0, 1))


def after(start: datetime, length: timedelta) -> datetime:
    """Rounded up to a minute, so that the time shown is the time meant."""
    end = start.astimezone(UTC) + length
    return end + (datetime.min.replace(tzinfo=UTC) - end) % timedelta(minutes=1)


@dataclass(frozen=True)
class Deadline:
    """Either `hours`, or a `weekday` and a `time` such as 18:00."""

    hours: int = 0
    weekday: str = ""
    time: str = ""

    def falls(self, start: datetime, zone: ZoneInfo) -> datetime:
        if self.hours:
            return after(start, timedelta(hours=self.hours))
        earliest = start.astimezone(UTC) + LEAST_NOTICE
        # From yesterday, since a skipped or repeated time may be read as past midnight.
        days = (earliest.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(-1, 9))
        hour = time.fromisoformat(self.time)
        weekly = (moment(day, hour, zone) for day in days if WEEKDAYS[day.weekday()] == self.weekday)
        return next(each for each in weekly if each >= earliest)

    def __str__(self) -> str:
        if self.hours:
            return length(timedelta(hours=self.hours))
        return f"{self.weekday.title()}s at {self.time}"


def reminder_time(start: datetime, due: datetime, hours: int) -> datetime:
    """So many hours ahead, but not before half the time has gone."""
    return due - min(timedelta(hours=hours), (due - start) / 2)


def length(span: timedelta) -> str:
    """In its two largest units: 2 days and 3 hours."""
    hours, minutes = divmod(max(span // timedelta(minutes=1), 0), 60)
    days, hours = divmod(hours, 24)
    parts = [(days, "day"), (hours, "hour")] if days else [(hours, "hour"), (minutes, "minute")]
    words = [counted(count, unit) for count, unit in parts if count]
    return listed(words) if words else "less than a minute"


def spoken(when: datetime, zone: ZoneInfo) -> str:
    """A message is read late, so it never says "tomorrow"."""
    local = when.astimezone(zone)
    name = local.strftime("%Z")
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {name if name.isalpha() else f'UTC{name}'}"
