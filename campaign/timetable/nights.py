"""The dates on which a club meets."""

from datetime import datetime, time, timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone

from campaign.models.timetable import GameNight
from campaign.timetable.fields import LONGEST_NIGHT, NewNightsFields, NightFields
from campaign.timetable.reminders import tell_everyone
from campaign.timetable.setting import changing
from ledger.books import Books
from ledger.fields import read
from ledger.models import Campaign
from playbook.deadlines import moment, spoken
from playbook.refusal import Refusal, invalid

MOST_AHEAD = 100
FURTHEST = timedelta(days=2 * 366)


def coming(campaign: Campaign) -> list[GameNight]:
    """Those that are not over, soonest first."""
    earliest = timezone.now() - timedelta(hours=LONGEST_NIGHT)
    recent = campaign.nights.filter(starts_at__gte=earliest).order_by("starts_at", "pk")
    return [night for night in recent if not night.is_over]


def night_numbered(campaign: Campaign, pk: int) -> GameNight:
    if night := campaign.nights.filter(pk=pk).first():
        return night
    raise Refusal("not-found", "There is no such game night. It may have been cancelled.")


def add_nights(books: Books, given: Any) -> str:
    with changing(books) as held:
        campaign, wanted = held.campaign, read(NewNightsFields, given)
        details = {"place": wanted["place"], "hours": wanted["hours"]}
        nights = [
            campaign.nights.get_or_create(
                name=wanted["name"], starts_at=_start(campaign, wanted, week), defaults=details
            )
            for week in range(wanted["weeks"])
        ]
        added = [night for night, new in nights if new]
        if not added:
            raise Refusal("already-done", "That game night is in the timetable already.")
        if len(coming(campaign)) > MOST_AHEAD:
            raise invalid(f"A campaign can have at most {MOST_AHEAD} game nights to come.", "weeks")
        more = f" It is the first of {len(added)} new dates." if added[1:] else ""
        return _announce(campaign, f"{_described(campaign, added[0])}.{more}", added[0])


def change_night(books: Books, pk: int, given: Any) -> str:
    with changing(books) as held:
        campaign, wanted = held.campaign, read(NightFields, given)
        night = night_numbered(campaign, pk)
        new = (wanted["name"], wanted["place"], wanted["hours"], _start(campaign, wanted))
        if new == (night.name, night.place, night.hours, night.starts_at):
            return "The game night was left as it was."
        was_on = night.starts_at.astimezone(campaign.zone).date()
        night.name, night.place, night.hours, night.starts_at = new
        if campaign.nights.filter(name=night.name, starts_at=night.starts_at).exclude(pk=pk).exists():
            raise Refusal("already-done", "That game night is in the timetable already.")
        if was_on != wanted["date"]:
            night.answers.all().delete()  # they were for another day
        night.changes += 1
        night.save()
        return _announce(campaign, f"Changed: {_described(campaign, night)}.", night)


def cancel_night(books: Books, pk: int) -> str:
    with changing(books) as held:
        night = night_numbered(held.campaign, pk)
        night.delete()
        return _announce(held.campaign, f"Cancelled: {_described(held.campaign, night)}.")


def _start(campaign: Campaign, wanted: dict[str, Any], week: int = 0) -> datetime:
    zone = campaign.zone
    today = timezone.localdate(timezone=zone)
    if not today <= wanted["date"] <= today + FURTHEST:
        raise invalid("Date: This must be today, or within the next two years.", "date")
    return moment(wanted["date"] + timedelta(weeks=week), time.fromisoformat(wanted["time"]), zone)


def _described(campaign: Campaign, night: GameNight) -> str:
    place = f", at {night.place}" if night.place else ""
    return f"{night.name}, on {spoken(night.starts_at, campaign.zone)}{place}"


def _announce(campaign: Campaign, text: str, night: GameNight | None = None) -> str:
    """The notice of a night that is to come leads to its answering."""
    tell_everyone(campaign, text, reverse("answer-night", args=[campaign.slug, night.pk]) if night else "")
    return text
