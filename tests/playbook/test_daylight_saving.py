from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from playbook.deadlines import WEEKDAYS, Deadline, length, spoken

LONDON, HALF_HOUR = "Europe/London", "Australia/Lord_Howe"


@pytest.mark.parametrize(
    ("zone", "deadline", "start", "due"),
    [
        (LONDON, Deadline(48), "2027-03-27T12:00Z", "Monday 29 March 2027, 13:00 BST"),
        (LONDON, Deadline(48), "2027-10-30T11:00Z", "Monday 1 November 2027, 11:00 GMT"),
        (LONDON, Deadline(1), "2027-01-01T12:00:01Z", "Friday 1 January 2027, 13:01 GMT"),
        (LONDON, Deadline(0, "friday", "18:00"), "2027-03-26T18:00Z", "Friday 2 April 2027, 18:00 BST"),
        (LONDON, Deadline(0, "friday", "18:00"), "2027-03-26T17:00Z", "Friday 26 March 2027, 18:00 GMT"),
        (LONDON, Deadline(0, "friday", "18:00"), "2027-03-26T17:01Z", "Friday 2 April 2027, 18:00 BST"),
        (LONDON, Deadline(0, "sunday", "01:30"), "2027-03-27T12:00Z", "Sunday 28 March 2027, 02:30 BST"),
        (LONDON, Deadline(0, "sunday", "01:30"), "2027-10-30T12:00Z", "Sunday 31 October 2027, 01:30 GMT"),
        (
            HALF_HOUR,
            Deadline(0, "sunday", "02:15"),
            "2027-10-01T00:00Z",
            "Sunday 3 October 2027, 02:45 UTC+11",
        ),
    ],
)
def test_deadlines_across_changes_of_the_clocks(zone, deadline, start, due):
    zone = ZoneInfo(zone)
    assert spoken(deadline.falls(datetime.fromisoformat(start).astimezone(zone), zone), zone) == due


def test_a_weekly_deadline_falls_once_in_every_week_of_a_year():
    chance = Random(4)
    for zone in map(ZoneInfo, [LONDON, "America/Santiago", "America/Nuuk", "Pacific/Chatham"] * 10):
        hour = f"{chance.choice([23, 0, 1, 2, 3]):02}:30"
        deadline = Deadline(0, chance.choice(WEEKDAYS[5:]), hour)
        due = deadline.falls(datetime(2027, 1, 1, tzinfo=UTC), zone)
        for _ in range(53):
            last, due = due, deadline.falls(due, zone)
            assert abs(due - last - timedelta(weeks=1)) <= timedelta(hours=1)


def test_lengths_are_told_in_two_units():
    told = [length(timedelta(minutes=minutes)) for minutes in (0, 61, 1440, 3065)]
    assert told == ["less than a minute", "1 hour and 1 minute", "1 day", "2 days and 3 hours"]
