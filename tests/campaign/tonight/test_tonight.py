"""Tonight, the answers to a game night, and its printout."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import GameNight, NightAnswer
from campaign.timetable.nights import add_nights, change_night
from factions.seating import unseat
from ledger import work
from ledger.access import spectator_link
from tests.campaign.imports.test_import import imported
from tests.campaign.imports.test_zip import zipped
from tests.support.drawn_forms import send
from tests.support.moments import moments
from tests.support.open_forms import OpenForm
from tests.support.walking import HOSTILE, JSON

SITE, API = "/c/border-war/", "/api/v1/campaigns/border-war/"
DESK = f"{SITE}desk/"


def day(ahead):
    return str(timezone.localdate() + timedelta(days=ahead))


def add_night(war, **details):
    add_nights(war.books_for(war.gm), {"date": day(1), "time": "19:00", **details})
    return war.campaign.nights.latest("pk")


def words(answer, selector):
    assert answer.status_code == 200
    return [
        " ".join(each.text.split()) for each in BeautifulSoup(answer.text, "html.parser").select(selector)
    ]


def tap(client, address, coming):
    form = BeautifulSoup(client.get(address).text, "html.parser").select_one("form.answer")
    return OpenForm(client, address, form).send(coming=coming)


def test_members_answer_with_one_tap_and_a_faction_of_noes_is_one_tap_from_absent(war):
    gm = war.client()
    ann, abe, dan = (
        war.client(war.member(name, factions=[key]))
        for name, key in (("ann@example.org", "lions"), ("abe", "lions"), ("dan", "dragons"))
    )
    assert "No game night is set." in gm.get(DESK).text
    night, revision = add_night(war), war.campaign.revision
    assert tap(ann, f"{SITE}timetable/coming-up/", "false").url == SITE
    assert tap(dan, "/inbox/", "true").url == "/inbox/"
    assert words(dan.get(f"{SITE}inbox/"), "[aria-pressed=true]")[0].startswith("Yes")
    assert words(gm.get(DESK), ".roll-line small") == ["ann: no abe: no answer", "dan: yes"]
    assert not words(gm.get(DESK), ".todo")
    [link] = BeautifulSoup(abe.get("/inbox/").text, "html.parser").select(".inbox li:has(form) a")
    for coming in ("true", "false", "false"):
        tap(abe, link["href"], coming)
    assert "Not coming: ann, abe." in words(dan.get(f"{SITE}timetable/"), "main")[0]
    assert (night.answers.count(), war.campaign.revision) == (3, revision)

    assert "Nobody is coming for Lions" in words(gm.get(DESK), ".todo")[0]
    OpenForm.having(gm, DESK, "absent").send()
    assert (war.faction("lions").absent, war.state["offensives"]) == (True, ["dragons"])
    assert not words(gm.get(DESK), ".todo")
    send(gm, DESK, "attendance", {"here": "lions"})
    assert not war.faction("lions").absent


def test_an_answer_is_for_one_member_and_one_day(war):
    ann = war.member("ann", factions=["lions"])
    night, client, fan = add_night(war), war.client(ann), Client()
    page, route = f"{SITE}timetable/nights/{night.pk}/answer/", f"{API}timetable/nights/{night.pk}/answer/"
    [shown] = client.put(route, {"coming": False}, JSON).json()["nights"]
    assert (shown["coming"], shown["answers"]) == (False, [{"name": "ann", "coming": False}])
    assert war.client().get(f"{API}timetable/").json()["nights"][0]["coming"] is None
    assert client.put(route, {"coming": "perhaps"}, JSON).status_code == client.post(page).status_code == 400
    assert client.post(page, {"coming": "false", "back": "//example.org/"}).url == page
    fan.get(spectator_link.renew(war.campaign).get_absolute_url())
    assert "login" in fan.get(page).url

    copy = imported(zipped(war))
    assert list(copy.campaign.nights.get().answers.values_list("name", "coming", "member")) == [
        ("ann", False, None)
    ]
    copy.member("ann")
    client.put(
        f"/api/v1/campaigns/{copy.slug}/timetable/nights/{copy.campaign.nights.get().pk}/answer/",
        {"coming": True},
        JSON,
    )
    assert copy.campaign.nights.get().answers.get().coming

    change_night(war.books_for(war.gm), night.pk, {"date": day(1), "time": "20:00"})
    assert night.answers.count() == 1
    change_night(war.books_for(war.gm), night.pk, {"date": day(2), "time": "20:00"})
    assert night.answers.count() == 0
    client.put(route, {"coming": True}, JSON)
    GameNight.objects.filter(pk=night.pk).update(starts_at=timezone.now() - timedelta(days=1))
    assert client.put(route, {"coming": False}, JSON).json()["code"] == "too-late"
    assert 'name="coming"' not in client.get(page).text + client.get(f"{SITE}inbox/").text
    unseat(war.campaign, ann)
    assert not NightAnswer.objects.filter(night=night)


def test_a_gm_moves_two_tables_on_from_tonight(war):
    gm = war.client()

    def waits():
        work.catch_up(war.campaign.pk)
        return words(gm.get(DESK), ".table-wait > p")

    send(gm, DESK, "move-offensive", {"to": "ninjas"}, faction="lions")
    gm.post(DESK, {"command": "move-offensive", "to": "lions"})
    assert waits() == ["Waiting for Lions to pick a target.", "Waiting for Ninjas to pick a target."]
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    send(gm, DESK, "call-off")
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=["leona"])
    assert waits()[:2] == ["Waiting for Dragons to pick a force.", "Waiting for Ninjas to pick a side."]
    send(gm, DESK, "close-muster", force="true")
    assert waits()[0] == "Waiting for Lions and Dragons to fight it out."
    printed = words(gm.get(f"{SITE}print/tonight/"), ".sheet-head h2")
    assert (printed[:2], printed.count("Battle sheet")) == (["Game night", "Assault on Ash Hold"], 2)

    war.do("report-result", faction="lions", conceded=["dragons"])
    assert waits()[0] == "Waiting for Dragons to confirm the result."
    send(gm, DESK, "confirm-result")
    assert waits()[0] == "Waiting for Lions to choose its fate."
    send(gm, DESK, "claim-battlefield")
    assert words(gm.get(DESK), ".table-number, .clash small") == ["Table 2", "Table 1 is done"]
    send(gm, DESK, "pass-offensive")
    assert waits() == []
    send(gm, DESK, "close-development")
    assert war.campaign.round == 2


@pytest.mark.slow
def test_it_all_opens_in_every_phase_with_few_queries(club):
    add_night(club, name=HOSTILE, place=HOSTILE)
    club.do("set-goal", last_round=9)
    for moment in moments(club):
        for path in ("desk/", "tv/", "print/tonight/", "record/"):
            with CaptureQueriesContext(connection) as seen:
                answer = club.roles["gm"].get(SITE + path)
            assert answer.status_code == 200 and HOSTILE not in answer.text, (moment, path)
            assert len(seen) <= 12 or path == "print/tonight/", (moment, path, len(seen))


def test_the_api_tells_any_member_the_night(war):
    fan = war.client(war.member("fan", "spectator"))
    assert fan.get(f"{API}tonight/").json()["night"] is None
    tap(
        war.client(war.member("kai", factions=["ninjas"])),
        f"{SITE}timetable/nights/{add_night(war).pk}/answer/",
        "false",
    )
    war.do("move-offensive", to="ninjas")
    war.assault("lions", "ash-hold", ["leona"])
    shown = fan.get(f"{API}tonight/").json()
    assert shown["night"]["answers"] == [{"name": "kai", "coming": False}]
    assert [each["key"] for each in shown["factions"] if each["said_no"]] == ["ninjas"]
    assert [(each["number"], each["battle"], each["waits"][0]["factions"]) for each in shown["tables"]] == [
        (1, "battle-1", ["lions", "dragons"]),
        (2, None, ["ninjas"]),
    ]
