"""The timetable's pages, its API and its feed."""

from datetime import UTC, date, datetime

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from ledger.access import codes
from ledger.models import SignInCode
from tests.support.chromium import submit
from tests.support.war import border_war

API, PAGE = "/api/v1/campaigns/border-war/timetable/", "/c/border-war/timetable/"
NIGHT = {"date": "2027-03-26", "time": "18:30"}


@pytest.fixture
def march(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, 22, 12, tzinfo=UTC))


def send(client, route, method="post", **body):
    return getattr(client, method)(API + route, body, "application/json")


def events(address):
    return Calendar.from_ical(Client().get(address).content).walk("VEVENT")


def test_the_feed_follows_nights_and_deadlines(march, war):
    gm, ann = war.client(), war.client(war.member("ann", factions=["lions"]))
    send(gm, "deadlines/", time_zone="Europe/London", declare={"hours": 48})
    name = "Bricks; <b>, END:VEVENT"
    first, second = send(gm, "nights/", **NIGHT, name=name, weeks=2).json()["nights"]
    assert send(gm, "nights/", **NIGHT, name=name).json()["code"] == "already-done"
    assert "<b>, END" not in ann.get(PAGE).text + ann.get(PAGE + "coming-up/").text
    address = send(ann, "calendar/").json()["calendar"]
    assert address not in gm.get(API).text + gm.get(PAGE).text
    before = events(address)
    assert [f"{each.start:%d %H:%M %Z}" for each in before] == [
        "26 18:30 UTC",
        "02 17:30 UTC",
        "24 12:00 UTC",
    ]
    assert before[0]["summary"] == f"Border War: {name}"

    send(gm, f"nights/{first['id']}/", "put", date="2027-03-27", time="9:00", place="Hall")
    send(gm, f"nights/{second['id']}/", "delete")
    assert send(gm, "pause/", paused=True).json()["paused"]
    [moved] = events(address)
    assert (moved["uid"], moved["sequence"], moved.start.date()) == (before[0]["uid"], 1, date(2027, 3, 27))


@pytest.mark.parametrize("end", ["renew", "revoke", "leave", "lose the card"])
def test_a_calendar_address_stops_working(war, end):
    user = war.member("ann")
    ann, member = war.client(user), user.memberships.get()
    SignInCode.objects.create(member=member, digest="card")
    address = send(ann, "calendar/").json()["calendar"]
    assert Client().get(address)["Content-Type"].startswith("text/calendar")
    if end == "leave":
        member.delete()
    elif end == "lose the card":
        codes.revoke(member)
    else:
        ann.post(PAGE, {"action": end})
    assert Client().get(address).status_code == 404


def test_bad_input_is_named_and_only_a_gm_changes_anything(march, war):
    gm, ann = war.client(), war.client(war.member("ann", factions=["lions"]))
    [clock] = send(gm, "deadlines/", declare={"hours": 48}).json()["clocks"]
    extend, before = f"clocks/{clock['id']}/extend/", gm.get(API).json()
    for route, body, field in [
        ("deadlines/", {"time_zone": "Middle/Earth"}, "time_zone"),
        ("deadlines/", {"declare": {"hours": 0}}, "declare.hours"),
        ("deadlines/", {"declare": {}}, "declare"),
        ("deadlines/", {"declare": {"hours": 1, "weekday": "friday"}}, "declare"),
        ("deadlines/", {"muster": {"weekday": "friday", "time": "24:00"}}, "muster.time"),
        ("deadlines/", {"combat": {"hours": 1}}, "combat"),
        ("pause/", {"paused": "yes"}, "paused"),
        (extend, {"hours": 10**30}, "hours"),
        (extend, {"hours": 1, "expected_due_at": "soon"}, "expected_due_at"),
        ("nights/", {**NIGHT, "date": "9999-12-31"}, "date"),
        ("nights/", {**NIGHT, "name": "a\nb"}, "name"),
    ]:
        answer = send(gm, route, **body)
        assert (answer.status_code, answer.json()["field"]) == (400, field)
        assert send(ann, route, **body).status_code == 403
    assert send(gm, f"nights/{10**30}/", "delete").status_code == 404
    assert gm.get(API).json() == before
    twice = [send(gm, extend, hours=1, expected_due_at=clock["due_at"]).status_code for _ in range(2)]
    assert twice == [200, 409]


def test_refused_forms_keep_what_was_typed(march, war):
    typed = {"action": "deadlines", "muster.kind": "hours", "muster.hours": "lots", "reminder_hours": "7"}
    answer = war.client().post(PAGE + "deadlines/", typed)
    assert answer.status_code == 400
    assert 'value="lots"' in answer.text and 'value="7"' in answer.text
    answer = war.client().post(PAGE, {"action": "night", **NIGHT, "place": "Hall", "weeks": "53"})
    assert answer.status_code == 400 and 'value="Hall"' in answer.text


def test_a_gm_sets_a_deadline_on_a_phone_and_now_shows_it(open_page):
    war = border_war()
    page = open_page(war.gm, PAGE + "deadlines/")
    page.select_option("[name=time_zone]", "Asia/Tokyo")
    page.select_option("#declare-kind", "friday")
    assert page.is_hidden("#declare-hours")
    page.fill("#declare-time", "19:15")
    submit(page.get_by_role("button", name="Save the deadlines"))
    page.get_by_role("button", name="Extend by 1 hour").click()
    page.get_by_text("The deadline was extended").wait_for()
    page = open_page(war.member("ann", factions=["lions"]), "/c/border-war/")
    assert page.locator("time").inner_text().endswith("20:15 JST")
