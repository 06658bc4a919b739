"""What cannot be taken back with one tap is not done with one tap."""

import re

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.template import Context, Template

TEMPLATES = settings.PACKAGE_DIR.parent / "templates"
# A page that is itself the question offers a way out. A fold names the deed, and explains it inside.
WAY_OUT = re.compile(r'</button><a class="button" href="[^>]*>(No|Keep)')
# These are answers to a warning that is on the page already, or are no risk.
EXEMPT = re.compile(r"overrule|id=\"opponent\"|Start afresh|'Dismiss'")


def test_every_red_button_asks_first():
    bare = []
    for path in TEMPLATES.rglob("*.html"):
        text = path.read_text()
        for button in re.finditer(r"<button[^>]*button-danger.*", text):
            before = text[: button.start()]
            fold = before[before.rfind("<details") :] if "<details" in before else "</details>"
            explained = "</details>" not in fold and "<p" in fold and fold.count("<button") == 0
            if not (explained or WAY_OUT.search(button[0]) or EXEMPT.search(button[0])):
                bare.append(f"{path.relative_to(TEMPLATES)}: {button[0][:90]}")
    assert bare == []


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("", "form:has([value=pass-offensive]) button"),
        ("offensive/lions/", "form:has([value=pass-offensive]) button"),
        ("members/", "button[value=remove]"),
    ],
)
def test_passing_and_removing_ask_first(war, path, button):
    war.member("ana")
    found = BeautifulSoup(war.client().get(f"/c/{war.slug}/{path}").text, "html.parser").select(button)
    assert found
    assert all(each.find_parent("details", class_="ask-first", open=False) for each in found)


def test_leaving_a_skirmish_asks_first(war):
    lobby = war.client().post("/games/bow/new/", {"name": "Friday"}, follow=True)
    [leave] = BeautifulSoup(lobby.text, "html.parser").select("details.ask-first button[value='unseat:gm']")
    assert leave.text == "Yes, leave"


def test_names_stay_text():
    tag = '{% load asking %}{% ask_first "Betray "|add:name of=name value=name name="do" %}{{ name }}{% endask_first %}'
    assert "<i>" not in Template(tag).render(Context({"name": "<i>"}))
