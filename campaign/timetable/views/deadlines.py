"""The GM's form for the deadlines."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.models.timetable import Stage
from campaign.timetable.fields import DeadlinesFields, zones
from campaign.timetable.setting import set_deadlines
from campaign.timetable.views.timetable import act
from campaign.timetable.waits import OUTCOMES
from ledger.books import Books
from ledger.views.forms import command_form
from ledger.views.merging import merging
from ledger.views.pages import gm_page, page
from ledger.views.parsing import parse_form, parse_number
from ledger.views.submitting import Attempt
from playbook.deadlines import WEEKDAYS

KINDS = [("", "No deadline"), ("hours", "After a length of time")] + [
    (day, f"On {day.title()}s") for day in WEEKDAYS
]


@gm_page
@merging
def deadlines(request: HttpRequest, books: Books) -> HttpResponse:
    campaign = books.campaign
    attempt = act(request, deadlines=lambda posted: set_deadlines(books, _read(posted)))
    if attempt is None:
        return redirect("timetable", campaign.slug)
    form = command_form(
        attempt,
        "deadlines",
        DeadlinesFields,
        ["time_zone", "reminder_hours"],
        initial={"time_zone": campaign.zone.key, "reminder_hours": campaign.reminder_hours},
        choices={"time_zone": [(zone, zone.replace("_", " ")) for zone in zones()]},
        labels={"reminder_hours": "Remind this many hours ahead"},
        hints={
            "time_zone": "For deadlines and game nights. Daylight saving is allowed for.",
            "reminder_hours": "Or halfway to the deadline, if that is later.",
        },
    )
    stages = [_shown(stage, campaign.deadlines.get(stage, {}), attempt) for stage in OUTCOMES]
    context = {"tab": "settings", "form": form, "stages": stages, "kinds": KINDS}
    return page(request, books, "timetable/deadlines.html", context, attempt)


def _read(posted: QueryDict) -> dict[str, Any]:
    shared = posted.copy()
    for name in posted:
        if name not in ("time_zone", "reminder_hours"):
            del shared[name]
    given = parse_form(DeadlinesFields, shared)
    for stage in Stage.values:
        kind = posted.get(f"{stage}.kind")
        if kind == "hours":
            given[stage] = {"hours": parse_number(posted.get(f"{stage}.hours", ""), f"{stage}.hours")}
        elif kind:
            given[stage] = {"weekday": kind, "time": posted.get(f"{stage}.time", "")}
        elif kind is not None:
            given[stage] = None
    return given


def _shown(stage: Stage, stored: dict[str, Any], attempt: Attempt) -> dict[str, Any]:
    kind = "hours" if "hours" in stored else stored.get("weekday", "")
    values = {"kind": kind, "hours": stored.get("hours", 48), "time": stored.get("time", "18:00")}
    refusal = attempt.refusal
    return {
        **{name: attempt.posted.get(f"{stage}.{name}", value) for name, value in values.items()},
        "stage": stage,
        "outcome": OUTCOMES[stage],
        "error": refusal.message if refusal and (refusal.field or "").startswith(stage) else "",
    }
