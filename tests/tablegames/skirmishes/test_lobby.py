import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from glorybrick.demo.skirmishes import play_skirmishes
from playbook.refusal import Refusal
from playbook.skirmish.play import Order
from tablegames.games import games
from tablegames.models import Army, Skirmish
from tablegames.skirmishes import gateway
from tests.support import driving_tracker as tracker
from tests.support.driving_lobby import open_lobby, pick_army
from tests.support.walking import as_sent

MOB = [{"name": "Tot", "kind": "child", "count": 5}]
BOTH = {"army.red": "ready:Uphill", "army.blue": "ready:Downhill"}


class Guest:
    def __init__(self, name):
        self.user, self.client = User.objects.create(username=name), Client()
        self.client.force_login(self.user)

    def api(self, method, path, status=200, **body):
        send = getattr(self.client, method)
        answer = send(f"/api/v1/{path}", body or None, content_type="application/json")
        assert answer.status_code == status, answer.text
        return answer.json() if answer.text else None


class Evening:
    """Ann hosts Snowballs for 10 mittens a side. Bob and Cat have not joined."""

    def __init__(self):
        self.ann, self.bob, self.cat = map(Guest, ("ann", "bob", "cat"))
        opened = self.ann.api("post", "skirmishes/", 201, game="snowballs", budget=10)
        self.id, self.token = opened["id"], opened["token"]
        self.at = f"skirmishes/{self.id}/"

    def row(self):
        return Skirmish.objects.get(pk=self.id)

    def join(self, guest, side, status=200):
        return guest.api("post", f"{self.at}players/", status, side=side, token=self.token)

    def press(self, guest, button, **fields):
        fields = {"do": button, "revision": self.row().revision} | fields
        return guest.client.post(f"/{self.at}lobby/", fields)


@pytest.fixture
def eve(db, fourth_game):
    return Evening()


def test_t1_one_player_runs_every_side(eve):
    assert eve.press(eve.ann, "start").context["refusal"].code == "no-army"
    eve.press(eve.ann, "add-side", **BOTH)
    assert eve.press(eve.ann, "start", **{"army.green": "ready:Uphill"}).url == f"/{eve.at}"
    for side in ("red", "blue", "green"):
        gateway.act(eve.id, eve.ann.user, Order("end-turn", side))
    assert eve.row().table().round == 2
    assert "Round 2: Red to move." in eve.ann.client.get("/games/").text


def test_an_army_that_the_game_no_longer_allows_does_not_shut_the_lobby(eve):
    lines = [MOB[0] | {"profile": {"coats": 9}}]
    army = Army.objects.create(owner=eve.ann.user, game="snowballs", name="Mob", lines=lines)
    assert eve.ann.client.get(f"/{eve.at}lobby/").status_code == 200
    assert eve.press(eve.ann, "pick", **{"army.red": f"saved:{army.pk}"}).status_code == 400


def test_t4_a_broken_limit_is_explained_and_its_overruling_logged(eve):
    army = Army.objects.create(owner=eve.ann.user, game="snowballs", name="Mob", lines=MOB)
    refused = eve.press(eve.ann, "start", **BOTH | {"army.red": f"saved:{army.pk}"})
    assert refused.status_code == 409 and "5 over its budget of 10" in refused.text
    army.delete()
    eve.press(eve.ann, "start:overrule")
    assert [each["code"] for each in eve.row().log.get().overruled] == ["over-budget"]
    assert len(eve.row().table().standing("red")) == 5


def test_a_refused_start_says_what_was_saved(eve):
    refused = eve.press(eve.ann, "start", **{"army.red": "ready:Uphill"}).text
    assert "Saved: Uphill for Red. Nothing else was changed.</strong> Blue has no army yet." in refused
    assert "Nothing was changed." in eve.press(eve.ann, "start").text
    before = eve.row().lineup
    bad = {"army.red": "ready:Downhill", "army.blue": "ready:Sideways"}
    assert "Nothing was changed." in eve.press(eve.ann, "start", **bad).text
    assert eve.row().lineup == before


def test_building_an_army_keeps_the_picks_and_the_way_back(eve):
    client, back = eve.ann.client, f'href="/{eve.at}lobby/"'
    new = eve.press(eve.ann, "build", **{"army.blue": "ready:Downhill"}).url
    assert eve.ann.api("get", f"{eve.at}lobby/")["sides"][1]["army"] == "Downhill"
    assert back in client.get(new).text
    builder = client.post(new, {"name": "Mine"}, follow=True)
    for button in ("kind:child", "save", "copy"):
        form = BeautifulSoup(builder.content, "html.parser").select_one("#builder")
        builder = client.post(form["action"], as_sent(form) | {"do": button}, follow=True)
        assert builder.redirect_chain and back in builder.text
    assert "Back to the lobby" not in client.get(new + "x").text


def test_w1_a_team_shares_out_one_army(eve):
    eve.press(eve.ann, "pick", **BOTH)
    eve.join(eve.bob, "red")
    eve.ann.api("patch", f"{eve.at}sides/red/", 400, controllers={"red-1": "cat"})
    eve.ann.client.post(f"/{eve.at}sides/red/", {"name": "Us", "piece.red-1": "bob", "piece.red-2": ""})
    eve.bob.api("post", f"{eve.at}start/")
    table = BeautifulSoup(eve.ann.client.get(f"/{eve.at}").content, "html.parser")
    assert [each["data-piece"] for each in table.select("a.piece")] == ["red-2"]
    assert table.select_one("#cards-red [data-piece=red-1]")
    throw = Order("throw", "red", "red-1", {"target": "blue-1", "distance": 3})
    with pytest.raises(Refusal, match="is moved by bob"):
        gateway.act(eve.id, eve.ann.user, throw)
    gateway.act(eve.id, eve.bob.user, throw)


def test_anothers_army_is_fielded_by_its_link_alone(eve):
    army = Army.objects.create(
        owner=eve.bob.user, game="snowballs", name="Mob", lines=MOB, share_token="a" * 32
    )
    side = f"{eve.at}sides/blue/"
    for wrong in ({"saved": army.pk}, {"shared": "/"}, {"shared": "abd"}, {"ready_made": "Mob"}):
        eve.ann.api("patch", side, 400, **wrong)
    blue = eve.ann.api("patch", side, shared=f"/armies/shared/{army.share_token}/?x=1")["sides"][1]
    assert (blue["army"], blue["cost"], blue["problems"][0]["rule"]) == ("Mob", 15, "T2")


def test_outsiders_find_nothing_and_a_replaced_link_is_dead(eve):
    for page in ("lobby/", "terms/", "sides/red/", "lobby/pulse/", "join/wrong/"):
        assert eve.cat.client.get(f"/{eve.at}{page}").status_code == 404
    for route in ("start/", "sides/", "link/", "rematch/", "abandon/"):
        eve.cat.api("post", eve.at + route, 404)
    eve.cat.api("post", f"{eve.at}players/", 404, side="blue")
    assert eve.cat.api("get", "skirmishes/")["results"] == []
    eve.join(eve.bob, "blue")
    eve.ann.api("post", f"{eve.at}link/")
    eve.join(eve.cat, "blue", 404)
    assert [each["id"] for each in eve.bob.api("get", "skirmishes/")["results"]] == [eve.id]
    eve.ann.api("delete", f"{eve.at}players/bob/", 204)
    eve.bob.api("get", f"{eve.at}lobby/", 404)


def test_a_player_changes_only_their_own_side(eve):
    eve.join(eve.bob, "blue")
    eve.ann.api("patch", f"{eve.at}sides/blue/", 403, ready_made="Uphill")
    eve.bob.api("patch", f"{eve.at}lobby/", 403, budget=99)
    eve.bob.api("delete", f"{eve.at}players/ann/", 403)
    for route in ("sides/", "link/", "abandon/"):
        eve.bob.api("post", eve.at + route, 403)


def test_nobody_starts_a_lineup_that_they_have_not_seen(eve):
    seen = eve.row().revision
    eve.join(eve.bob, "red")
    assert eve.press(eve.ann, "start", revision=seen, **BOTH).context["refusal"].code == "stale"
    assert eve.press(eve.ann, "start").status_code == eve.press(eve.bob, "start").status_code == 302
    assert eve.row().log.count() == 1
    assert eve.ann.client.get(f"/{eve.at}terms/").url == f"/{eve.at}lobby/"
    eve.join(eve.cat, "blue")
    assert eve.join(eve.bob, "blue", 409)["code"] == "wrong-phase"
    eve.ann.api("patch", f"{eve.at}lobby/", 409, budget=99)


def test_there_are_two_to_eight_sides(eve):
    eve.ann.api("delete", f"{eve.at}sides/blue/", 409)
    eve.ann.api("patch", f"{eve.at}sides/red/", name="green")
    eve.ann.api("patch", f"{eve.at}sides/blue/", 400, name="Green")
    sides = [eve.ann.api("post", f"{eve.at}sides/", 201) for _ in range(6)][-1]["sides"]
    assert len({side["name"].lower() for side in sides}) == 8
    eve.ann.api("post", f"{eve.at}sides/", 409)
    eve.ann.api("delete", f"{eve.at}sides/blue/", 204)


def test_abandoning_can_be_undone_and_a_rematch_is_made_once(eve):
    eve.press(eve.ann, "pick", **BOTH)
    eve.join(eve.bob, "blue")
    eve.press(eve.ann, "start")
    eve.bob.api("post", f"{eve.at}rematch/", 409)
    eve.press(eve.ann, "abandon")
    again = eve.bob.api("post", f"{eve.at}rematch/")
    assert [(side["players"], side["army"]) for side in again["sides"]] == [
        (["ann"], "Uphill"),
        (["bob"], "Downhill"),
    ]
    assert eve.press(eve.ann, "rematch").url == f"/skirmishes/{again['id']}/lobby/"
    eve.bob.api("post", f"skirmishes/{again['id']}/abandon/", 204)
    gateway.undo(eve.id, eve.bob.user)
    assert [each.stage for each in Skirmish.objects.all()] == ["playing"]


def test_bad_input_is_refused_and_kept(eve):
    typed = {"name": "Cold war", "budget": "lots", "sides": "2", "rules.near": "2,5"}
    refused = eve.ann.client.post("/games/snowballs/new/", typed)
    assert refused.status_code == 400 and 'value="lots"' in refused.text and "Cold war" in refused.text
    assert eve.ann.client.post(f"/{eve.at}terms/", typed | {"budget": ""}).status_code == 302
    state = eve.ann.api("get", f"{eve.at}lobby/")
    assert (state["budget"], state["rules"]) == (None, {"near": 2.5})
    for junk in ("\0", "9" * 30, "²"):
        for button in (junk, f"sit:{junk}", f"unseat:{junk}", f"remove-side:{junk}"):
            assert eve.press(eve.ann, button, revision=junk).status_code == 400
        assert eve.press(eve.ann, "pick", **{"army.red": f"saved:{junk}"}).status_code == 400
        assert eve.ann.client.post(f"/{eve.at}sides/red/", {"name": "A", "link": junk}).status_code == 400
    eve.ann.api("post", f"skirmishes/{'9' * 30}/start/", 404)
    eve.ann.api("post", "skirmishes/", 400, game="snowballs", rules={"far": 1})


def test_queries_do_not_grow(eve):
    def queries():
        with CaptureQueriesContext(connection) as seen:
            for page in ("/games/", f"/{eve.at}lobby/"):
                assert eve.ann.client.get(page).status_code == 200
        return len(seen)

    few = queries()
    eve.press(eve.ann, "add-side", **BOTH)
    eve.join(eve.bob, "green")
    eve.ann.api("post", "skirmishes/", 201, game="snowballs")
    assert queries() == few


def test_the_demo_has_each_game_under_way(db):
    gm, *players = (User.objects.create(username=name) for name in "abcde")
    play_skirmishes(gm, players)
    assert sorted(each.game for each in Skirmish.objects.filter(stage="playing")) == sorted(games())
    for skirmish in Skirmish.objects.all():
        assert sum(bool(line.dice) for line in skirmish.log.all()) >= 4, skirmish.game


def test_a_friend_with_no_account_and_no_scripts_joins_by_the_link_and_wins(open_page, fourth_game):
    host = open_page(User.objects.create(username="ann"), "/", width=375)
    id = open_lobby(host, "snowballs")
    pick_army(host, "red", "Uphill")
    host.locator("#side-red").get_by_role("button", name="Field it").click()
    host.wait_for_selector("#side-red .badge-good")
    assert host.evaluate("document.documentElement.scrollWidth") <= 375
    guest = open_page(None, host.inner_text("#invite-link"), width=375, java_script_enabled=False)
    guest.get_by_label("Your name").fill("Tom")
    guest.keyboard.press("Enter")
    pick_army(guest, "blue", "Downhill")
    guest.get_by_role("button", name="Start the skirmish").click()
    guest.wait_for_url(f"**/skirmishes/{id}/")
    expect(guest.locator("#next")).to_contain_text("Waiting for Red")
    host.get_by_role("link", name="To the table").click()
    tracker.move(host, "red", "correct", target="red-2", hp=0)
    tracker.end_turn(host)

    guest.goto("/")
    guest.get_by_role("link", name="Snowballs skirmish").click()
    guest.get_by_role("link", name="Teen").click()
    guest.get_by_label("Distance").fill("4")
    guest.get_by_role("radio", name="Child 1").check()
    guest.get_by_role("button", name="Show the odds").click()
    guest.fill(".own-dice input", "6")
    guest.get_by_role("button", name="Use my dice").click()
    expect(guest.locator(".outcome strong")).to_have_text("Hit")
    expect(host.locator("#winner h2")).to_have_text("Victory for Blue!", timeout=15000)
