"""An export's game nights and deadlines."""

from django.utils import timezone

from campaign.imports.faults import need
from campaign.imports.format import Row
from campaign.imports.holdings import placed
from campaign.models.timetable import Stage
from campaign.timetable.nights import MOST_AHEAD
from ledger.models import Campaign


def check(timetable: Row) -> None:
    seen, now = set(), timezone.now()
    for place, night in placed(timetable, "nights", "timetable"):
        need((night["starts_at"], night["name"]) not in seen, place, "this game night is listed twice")
        seen.add((night["starts_at"], night["name"]))
    coming = sum(starts_at > now for starts_at, _ in seen)
    need(coming <= MOST_AHEAD, "timetable.nights", f"a campaign has room for {MOST_AHEAD} to come")


def set_deadlines(campaign: Campaign, given: Row) -> None:
    """Set an imported campaign's deadlines.

    They come paused, or they would move the game on before its players are back.
    """
    campaign.time_zone = given.get("time_zone", "")
    campaign.reminder_hours = given.get("reminder_hours", campaign.reminder_hours)
    campaign.deadlines = {stage: given[stage] for stage in Stage.values if given.get(stage)}
    campaign.paused_at = timezone.now() if campaign.deadlines else None
