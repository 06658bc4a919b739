import json
from fractions import Fraction
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft4Validator
from playwright.sync_api import expect

from playbook.refusal import Refusal
from playbook.skirmish.asks import Ask, read_answers
from tablegames.ask_schemas import schema_of
from tablegames.games import games
from tablegames.odds import api as routes
from tablegames.odds.views import example
from tablegames.templatetags.odds import percent
from tests.support.walking import as_sent

QUESTIONS = [(game.key, key) for game in games().values() for key in game.questions]
RIFLE = {"weapon": "rifle", "distance": 14}


@pytest.fixture
def player(django_user_model):
    return django_user_model.objects.create_user("player")


@pytest.fixture
def client(client, player):
    client.force_login(player)
    return client


def ask(client, route, body):
    return client.post(f"/api/v1/odds/{route}/", json.dumps(body), content_type="application/json")


def read(client, address, status=200):
    answer = client.get(address)
    assert answer.status_code == status
    return BeautifulSoup(answer.content, "html.parser")


def shown(page):
    return {row["data-outcome"]: row.b.text for row in page.select("#answer [data-outcome]")}


def table(page):
    return [[cell.text for cell in row.select("th, td")] for row in page.select("#sweep tr")]


def test_t3_a_route_names_every_outcome(client):
    answer = ask(client, "modern/shot", RIFLE | {"vest": True})
    assert answer.json() == {"outcomes": {"miss": 0.5, "hit": 0.1, "kill": 0.4}}
    assert ask(client, "bow/opposed", {"attack": 0, "resist": 0}).json() == {"outcomes": {"0": 1}}
    assert ask(client, "modern/melee", {}).json()["outcomes"]["attacker"] == 0.55


@pytest.mark.parametrize(
    ("route", "body", "status", "code", "field"),
    [
        ("modern/shot", RIFLE | {"distance": 31}, 409, "out-of-range", ...),
        ("modern/shot", RIFLE | {"vehicle_armor": "none"}, 409, "cannot-harm", ...),
        (
            "starwars/shot",
            {"weapon": "laser", "target": "infantry", "cover": 5},
            409,
            "no-line-of-sight",
            ...,
        ),
        ("modern/shot", {"weapon": "rifle"}, 400, "invalid", "distance"),
        ("modern/shot", RIFLE | {"distance": -1}, 400, "invalid", "distance"),
        ("modern/shot", RIFLE | {"distance": 10**400}, 400, "invalid", "distance"),
        ("modern/shot", RIFLE | {"distance": float("nan")}, 400, "invalid", None),
        ("modern/shot", RIFLE | {"weapon": ["rifle"]}, 400, "invalid", "weapon"),
        ("modern/shot", RIFLE | {"helmet": True}, 400, "invalid", "helmet"),
        ("modern/shot", RIFLE | {"rules": {"luck": 1}}, 400, "invalid", "rules.luck"),
        ("modern/shot", [], 400, "invalid", None),
        ("bow/opposed", {"attack": 41, "resist": 0}, 400, "invalid", "attack"),
        ("bow/opposed", {"attack": 1, "resist": 1.5}, 400, "invalid", "resist"),
        ("chess/shot", {}, 404, "not-found", None),
    ],
)
def test_a_refusal_names_its_cause(client, route, body, status, code, field):
    answer = ask(client, route, body)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert field in (..., answer.json().get("field"))


def test_house_rules_change_the_odds(fourth_game):
    throw = fourth_game.questions["throw"]
    assert routes.odds_of(fourth_game, throw, {"distance": 12})["hit"] == 2 / 6
    assert routes.odds_of(fourth_game, throw, {"distance": 12, "rules": {"near": 12}})["hit"] == 4 / 6


def test_each_question_has_an_exact_operation():
    paths = SchemaGenerator(patterns=routes.urlpatterns).get_schema(public=True)["paths"]
    assert paths.keys() == {f"/odds/{game}/{key}/" for game, key in QUESTIONS}
    operation = paths["/odds/bow/opposed/"]["post"]
    body = operation["requestBody"]["content"]["application/json"]["schema"]
    assert (body["required"], body["properties"]["attack"]["maximum"]) == (["attack", "resist"], 40)
    assert {"200", "400", "401", "409"} <= operation["responses"].keys()


@pytest.mark.parametrize("kind", ["flag", "whole", "number", "text", "choice", "choices", "wholes", "rows"])
def test_a_schema_accepts_just_what_its_ask_does(kind):
    columns = (Ask("n", "N", "whole"),)
    asks = [Ask("it", "It", kind, required=True, options={"a": "A"}, most=3, columns=columns)]
    schema = Draft4Validator(schema_of(asks))
    plain = [True, -1, 0, 2.5, 3, 4, "", "a", "b", "long", {"n": 1}, {"m": 1}]
    for body in [{}, *({"it": value} for each in plain for value in (each, [each], [each] * 4, []))]:
        try:
            accepted = bool(read_answers(asks, body))
        except Refusal:
            accepted = False
        assert schema.is_valid(body) == accepted, body


def test_a_percentage_is_never_rounded_to_impossible_or_certain():
    odds = [0, Fraction(1, 10**6), Fraction(1, 16), Fraction(2, 3), 1 - Fraction(1, 10**6), 1]
    assert [percent(each) for each in odds] == ["0%", "<0.1%", "6.3%", "66.7%", ">99.9%", "100%"]


@pytest.mark.parametrize(("game", "key"), QUESTIONS)
def test_every_question_opens_on_a_chart_and_agrees_with_its_route(client, game, key):
    page = read(client, f"/games/{game}/odds/?question={key}")
    outcomes = ask(client, f"{game}/{key}", example(games()[game].questions[key])).json()["outcomes"]
    assert sum(outcomes.values()) == pytest.approx(1)
    assert shown(page) == {name: percent(Fraction(str(odds))) for name, odds in outcomes.items()}
    assert page.select("#sweep svg.chart") or not games()[game].questions[key].asks


def test_a_fourth_game_has_a_page_with_its_table(client, fourth_game):
    page = read(client, "/games/snowballs/odds/?distance=7,5&rules.near=5")
    assert shown(page) == {"miss": "66.7%", "hit": "33.3%"}
    assert table(page)[:4] == [
        ["Distance", "Miss", "Hit"],
        ["0", "33.3%", "66.7%"],
        ["5", "33.3%", "66.7%"],
        ["10", "66.7%", "33.3%"],
    ]


def test_many_margins_are_charted_as_this_or_better(client):
    page = read(client, "/games/bow/odds/?question=opposed&attack=8&resist=0")
    head, *rows = table(page)
    assert head[1].endswith("or better")
    assert rows[0][1:3] == ["91.2%", "66.2%"]  # unresisted: 1 - 0.738 ** 8, and less the chance of just one


def test_the_page_explains_a_bad_figure_and_keeps_it(client):
    page = read(client, "/games/modern/odds/?weapon=rifle&distance=<b>far", 400)
    assert "must be a number" in page.select_one("#answer").text
    assert page.select_one("[name=distance]")["value"] == "<b>far"
    read(client, "/games/modern/odds/?weapon=%00&distance=1e999", 400)
    read(client, "/games/modern/odds/?question=chess", 404)
    read(client, "/games/chess/odds/", 404)


def test_a_shot_out_of_range_still_shows_where_it_could_be_made(client):
    page = read(client, "/games/modern/odds/?weapon=railgun&distance=5")
    assert page.select_one("#answer a.rule")["href"] == "/games/modern/rules/#N3"
    _, too_near, nearest, *_ = table(page)
    assert (too_near[0].split()[0], nearest) == ("5–15", ["20", "40%", "0%", "60%"])


def test_the_odds_follow_the_typing(open_page, player):
    page = open_page(player, "/games/modern/odds/?weapon=rifle&distance=5")
    distance = page.locator("[name=distance]")
    distance.fill("31")
    expect(page.locator("#answer .notice")).to_be_visible()
    distance.fill("25")
    expect(page.locator("#answer [data-outcome=kill] b")).to_have_text("30%")
    expect(distance).to_be_focused()
    expect(page.locator("#answer")).to_be_in_viewport()
    expect(page.locator("#sweep [aria-current]")).to_contain_text("30%")
    page.reload()
    expect(distance).to_have_value("25")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize("game", games())
def test_the_form_sent_as_drawn_changes_nothing(client, game):
    page = read(client, f"/games/{game}/odds/")
    query = urlencode(as_sent(page.select_one(".odds-page form")), doseq=True)
    assert len(query) < 4000  # what every proxy lets through
    answer = client.get(f"/games/{game}/odds/?{query}")
    assert answer.context["own_rules"] is False
    assert shown(BeautifulSoup(answer.content, "html.parser")) == shown(page)
