"""The tracker's page with no JavaScript, and the routes for play."""

from random import Random

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from playbook.refusal import Refusal
from playbook.skirmish.game import Line
from playbook.skirmish.play import Order
from tablegames.games import games
from tablegames.models import Skirmish
from tablegames.skirmishes import gateway
from tests.support.skirmishing import lineup, random_order
from tests.tablegames.skirmishes.test_gateway import THROW, begun

SHOT = {"side": "red", "piece": "red-1", "action": "throw"}
FORM = SHOT | {"revision": 1, "do": "play", "answers.target": "blue-1", "answers.distance": "4"}
MOVE = SHOT | {"answers": {"target": "blue-1", "distance": 4}}


class Phone:
    def __init__(self, skirmish, user):
        self.client, self.path = Client(), f"/skirmishes/{skirmish.pk}/"
        self.client.force_login(user)

    def page(self, form=None, query="", status=200):
        answer = self.client.post(self.path, form) if form else self.client.get(self.path + query)
        assert answer.status_code == status, (form, query)
        return BeautifulSoup(answer.content, "html.parser")

    def api(self, route, body=None, status=200, **headers):
        address = f"/api/v1{self.path}{route}"
        if body is None:
            answer = self.client.get(address)
        else:
            answer = self.client.post(address, body, "application/json", headers=headers)
        assert answer.status_code == status, answer.content
        return answer.json()


@pytest.fixture
def skirmish(db, fourth_game):
    return begun(fourth_game)


@pytest.fixture
def phone(skirmish):
    return Phone(skirmish, skirmish.host)


def test_t3_the_odds_show_before_anything_is_done(skirmish, phone):
    assert "Still needed: Distance" in phone.page(query="?side=red&piece=red-1").text
    assert "66.7%" in phone.page(FORM | {"do": "odds"}).select_one("[data-outcome=hit]").text
    assert skirmish.log.count() == 1


def test_a_form_sent_twice_acts_once_and_another_phones_is_stale_but_kept(skirmish, phone):
    for _ in range(2):
        phone.page(FORM | {"dice.die": "6"}, status=302)
    page = phone.page(FORM | {"piece": "red-2", "answers.distance": "7½", "dice.die": "2"}, status=409)
    assert "just moved" in page.select_one(".refusal").text
    kept = {box["name"]: box["value"] for box in page.select("#move input")}
    assert (kept["revision"], kept["answers.distance"], kept["dice.die"]) == ("2", "7.5", "2")
    assert skirmish.log.filter(action="throw").count() == 1


def test_t4_a_refusal_offers_to_overrule_and_the_log_says_so(skirmish, phone):
    gateway.act(skirmish.pk, skirmish.host, THROW)
    again = FORM | {"revision": 2, "dice.die": "1"}
    assert phone.page(again, status=409).select_one(".objection #overrule")
    phone.page(again | {"do": "overrule"}, status=302)
    assert "Overruled Child 1 has thrown this turn." in phone.page(query="log/").text


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("answers.distance", "", "Distance: This is needed"),
        ("answers.distance", "nan", "Distance: This must be a number"),
        ("answers.target", "red-2", "Target: This must be blue-1"),
        ("dice.die", "7", "from 1 to 6"),
        ("dice.die", "2.5", "from 1 to 6"),
        ("dice.die", "six", "The d6: type a whole number"),
        ("dice.gone", "3", "no throw called"),
        ("revision", "9" * 30, "incomplete"),
        ("side", "mauve", "no side “mauve”"),
        ("action", "<b>", "no action “<b>”"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(skirmish, phone, name, text, cause):
    assert cause in phone.page(FORM | {name: text}, status=400).select_one(".refusal").text
    assert skirmish.log.count() == 1


def test_only_its_players_see_it_and_each_acts_for_their_own_side(skirmish):
    red, blue, outsider = (User.objects.create(username=name) for name in ("red", "blue", "outsider"))
    for user in (red, blue):
        skirmish.players.create(user=user, side=user.username)
    stranger, rival, watcher = (Phone(skirmish, user) for user in (outsider, blue, skirmish.host))
    for query in ("", "log/", "pulse/"):
        stranger.page(query=query, status=404)
    for route, body in {"table/": None, "log/": None, "odds/": MOVE, "moves/": MOVE, "undo/": {}}.items():
        stranger.api(route, body, 404)
    for other in (rival, watcher):
        assert not other.page().select("[data-piece^=red]")
        other.page(FORM, status=403)
        other.api("moves/", MOVE, 403)
    assert not watcher.page().select("main form")
    assert skirmish.log.count() == 1


def test_a_hundred_a_side_are_grouped_and_cost_no_more_queries(skirmish, phone, fourth_game):
    big = Skirmish.objects.create(game="snowballs", name="Big", host=skirmish.host)
    gateway.begin(big, big.host, *lineup(fourth_game, [[Line("<i>Child", "child", {}, 100)]] * 2))
    counts = []
    for each in (phone, Phone(big, big.host)):
        with CaptureQueriesContext(connection) as queries:
            page = each.page(query="?side=red&piece=red-1")
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 12
    assert [each.text for each in page.select(".force h3")] == ["<i>Child 100 of 100"] * 2
    assert page.select_one("#move .find") and not page.select("main i")


@pytest.mark.parametrize("key", games())
@pytest.mark.slow
def test_every_form_of_a_game_is_drawn_in_mid_play(db, key):
    game, random = games()[key], Random(2)
    skirmish = begun(game)
    phone, seen = Phone(skirmish, skirmish.host), set()
    for _ in range(80):
        if (table := skirmish.table()).over:
            break
        order = random_order(game, table, random)
        if order.action not in seen:
            seen.add(order.action)
            page = phone.page(query=f"?side={order.side}&piece={order.piece or ''}&action={order.action}")
            assert page.select_one("#move [name=action]")["value"] == order.action
            assert not table.owed or phone.page().select_one("#move [name=action]")["value"] == order.action
        try:
            gateway.act(skirmish.pk, skirmish.host, order, random=random)
        except Refusal:
            continue
        skirmish.refresh_from_db()
    assert len(seen) > 2
    assert len(phone.api("table/")["pieces"]) == len(table.pieces)


def test_a_program_plays_through_the_api(phone):
    (offer,) = phone.api("offers/?side=red&piece=red-1")["offers"]
    assert (offer["action"], offer["answers"]["required"]) == ("throw", ["target", "distance"])
    odds = phone.api("odds/", MOVE)
    assert odds["throws"] == [{"name": "die", "label": "The d6", "least": 1, "most": 6}]
    assert odds["checks"][0]["outcomes"] == {"miss": 1 / 3, "hit": 2 / 3}

    hit = MOVE | {"dice": {"die": 3}, "expected_revision": 1}
    lines = [phone.api("moves/", hit, **{"Idempotency-Key": "once"}) for _ in range(2)]
    assert lines[0] == lines[1] and lines[0]["dice"][0]["face"] == 3
    assert lines[0]["headline"] == {"words": "Hit", "about": "The throw", "best": True}
    assert phone.api("moves/", hit, 409)["code"] == "stale"
    assert phone.api("odds/", MOVE, 409)["code"] == "spent"
    assert phone.api("odds/", MOVE | {"overrule": True})["overruled"][0]["rule"] == "T4"
    phone.api("moves/", MOVE | {"dice": {"die": 6}, "overrule": True})
    assert phone.api("table/")["winner"] == "red"

    phone.api("undo/", {"expected_revision": 3})
    table = phone.api("table/")
    assert (table["over"], table["revision"], table["pieces"][2]["hp_left"]) == (False, 4, 1)
    log = [(line["action"], line["undone"], line["user"]) for line in phone.api("log/")["results"]]
    assert log[:2] == [("undo", False, "host"), ("throw", True, "host")]


@pytest.mark.parametrize(
    "wrong",
    [{"side": 1}, {"answers": []}, {"dice": {"die": "3"}}, {"dice": {}}, {"overrule": 1}, {"player": ""}],
)
def test_the_api_names_the_field_at_fault(phone, wrong):
    assert phone.api("moves/", MOVE | wrong, 400)["field"].startswith(*wrong)


def test_a_move_sent_again_after_its_undo_is_not_taken_for_made(skirmish):
    phone = Phone(skirmish, skirmish.host)
    phone.page(FORM, status=302)
    gateway.undo(skirmish.pk, skirmish.host)
    page = phone.page(FORM, status=409)
    assert "made and then undone" in page.select_one(".refusal").text
    phone.page(FORM | {"revision": page.select_one("#move [name=revision]")["value"]}, status=302)
    assert gateway.last_move(skirmish).action == "throw"


def test_the_table_shows_who_is_aboard_and_what_the_roll_did(db):
    skirmish = begun(games()["modern"])
    phone, keys = Phone(skirmish, skirmish.host), {(p.side, p.name): p.key for p in skirmish.table().pieces}

    def play(who, action, die=None, **answers):
        order = Order(action, "red", keys["red", who], answers, die and {"die": die})
        gateway.act(skirmish.pk, skirmish.host, order)
        return phone.page()

    def told(page):
        fallen = len(page.select(".outcome [data-fate]"))
        return page.select_one(".outcome p").text, bool(page.select(".last-best")), fallen

    page = play("Trooper 1", "board", target=keys["red", "Light recon"])
    carrier, driver = page.select("#force-red .piece")[-2:]
    assert carrier.use["href"].endswith("#car") and driver.use["href"].endswith("#soldier-shooter")
    assert driver.select_one(".piece-note").text == "in Light recon" and not page.select(".outcome")
    aim = {"target": keys["blue", "Trooper 1"], "distance": 5}
    assert told(play("Trooper 2", "shoot", 1, **aim)) == ("Trooper 1 Miss", False, 0)
    blast = aim | {"weapon": "grenade", "others": [keys["blue", "Trooper 2"]]}
    page = play("Grenadier 1", "shoot", 10, **blast)
    assert told(page) == ("Trooper 1 and Trooper 2 Kill", True, 2)
    assert len(page.select("#force-blue .plate [data-fate]")) == 2
    gateway.undo(skirmish.pk, skirmish.host)
    assert not phone.page().select(".outcome, [data-fate]")


def test_a_side_keeps_its_colour_when_the_dice_change_the_order(db):
    skirmish = begun(games()["starwars"])
    gateway.act(skirmish.pk, skirmish.host, Order("opening", "red", dice={"red": 1, "blue": 6}))
    page = Phone(skirmish, skirmish.host).page()
    assert [each["id"] for each in page.select(".force")] == ["force-blue", "force-red"]
    assert page.select(".turn-bar.team-blue") and page.select("#force-red.team-red")


def test_w2_the_second_side_may_roll_for_the_order_or_concede_and_undo_that(db):
    skirmish, blue = begun(games()["starwars"]), User.objects.create(username="blue")
    skirmish.players.create(user=skirmish.host, side="red")
    skirmish.players.create(user=blue, side="blue")
    phone, before = Phone(skirmish, blue), skirmish.state
    page = phone.page()
    assert [page.select_one(f"#move [name={name}]")["value"] for name in ("side", "action")] == [
        "blue",
        "opening",
    ]
    assert page.select_one("#more [data-side=blue][data-action=concede]")
    assert "comes first" not in phone.page(query="?side=blue&action=concede").text
    phone.page({"side": "blue", "action": "concede", "revision": 1, "do": "play"}, status=302)
    assert phone.api("table/")["winner"] == "red"
    phone.api("undo/", {})
    skirmish.refresh_from_db()
    assert skirmish.state == before
