import re
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pytest
from django import forms
from django.core.paginator import Paginator
from django.template import RequestContext, Template
from django.test import RequestFactory
from django.urls import reverse

from ledger.templatetags.bricks import inches, ink
from ledger.templatetags.icons import ICONS
from ledger.ui.art.crests import EMBLEMS, Crest
from tests.support import CHECKOUT

MARKUP = "<img src=x>"


def draw(source, address="/", **context):
    request = RequestFactory().get(address)
    return Template("{% load bricks %}" + source).render(RequestContext(request, context))


def words(html):
    return " ".join(re.sub("<[^>]+>", "", html).split())


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (Decimal("12.50"), "12.5Ü"),
        (Decimal("100.00"), "100Ü"),
        (Decimal("0.25"), "0.25Ü"),
        (Decimal("-0.00"), "0Ü"),
        (3, "3Ü"),
        (None, "\N{EN DASH}"),
    ],
)
def test_inches_drop_trailing_zeros(value, shown):
    assert inches(value) == shown


def test_a_change_always_has_a_sign():
    shown = draw('{% delta 2.5 "Ü" %} {% delta -1 "Glory" %} {% delta 0 %}')
    assert words(shown) == "+2.5Ü \N{MINUS SIGN}1 Glory no change"


@pytest.mark.parametrize(("count", "drawn"), [(0, 1), (1, 1), (7, 7), (500, 10)])
def test_a_stack_stops_growing_but_tells_the_count(count, drawn):
    stack = draw('{% bricks count "glory" %}', count=count)
    assert words(stack) == f"{count} Glory"
    assert stack.count("h20") == drawn
    assert ("bricks-none" in stack) == (count == 0)


def test_glory_and_sacrifice_differ_in_shape():
    glory, sacrifice = (
        re.findall(' d="(.*?)"', draw("{% bricks 1 kind %}", kind=kind)) for kind in ("glory", "sacrifice")
    )
    assert glory != sacrifice


@pytest.mark.parametrize(
    ("colour", "text"),
    [("#ffff00", "#000000"), ("#0000ff", "#ffffff"), ("#747474", "#ffffff"), ("#777777", "#000000")],
)
def test_text_is_legible_on_any_colour(colour, text):
    assert ink(colour) == text


def test_a_chip_shows_a_faction_or_nobody():
    lions = SimpleNamespace(name="The Lions", crest=Crest("#C22F21", "shield", "lion"))
    chip = draw('{% chip lions href="/lions/" %}', lions=lions)
    assert 'fill="#C22F21"' in chip
    assert EMBLEMS["lion"] in chip
    assert 'href="/lions/"' in chip
    assert words(draw("{% chip None %}")) == "Unclaimed"


@pytest.mark.parametrize(
    "source",
    [
        "{% chip faction href=text %}",
        "{% chip None nobody=text %}",
        "{% meter 1 2 text unit=text %}",
        "{% delta 1 text %}",
        '{% include "parts/refusal.html" %}',
        '{% include "parts/unit_row.html" with name=text label=text value=text detail=text %}',
    ],
)
def test_names_stay_text(source):
    html = draw(
        source,
        text=MARKUP,
        faction=SimpleNamespace(name=MARKUP, crest=Crest(MARKUP, MARKUP, MARKUP)),
        refusal=SimpleNamespace(message=MARKUP, rule=None),
    )
    assert "<img" not in html
    assert "&lt;img src=x&gt;" in html


@pytest.mark.parametrize(
    ("used", "cap", "width", "said"),
    [(3, 12, 25, "3Ü of 12Ü"), (0, 0, 0, "0Ü of 0Ü"), (2, 0, 100, "2Ü of 0Ü, 2Ü over")],
)
def test_a_meter_says_what_it_shows(used, cap, width, said):
    meter = draw("{% meter used cap %}", used=used, cap=cap)
    assert f'<rect width="{width}%"' in meter
    assert words(meter) == said


def test_pips_tell_working_from_disrupted():
    pips = draw('{% pips 3 "facility" disrupted=1 %}')
    assert words(pips) == "Production 3 (1 disrupted)"
    assert (pips.count("<i>"), pips.count("pip-off")) == (2, 1)
    assert "<i>" not in draw('{% pips 500 "alert" %}')


def test_a_refusal_links_to_its_rule():
    refusal = SimpleNamespace(message="Too few bricks.", rule="M4")
    html = draw('{% include "parts/refusal.html" %}', refusal=refusal)
    assert f'href="{reverse("rules")}#M4"' in html


def test_the_pager_keeps_the_filters():
    page = Paginator(range(9), 3).page(2)
    html = draw('{% include "parts/pager.html" %}', "/?round=4&page=2", page=page)
    assert re.findall('href="(.*?)"', html) == ["?round=4&amp;page=1", "?round=4&amp;page=3"]


def test_a_field_keeps_what_was_typed_and_points_at_its_error():
    class Recruit(forms.Form):
        size = forms.IntegerField()

    html = draw('{% include "parts/fields.html" %}', form=Recruit({"size": "big"}))
    assert 'value="big"' in html
    assert 'aria-describedby="id_size_error"' in html
    assert 'id="id_size_error">This must be a whole number, such as 3.' in html


def test_every_icon_that_a_template_names_exists():
    templates = (Path(__file__).parents[2] / "templates").rglob("*.html")
    named = {name for t in templates for name in re.findall(r'{% icon "(.*?)"', t.read_text())}
    assert named
    assert named <= ICONS.keys()


def test_only_a_refusal_shows_a_rules_number():
    templates = {path.name: path.read_text("utf-8") for path in (CHECKOUT / "templates").rglob("*.html")}
    assert "refusal.html" in templates
    assert [name for name, text in templates.items() if '{% rule "' in text or "{% rule '" in text] == []
