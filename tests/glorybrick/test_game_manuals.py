"""The table games' manuals, held against their code and their tests."""

import ast
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from glorybrick.manual import manual
from ledger.ui.rule_links import rule_address
from playbook.refusal import STATUSES
from tablegames.games import games
from tests.support import snowballs

ROOT = Path(__file__).parents[2]
LAST_RULES = {
    "tables": {"T": 5},
    "modern": {"N": 11},
    "starwars": {"W": 8},
    "bow": {"K": 15},
    "cards": {"L": 12, "E": 3},
}
MANUALS = ["tables", "cards", *games()]


def rules_of(name):
    return {rule.number: rule for chapter in manual(name) for rule in chapter.rules}


def address_of(name):
    return "/games/rules/" if name == "tables" else f"/games/{name}/rules/"


def read(client, address):
    answer = client.get(address)
    assert answer.status_code == 200
    return BeautifulSoup(answer.content, "html.parser")


def nodes(name):
    for path in (ROOT / "playbook" / ("skirmish" if name == "tables" else name)).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("name", LAST_RULES)
def test_anybody_can_read_every_rule_with_its_source(client, name):
    numbers = [f"{letter}{n}" for letter, last in LAST_RULES[name].items() for n in range(1, last + 1)]
    articles = read(client, address_of(name)).select("article")
    assert [each["id"] for each in articles] == numbers
    assert all(each.select(".card-head .badge") for each in articles)
    assert read(client, "/rules/").select(f'a[href="{address_of(name)}"]')


@pytest.mark.parametrize("name", MANUALS)
def test_a_rule_number_leads_to_its_own_manual(client, name):
    assert all(rule_address(number) == f"{address_of(name)}#{number}" for number in rules_of(name))
    page = read(client, address_of(name))
    anchors = [each["id"] for each in page.select("[id]")]
    assert len(anchors) == len(set(anchors))
    assert {link["href"][1:] for link in page.select('a[href^="#"]')} <= set(anchors)
    assert not page.select('main a[href*=".md"]')


def test_a_manual_links_to_the_rules_of_another(client):
    assert read(client, "/games/rules/").select('#T5 a[href="/rules/#P1"]')


@pytest.mark.parametrize("name", MANUALS)
def test_every_rule_has_a_test_named_for_it(name):
    sources = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    words = {
        word for test in re.findall(r"^def (test_\w+)", sources, re.M) for word in test.upper().split("_")
    }
    assert [number for number in rules_of(name) if number not in words] == []


@pytest.mark.parametrize("name", MANUALS)
def test_every_rule_that_a_game_cites_is_in_a_manual(name):
    constants = (str(node.value) for node in nodes(name) if isinstance(node, ast.Constant))
    cited = {word for word in constants if re.fullmatch(r"[A-Z]\d+", word)}
    assert cited
    assert cited - {number for each in MANUALS for number in rules_of(each)} == set()


@pytest.mark.parametrize("name", ["cards", *games()])
def test_every_refusal_of_a_game_is_in_its_manual(name):
    calls = (node for node in nodes(name) if isinstance(node, ast.Call) and node.args)
    firsts = (call.args[0] for call in calls if ast.unparse(call.func).endswith(("Refusal", "forbid")))
    codes = {first.value for first in firsts if isinstance(first, ast.Constant)}
    chapters = [*manual(name), *manual("tables")]
    listed = {code for chapter in chapters for part in (chapter, *chapter.rules) for code in part.refusals}
    assert codes
    assert codes - listed - STATUSES.keys() == set()


@pytest.mark.parametrize("name", games())
def test_every_house_rule_is_listed_and_ours_are_marked(client, name):
    rows = read(client, address_of(name)).select("#editable li")
    asks = games()[name].house_rules
    assert [bool(row.select(".badge-house")) for row in rows] == [ask.source == "house" for ask in asks]


def test_a_game_with_no_manual_still_shows_its_defaults(client, monkeypatch):
    assert client.get("/games/snowballs/rules/").status_code == 404
    monkeypatch.setitem(games(), "snowballs", snowballs.GAME)
    row = read(client, "/games/snowballs/rules/").select_one("#editable li")
    assert row.text.split() == ["An", "easy", "throw", "House", "default", "10"]
