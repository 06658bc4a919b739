import ast
import json
import re
import tomllib
from pathlib import Path

import pytest
from django.template import Context, Template
from rest_framework.test import APIClient

from glorybrick import manual

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
WHEEL = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
LAST_RULES = {
    "S": 7,
    "O": 8,
    "M": 8,
    "H": 4,
    "U": 4,
    "D": 7,
    "C": 6,
    "P": 11,
    "V": 7,
    "A": 5,
    "R": 2,
    "F": 6,
    "G": 3,
    "X": 2,
    "B": 5,
}


@pytest.fixture
def page(client):
    response = client.get("/rules/")
    assert response.status_code == 200
    return response.content.decode()


def anchors(page):
    return re.findall(r' id="([^"]+)"', page)


def test_anybody_can_read_every_rule_under_its_own_number(page):
    numbers = [f"{letter}{n}" for letter, last in LAST_RULES.items() for n in range(1, last + 1)]
    assert re.findall(r'<article id="(\w+)"', page) == numbers
    assert "settings" in anchors(page)
    assert len(anchors(page)) == len(set(anchors(page)))
    assert "Mike Rayhawk" in page


def test_every_rule_wears_its_source(page):
    articles = dict(re.findall(r'<article id="(\w+)"(.*?)</article>', page, re.DOTALL))
    badges = {number: re.findall(r"badge-(\w+)", text) for number, text in articles.items()}
    assert all(badges.values())
    assert (badges["O2"], badges["M4"], badges["V4"]) == (["book"], ["book", "reading"], ["house"])
    assert "Source:" not in page


def test_every_link_within_the_page_leads_somewhere(page):
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(anchors(page))


def test_the_text_mentions_no_rule_that_is_missing(page):
    mentioned = re.findall(r"\b[A-Z]\d+\b", manual.manual_file().read_text(encoding="utf-8"))
    assert set(mentioned) <= set(anchors(page))


def test_a_rule_number_becomes_a_link_but_code_and_markup_stay_text():
    text = "# Rules\n## Muster\n### M4. Cost\nSource: the book.\n\nM4, `M4`, Z9 <b>\n\nRefusals: `a`, `b`.\n"
    (rule,) = manual.read_manual(text)[1].rules
    assert rule.text == '<p><a href="#M4">M4</a>, <code>M4</code>, Z9 &lt;b&gt;</p>\n'
    assert (rule.number, rule.title, rule.refusals) == ("M4", "Cost", ["a", "b"])


def test_why_shows_just_the_rules_that_a_card_cites(client):
    card = Template('{% load bricks %}{% why "P5" events None %}{% why None %}')
    link = card.render(Context({"events": [{"rule": "T5"}, {"rule": "P5"}, {"rule": ""}]}))
    assert link == '<a class="rule why" href="/rules/?only=P5,T5">Why?</a>'
    page = client.get("/rules/?only=P5,T5").text
    assert re.findall(r'<article id="(\w+)"', page) == ["P5", "T5"]
    assert 'href="/games/rules/#T5"' in page and 'href="/rules/#P1"' in page
    assert re.findall(r'href="#(\w+)"', page) == ["main"]
    for came_from, linked in (("http://testserver/c/war/", True), ("https://example.org/", False)):
        assert (came_from in client.get("/rules/?only=P5", headers={"Referer": came_from}).text) == linked
    assert client.get("/rules/?only=P5,Z9").status_code == 404


def citations(source):
    """What each Refusal gives as its rule, and any rule number that is handed about on the way to one."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("Refusal", "invalid"):
            rules = [*node.args[2:3], *(word.value for word in node.keywords if word.arg == "rule")]
            yield from (rule.value for rule in rules if isinstance(rule, ast.Constant) and rule.value)
        elif isinstance(node, ast.Constant) and re.fullmatch(rf"[{''.join(LAST_RULES)}]\d+", str(node.value)):
            yield node.value


def test_every_rule_that_the_source_cites_has_an_anchor(page):
    cited = set()
    for package in WHEEL["packages"]:
        for path in (ROOT / package).rglob("*.py"):
            cited.update(citations(path.read_text(encoding="utf-8")))
    for path in (ROOT / "templates").rglob("*.html"):
        for tag in re.findall(r"{% why .*?%}", path.read_text(encoding="utf-8")):
            cited.update(re.findall(r"""["'](\w+)["']""", tag))
    assert {"M4", "P7"} <= cited
    texts = (path.read_text(encoding="utf-8") for path in (ROOT / "docs/rules").glob("*.md"))
    assert cited - {*anchors(page), *manual.numbers_in("\n".join(texts))} == set()


def test_the_settings_table_has_the_real_defaults(db, django_user_model):
    api = APIClient()
    api.force_authenticate(django_user_model.objects.create_user("gm"))
    state = api.post("/api/v1/campaigns/", {"name": "War"}, format="json").json()
    text = manual.manual_file().read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \|", text, re.MULTILINE)
    assert {name: json.loads(default) for name, default in rows} == state["settings"]
