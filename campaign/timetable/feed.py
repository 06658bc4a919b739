"""The timetable as an iCalendar feed, and each member's secret address for it."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from django.utils import timezone

from campaign.models.timetable import CalendarLink, new_secret
from campaign.timetable.clocks import running
from campaign.timetable.reminders import warning
from ledger.books import Books
from ledger.models import Member, SignInCode
from playbook.refusal import Refusal

KEPT = timedelta(days=366)


def secret_of(books: Books) -> str | None:
    links = CalendarLink.objects.filter(member=books.caller.member)
    return links.values_list("secret", flat=True).first()


def renew_link(books: Books) -> str:
    CalendarLink.objects.update_or_create(member=_member(books), defaults={"secret": new_secret()})
    return "Your calendar address is ready. Any older one has stopped working."


def revoke_link(books: Books) -> str:
    CalendarLink.objects.filter(member=_member(books)).delete()
    return "Your calendar address has stopped working."


def revoke_with_code(instance: SignInCode, **_: object) -> None:
    """Revoke a guest's calendar address along with their code.

    Whoever found a guest's lost card must not go on seeing where the club meets.
    """
    CalendarLink.objects.filter(member_id=instance.member_id).delete()


def _member(books: Books) -> Member:
    if books.caller.member is None:
        raise Refusal("forbidden", "Only a member has a calendar address.")
    return books.caller.member


def calendar(books: Books, address: str) -> bytes:
    """The iCalendar feed. Times are in UTC, which every calendar turns into its owner's own."""
    from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration, vText

    class Text(vText):
        """Escaped text. The library’s own takes the \\N of a path such as C:\\New for a line break."""

        def to_ical(self) -> bytes:
            return re.sub(r"\r\n?|\n", r"\\n", re.sub(r"([\\;,])", r"\\\1", self)).encode()

    campaign, now, feed = books.campaign, timezone.now(), Calendar()
    feed.add("prodid", "-//Glorybrick//Timetable//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", Text(campaign.name))
    feed.add("refresh-interval", vDuration(timedelta(hours=1)), {"VALUE": "DURATION"})

    def add(title: str, start: datetime, **details: Any) -> None:
        event = Event()
        shared = {"summary": f"{campaign.name}: {title}", "dtstart": start.astimezone(UTC), "dtstamp": now}
        for name, value in {**shared, "url": address, **details}.items():
            if value != "":
                event.add(name, Text(value) if name in ("summary", "location", "description") else value)
        feed.add_component(event)

    for night in campaign.nights.filter(starts_at__gte=now - KEPT).order_by("starts_at"):
        details = {"dtend": night.ends_at, "location": night.place, "sequence": night.changes}
        add(night.name, night.starts_at, uid=str(night.uid), **details)
    for clock, wait in [] if campaign.paused_at else running(books):
        uid = str(uuid5(NAMESPACE_URL, f"{campaign.created_at.isoformat()}/{clock.pk}"))
        text = warning(campaign, clock, wait)
        add(f"deadline to {wait.deed}", clock.due_at, uid=uid, description=text, transp="TRANSPARENT")
    if not feed.subcomponents:
        # RFC 5545 wants at least one component, and a time zone shows in nobody's calendar.
        zone, always = Timezone(tzid="UTC"), TimezoneStandard()
        always.add("dtstart", datetime(1970, 1, 1))
        always.add("tzoffsetfrom", timedelta())
        always.add("tzoffsetto", timedelta())
        zone.add_component(always)
        feed.add_component(zone)
    return bytes(feed.to_ical())
