"""What somebody typed is read back as typed by a spreadsheet, a calendar and a mail program."""

import csv
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.contrib.auth.models import User
from icalendar import Calendar

from campaign.exports.formats import export
from campaign.notices import outbox
from campaign.notices.posting import tell
from campaign.timetable.feed import calendar
from ledger import gateway
from ledger.models import Campaign
from tests.support.walking import JSON
from tests.support.war import War


def log_of(war):
    return b"".join(export(war.books, "csv").pieces).decode("utf-8-sig")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_cell_is_a_formula_however_the_csv_is_split(new_war, delimiter):
    new_war.found("=Lions", "Keep", "a;=2+2;")
    new_war.do("edit", faction="lions", notes="x", reason='b; @c;"=3";+4\t=5\n=6\r-7;＝8; plain')
    cells = [
        cell for row in csv.reader(StringIO(log_of(new_war), newline=""), delimiter=delimiter) for cell in row
    ]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))]
    assert "a;'=2+2;" in log_of(new_war)
    assert "; plain" in log_of(new_war)


def test_the_feed_escapes_a_path_and_its_own_name(db):
    war = War(r"Bricks, Leeds; C:\New")
    night = {"date": f"{datetime.now(UTC).year + 1}-03-01", "time": "18:30", "place": r"C:\New hall"}
    assert (
        war.client().post(f"/api/v1/campaigns/{war.slug}/timetable/nights/", night, JSON).status_code == 201
    )
    lines = calendar(war.books, "https://wars.example.org/").decode().replace("\r\n ", "").split("\r\n")
    assert r"X-WR-CALNAME:Bricks\, Leeds\; C:\\New" in lines
    assert r"SUMMARY:Bricks\, Leeds\; C:\\New: Game night" in lines
    assert r"LOCATION:C:\\New hall" in lines


def test_an_empty_feed_has_a_component_but_no_event(new_war):
    [zone] = Calendar.from_ical(calendar(new_war.books, "")).subcomponents
    assert (zone.name, zone["tzid"]) == ("VTIMEZONE", "UTC")
    assert set(zone.subcomponents[0]) == {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"}


@pytest.mark.parametrize("name", ["=?utf-8?q?=0D=0A?=", "É =?utf-8?b?DQo=?= " + "long " * 10 + "name"])
def test_a_subject_reads_as_typed(db, post_office, name):
    war = War(name)
    User.objects.update(email="gm@example.org")
    war.client(User.objects.get()).post("/inbox/", {"email": "on"})
    tell([User.objects.get()], "Your move", key="move", campaign=war.campaign)
    outbox.send_due()
    [letter] = post_office.letters
    assert letter["Subject"] == f"[{name}] Your move"


def test_the_history_tells_the_time_in_the_campaigns_zone(war):
    Campaign.objects.update(time_zone="Asia/Tokyo")
    with gateway.locked(war.campaign.pk):
        war.campaign.entries.update(at=datetime(2026, 3, 14, 20, 30, tzinfo=UTC))
    assert "15 Mar 2026, 05:30 JST" in war.client().get("/c/border-war/history/").text
    assert "2026-03-15 05:30:00" in log_of(war)
