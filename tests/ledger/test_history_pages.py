import random
from datetime import UTC, datetime
from itertools import product

from django.contrib.auth.models import User
from django.db import connection
from django.template.defaultfilters import date
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ledger.history import LogLine, lines
from ledger.models import Entry
from tests.support.drawn_forms import form_in, send

HISTORY = "/c/border-war/history/"
UNDO = f"{HISTORY}undo/"


def revisions(answer):
    return [line.entry.revision for line in answer.context["lines"]]


def test_the_log_is_paged_by_revision_and_reads_no_images(war):
    client = war.client(war.member("watcher", "spectator"))
    with CaptureQueriesContext(connection) as few:
        client.get(HISTORY)
    few = len(few)
    for _ in range(100):
        war.do("edit", faction="lions", name="<img src=x>")
    seen, url = [], HISTORY
    while url:
        with CaptureQueriesContext(connection) as asked:
            answer = client.get(url)
        assert len(asked) == few + (url != HISTORY)  # a later page looks for the one before it
        assert not [
            query for query in asked for word in ("OFFSET", "COUNT(", '"changes"') if word in query["sql"]
        ]
        assert "<img src=x>" not in answer.text
        assert "Rewind to" not in answer.text
        seen += revisions(answer)
        url = answer.context["older"] and HISTORY + answer.context["older"]
    assert seen == list(range(110, 0, -1))
    assert revisions(client.get(HISTORY + answer.context["newer"])) == list(range(60, 10, -1))
    assert answer.text.index("<h2>Round 1") < answer.text.index("<h2>Set-up")
    assert client.get(HISTORY, {"from": "x"}).status_code == 404


def test_an_empty_log(new_war):
    assert "Nothing has happened yet" in new_war.client().get(HISTORY).text
    assert "nothing left to undo" in new_war.client().get(UNDO).text


def test_an_entry_is_marked_undone_just_when_its_work_is_gone(new_war):
    chance, added = random.Random(7), {}
    for step in range(60):
        revision, standing = (
            new_war.campaign.revision,
            {each["key"] for each in new_war.state["battlefields"]},
        )
        log = lines(new_war.campaign, revision, oldest := chance.randint(1, revision or 1))
        marked = {line.entry.revision for line in log if line.undone and line.entry.restores is None}
        assert marked == {at for at, key in added.items() if at >= oldest and key not in standing}
        if standing and (roll := chance.random()) < 0.45:
            new_war.do("undo", **({"to": chance.randrange(revision)} if roll < 0.2 else {}))
        else:
            added[revision + 1] = new_war.do("add-battlefield", name=f"Hill {step}").created[0]


def test_an_undo_is_marked_undone_only_once_it_is_reversed(war):
    def marked():
        return [line.entry.revision for line in lines(war.campaign, 99, 1) if line.undone]

    war.do("undo")
    war.do("undo")
    assert marked() == [10, 9]
    war.do("undo", to=10)
    assert marked() == [12, 11]


def test_a_player_sees_the_command_and_its_work_and_undoes_both(war):
    ann, before = war.member("ann", factions=["lions"]), war.dump()
    war.do("pass-offensive", by=ann, faction="lions")
    client = war.client(ann)
    assert "Worked out for you" in client.get(HISTORY).text
    assert revisions(client.get(UNDO)) == [11, 12]
    assert send(client, UNDO, "undo").url == HISTORY
    assert war.dump() == before
    assert client.get(HISTORY).text.count('class="undone"') == 2


def test_those_who_may_not_undo_are_told_why(war):
    war.do("pass-offensive", by=war.member("ann", factions=["lions"]), faction="lions")
    form, revision = form_in(war.client().get(UNDO), "undo"), war.campaign.revision
    for user, why in (
        (war.member("bob"), "only undo your own"),
        (war.member("eve", "spectator"), "Spectators"),
    ):
        client = war.client(user)
        assert UNDO not in client.get(HISTORY).text
        assert why in client.get(UNDO).text
        assert not form_in(client.get(UNDO), "undo")
        assert client.post(UNDO, form).status_code == 403
        assert client.get(f"{HISTORY}rewind/3/").status_code == 403
    outsider = war.client(User.objects.create(username="outsider"))
    assert {outsider.get(url).status_code for url in (HISTORY, UNDO, f"{HISTORY}rewind/3/")} == {404}
    assert war.campaign.revision == revision


def test_undo_takes_back_only_what_was_shown_and_only_once(war):
    client = war.client()
    old = form_in(client.get(UNDO), "undo")
    war.do("add-battlefield", name="Ford")
    refused = client.post(UNDO, old)
    assert (refused.context["refusal"].code, revisions(refused)) == ("stale", [11])
    for _ in range(2):
        assert client.post(UNDO, form_in(refused, "undo")).status_code == 302
    assert war.campaign.revision == 12


def test_a_gm_rewinds_after_asking_and_can_rewind_that(war):
    client, now = war.client(), war.dump()
    assert f"{HISTORY}rewind/3/" in client.get(HISTORY).text
    assert "Dragons joined the campaign" in client.get(f"{HISTORY}rewind/3/").text
    assert war.dump() == now
    send(client, f"{HISTORY}rewind/3/", "rewind")
    assert [each["key"] for each in war.state["factions"]] == ["lions"]
    send(client, f"{HISTORY}rewind/10/", "rewind")
    assert war.dump() == now
    assert not form_in(client.get(f"{HISTORY}rewind/12/"), "rewind")
    assert client.get(f"{HISTORY}rewind/13/").status_code == 404


def test_a_log_line_tells_the_time_as_the_date_filter_does():
    for zone, month in product(("Europe/London", "America/Sao_Paulo", "UTC"), range(1, 13)):
        at = datetime(2026, month, 5, 23, 7, tzinfo=UTC)
        with timezone.override(zone):
            assert LogLine(Entry(at=at), undone=False).when == date(timezone.localtime(at), "j M Y, H:i T")
