"""The pages of a forum battle, with no script."""

import json

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from battles.models import Panel, Story
from campaign.members.guests import seat_guest
from campaign.models import Notice, Orders, Turn
from ledger.access import spectator_link
from tests.support.forum import PAGES, picture
from tests.support.tapping import tap, tap_on
from tests.support.walking import as_sent, statements

NOW, HOST, LIONS = "/c/border-war/", f"{PAGES}host/", f"{PAGES}orders/lions/"
OUTBOX = {"headers": {"X-Outbox": "send"}}


def form_in(page, selector):
    return as_sent(BeautifulSoup(page.text, "html.parser").select_one(selector))


def words(page):
    return " ".join(BeautifulSoup(page.text, "html.parser").select_one("main").get_text(" ").split())


@pytest.mark.slow
def test_a_gm_names_the_host_and_each_role_is_led_to_its_own_page(forum):
    war, (gm, ann, hal) = forum.muster().war, map(forum.client, ("gm", "ann", "hal"))
    assert f"{PAGES}hosting/" in gm.get(PAGES).text and "hosting/" not in ann.get(PAGES).text
    form = form_in(gm.get(f"{PAGES}hosting/"), "main form")
    refused = gm.post(f"{PAGES}hosting/", form | {"host": "ann", "hours": "48"})
    assert refused.status_code == 400 and form_in(refused, "main form")["hours"] == ["48"]
    assert gm.post(f"{PAGES}hosting/", form | {"host": "hal", "hours": "48"}).url == PAGES
    assert "Turn 1 opens once" in hal.get(HOST).text
    war.do("close-muster", force=True)
    assert "Set the table for the Assault" in words(hal.get(NOW)) and "skirmish" not in ann.get(PAGES).text
    hal.post(PAGES, form_in(hal.get(PAGES), "form:has([value=begin-combat])"))

    assert "Give orders for turn 1 of the Assault on Ash Hold By " in words(ann.get(NOW))
    assert "Waiting for Lions to give orders for turn 1 of the Assault on Ash Hold, by " in words(gm.get(NOW))
    assert Notice.objects.get(user=forum.users["ann"], text__contains="give orders", read=False).link == LIONS
    forum.order("lions", 1)
    assert not Notice.objects.filter(
        user=forum.users["ann"], text__contains="give orders", read=False
    ).exists()
    assert "Play turn 1" in words(hal.get(NOW)) and "play turn 1" in words(hal.get("/"))
    assert "Waiting for hal to play turn 1" in words(ann.get(NOW))

    onlooker = Client()
    onlooker.get(spectator_link.renew(war.campaign).get_absolute_url())
    assert "Turn 1: Lions" in words(onlooker.get(PAGES))
    clients = {name: forum.client(name) for name in forum.users} | {"link": onlooker}
    for page, allowed in {
        "hosting/": {"gm"},
        "host/": {"hal"},
        "orders/lions/": {"ann"},
        "orders/lions/next/": {"ann"},
        "turns/1/": set(forum.users),
    }.items():
        assert {
            name for name, each in clients.items() if each.get(PAGES + page).status_code == 200
        } == allowed

    form = form_in(hal.get(f"{PAGES}result/"), "form[data-draft]")
    preview = BeautifulSoup(hal.post(f"{PAGES}result/", form).text, "html.parser")
    hal.post(f"{PAGES}result/", form | {"send": preview.select_one("button[name=send]")["value"]})
    assert war.battle().confirmed


@pytest.mark.slow
def test_orders_from_a_page_survive_whatever_happens_while_they_are_written(forum):
    war, ann = forum.begin(ninjas=True).war, forum.client("ann")
    photo = forum.upload("hal")
    drawing = json.dumps(
        {"photo": photo, "marks": [{"kind": "circle", "points": [0, 0, 500, 250]}]}, separators=(",", ":")
    )
    first = form_in(ann.get(LIONS), "#write") | {"text": "<b>Go</b> ", "drawing": drawing}
    mate = war.client(war.member("amy", factions=["lions"]))
    rival = form_in(mate.get(LIONS), "#write") | {"text": "Stay."}
    for _ in range(2):  # the first answer was lost
        assert ann.post(LIONS, first, **OUTBOX).json()["given"]
    assert mate.post(LIONS, rival).status_code == 409 and Orders.objects.get().text == "<b>Go</b> "
    shown = forum.client("hal").get(HOST).text
    assert "&lt;b&gt;Go" in shown and '<ellipse cx="25%" cy="12.5%" rx="25%" ry="12.5%"/>' in shown
    for damaged in ("[", "[]", '{"photo": "x"}', '{"colour": 1}'):
        refused = ann.post(LIONS, form_in(ann.get(LIONS), "#write") | {"text": "Kept.", "drawing": damaged})
        assert refused.status_code == 400 and form_in(refused, "#write")["text"] == ["Kept."]

    late = form_in(ann.get(LIONS), "#write") | {"text": "Too late."}
    ahead = form_in(ann.get(f"{LIONS}next/"), "#write") | {"text": "For turn 4."}
    forum.publish(1, "axe-1", "axe-2", "axe-3")
    assert ann.post(LIONS, first, **OUTBOX).json()["given"]
    refused = ann.post(LIONS, late)
    assert "published before these orders came" in refused.text and form_in(refused, "#write")["text"] == [
        "Too late."
    ]
    assert ann.post(f"{LIONS}next/", ahead).status_code == 302
    forum.publish(2)
    assert forum.texts("hal", 3) == {"lions": "For turn 4."}

    secret = form_in(ann.get(LIONS), "#write") | {"text": "Meant to be sealed."}
    forum.host(sealed=False)
    assert ann.post(LIONS, secret).status_code == 409 and forum.readers(3, "lions") == {"ann", "hal"}
    assert "no active unit left" in forum.client("bob").get(f"{PAGES}orders/dragons/").text


def test_the_host_drafts_a_turn_that_nobody_sees_and_publishes_it_once(forum):
    war, hal = forum.begin().war, forum.client("hal")
    revision, waiting = war.campaign.revision, tap_on(hal.get(HOST), "#figure-axe-3")
    knock = tap_on(hal.get(HOST), "#figure-axe-1")
    for _ in range(2):
        assert hal.post(HOST, knock, **OUTBOX).json()["given"]
    for unit in ("axe-2", "axe-2", "spear-1"):
        assert tap(hal, HOST, unit).status_code == 302
    assert "Published with this turn" in hal.get(HOST).text
    assert (forum.fates(), war.campaign.revision) == ({}, revision)
    hal.post(HOST, tap_on(hal.get(HOST), "[name=benny]"))
    assert war.battle().bennies == {}

    form = form_in(hal.get(HOST), "#panels")
    hal.post(HOST, form | {f"text.{form['order'][0]}": "They met.", "photos": picture()})
    form = form_in(hal.get(HOST), "#panels") | {"publish": "1"}
    forum.order("lions", 1)
    refused = hal.post(HOST, form)
    assert refused.status_code == 409 and "Charge!" in refused.text and not Story.objects.exists()
    form = form_in(refused, "#panels") | {"publish": "1"}
    assert [hal.post(HOST, form).url for _ in range(2)] == [f"{PAGES}turns/1/"] * 2
    assert forum.fates() == {"axe-1": "destroyed", "spear-1": "destroyed"} and Panel.objects.count() == 2
    assert "They met." in forum.client("bob").get(f"{PAGES}orders/dragons/").text
    assert hal.post(HOST, waiting).status_code == 409

    tap(hal, HOST, "axe-2")
    war.do("reopen-muster")
    old = f"{PAGES}turns/set-aside/{Turn.objects.get(number=1).pk}/"
    assert old in hal.get(HOST).text and "Charge!" in hal.get(old).text
    assert forum.client("gm").get(old).status_code == 403
    assert "They met." in hal.post(old, follow=True).text
    war.do("undo")
    assert "Published with this turn" not in hal.get(HOST).text


def test_a_guest_can_host_and_give_orders(forum):
    war = forum.muster().war
    for name, factions in (("Tom", []), ("Tim", ["lions"])):
        member, code = seat_guest(war.campaign, name, factions)
        forum.users[name], forum.clients[name] = member.user, Client()
        forum.clients[name].post("/code/", {"code": code})
    war.do("close-muster", force=True)
    war.do("begin-combat")
    assert forum.host(forum.users["Tom"].username) == 200
    form = form_in(forum.client("Tim").get(LIONS), "#write")
    assert forum.client("Tim").post(LIONS, form | {"text": "Run."}).status_code == 302
    assert "Run." in forum.client("Tom").get(HOST).text


@pytest.mark.slow
def test_no_page_costs_more_as_the_turns_go_by(forum):
    forum.begin(hours=24, together=True)
    pages = [
        ("ann", NOW),
        ("ann", PAGES),
        ("gm", PAGES),
        ("ann", LIONS),
        ("hal", HOST),
        ("bob", f"{PAGES}turns/1/"),
    ]

    def play(number):
        forum.order("lions", number)
        forum.publish(number, panels=[{"text": "Boom.", "photo": forum.upload("hal", f"#{number}0{number}")}])

    def cost():
        for name, page in pages:
            client = forum.client(name)
            with statements() as sql:
                assert client.get(page).status_code == 200
            yield len(sql)

    play(1)
    few = list(cost())
    for number in range(2, 6):
        play(number)
    assert list(cost()) == few and max(few) <= 12, few
