"""The cards' faces and pictures."""

import gzip
import re
from dataclasses import replace

import pytest
from defusedxml import ElementTree
from django.template import Context, Template
from django.utils.html import strip_tags

from playbook.cards.catalogue import CARDS, PEOPLES
from tablegames.duels.card_art.pictures import PICTURES, picture, sign

SQUIRE = replace(CARDS["lion-squire"], atk=2, hlt=6)
# Each card that has a part poking out of it, or words poking out of their part.
SPILT = """cards => cards.filter(card => {
    const face = card.querySelector(".pc-face");
    const parts = [face, ...face.querySelectorAll(".pc-name, .pc-kind, .pc-figures > span")];
    return parts.some(part => part.scrollWidth > part.clientWidth + 1)
        || face.scrollHeight > face.clientHeight + 1
        || face.querySelector(".pc-art").clientHeight < face.clientHeight / 4;
}).map(card => card.querySelector(".pc-name").textContent)"""


def drawn(tags, **context):
    return Template("{% load cards %}" + tags).render(Context(context))


def read(tags, **context):
    return " ".join(strip_tags(drawn(tags, **context)).split())


def test_every_card_has_a_picture_of_its_own():
    assert PICTURES.keys() == CARDS.keys()
    outlines = {re.sub(r"#\w+", "", picture(key)) for key in [*CARDS, "withdrawn"]}
    assert len(outlines) == len(CARDS) + 1  # so none is another in new colours


def test_each_people_has_a_sign_of_its_own():
    assert len({sign(people) for people in [*PEOPLES, ""]}) == len(PEOPLES) + 1


def test_pictures_are_plain_shapes_that_a_page_may_repeat():
    for key in CARDS:
        for part in ElementTree.fromstring(picture(key)).iter():
            assert part.tag in {"g", "path", "rect", "circle"}, key
            assert not {"id", "style", "href"} & part.attrib.keys(), key


def test_all_the_cards_together_are_a_small_download():
    page = drawn("{% for each in cards %}{% card each %}{% endfor %}", cards=CARDS.values())
    assert len(gzip.compress(page.encode())) < 20_000


def test_a_minifigure_reads_in_words():
    assert read("{% card it %}", it=SQUIRE) == f"Lion Squire Rank 1 Lion Knights {SQUIRE.text} ATK 2 HLT 6"


def test_an_idea_has_no_figures():
    assert read("{% card it %}", it=CARDS["creativity"]) == "Creativity Idea Any deck Draw 2 cards."


def test_a_card_in_a_view_is_drawn_the_same():
    shown = SQUIRE.to_json() | {"text": SQUIRE.text}
    assert drawn("{% card it %}", it=shown) == drawn("{% card it %}", it=SQUIRE)


@pytest.mark.parametrize(
    ("present", "figures"),
    [
        ("atk=3 hlt=1", "ATK 3 (up from 2) HLT 1 (down from 6)"),
        ("atk=0 hlt=6", "ATK 0 (down from 2) HLT 6"),
        ("atk=missing", "ATK 2 HLT 6"),
    ],
)
def test_present_figures_say_how_they_changed(present, figures):
    assert read("{% card it " + present + " small=True %}", it=SQUIRE).endswith(figures)


def test_a_cards_words_stay_text():
    shown = SQUIRE.to_json() | {"key": "<i>", "name": "<i>", "people": '"><i>', "text": "Bold: <i>"}
    assert "<i>" not in drawn("{% card it %}", it=shown)


def test_every_card_fits_its_face_at_both_sizes(open_page):
    page = open_page(None, "/rules/")
    page.add_style_tag(url="/static/glorybrick/tablegames/duels/cards.css")
    tags = "{% for each in cards %}{% card each %}{% card each 24 24 small=True %}{% endfor %}"
    page.locator("main").evaluate("(main, html) => main.innerHTML = html", drawn(tags, cards=CARDS.values()))
    cards = page.locator(".playing-card")
    assert cards.count() == 2 * len(CARDS)
    assert cards.evaluate_all(SPILT) == []
