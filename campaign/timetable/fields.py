"""What a GM may say about the timetable, by page or by API."""

import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from rest_framework.serializers import ValidationError

from ledger.fields import Choice, Day, Fields, Flag, Name, Whole
from playbook.deadlines import WEEKDAYS

MOST_HOURS = 24 * 90
LONGEST_NIGHT = 72  # hours


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


class Zone(Name):
    def to_internal_value(self, data: Any) -> str:
        if (name := super().to_internal_value(data)) not in zones():
            raise ValidationError("This must name a time zone, such as Europe/London.")
        return name


class Hour(Name):
    def to_internal_value(self, data: Any) -> str:
        if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", hour := super().to_internal_value(data)):
            raise ValidationError("This must be a time on the 24-hour clock, such as 18:30.")
        return hour.zfill(5)


class DeadlineFields(Fields):
    hours = Whole(1, MOST_HOURS, required=False, help_text="Either this, or `weekday` and `time`.")
    weekday = Choice(WEEKDAYS, required=False)
    time = Hour(required=False, help_text="Such as 18:30, in the campaign's time zone.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if set(attrs) not in ({"hours"}, {"weekday", "time"}):
            raise ValidationError("Give either a number of hours, or a weekday and a time.")
        return attrs


class DeadlinesFields(Fields):
    """What is left out stays as it is, and `null` removes a deadline."""

    time_zone = Zone(required=False)
    reminder_hours = Whole(1, 24 * 7, required=False, help_text="How long before a deadline to remind.")
    declare = DeadlineFields(required=False, allow_null=True)
    muster = DeadlineFields(required=False, allow_null=True)
    confirm = DeadlineFields(required=False, allow_null=True)
    fate = DeadlineFields(required=False, allow_null=True)
    develop = DeadlineFields(required=False, allow_null=True)


class PauseFields(Fields):
    paused = Flag()


class ExtendFields(Fields):
    hours = Whole(1, MOST_HOURS)
    expected_due_at = Name(required=False, help_text="The `due_at` seen; `stale` if it has moved since.")


class NightFields(Fields):
    name = Name(default="Game night")
    place = Name(max_length=200, allow_blank=True, default="")
    date = Day()
    time = Hour(help_text="Such as 18:30, in the campaign's time zone.")
    hours = Whole(1, LONGEST_NIGHT, default=3)


class AnswerFields(Fields):
    coming = Flag()


class NewNightsFields(NightFields):
    weeks = Whole(1, 52, default=1, help_text="How many weeks running.")
