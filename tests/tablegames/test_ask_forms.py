from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from django.http import QueryDict
from django.template.loader import render_to_string

from playbook.refusal import Refusal
from playbook.skirmish.armies import filled
from playbook.skirmish.asks import Ask, read_answers
from tablegames.ask_forms import drawn, typed
from tablegames.games import games
from tests.support.walking import HOSTILE, as_sent

OPTIONS = {"a": "Axe", "b": "Bow"}
COLUMNS = (
    Ask("name", "Name", "text", required=True),
    Ask("kind", "Kind", "choice", "a", options=OPTIONS),
    Ask("loaded", "Loaded", "flag", True),
)
ASKS = (
    Ask("on", "On", "flag", True),
    Ask("far", "Far", "number", 2, source="house"),
    Ask("pick", "Pick", "choice", options=OPTIONS),
    Ask("some", "Some", "choices", ["a"], options=OPTIONS),
    Ask("table", "Table", "wholes", [1, 2], extra=True),
    Ask("guns", "Guns", "rows", [{"name": "Pop"}], columns=COLUMNS, most=3),
)


def page(asks, values, refusal=None):
    html = render_to_string("tablegames/parts/asks.html", {"asks": drawn(asks, values, "x.", refusal)})
    return BeautifulSoup(html, "html.parser")


def sent(asks, values, changes=None):
    form = page(asks, values)
    fields = as_sent(form) | {box["name"]: "on" for box in form.select("[checked]:not([value])")}
    return typed(asks, QueryDict(urlencode(fields | (changes or {}), doseq=True)), "x.")


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"on": False, "far": 0, "some": [], "table": [], "guns": []},
        {"far": 1.125, "pick": "b", "some": ["a", "b"], "guns": [{"name": HOSTILE, "loaded": False}]},
        {"far": 0.00001},
    ],
)
def test_a_form_sent_as_drawn_gives_back_its_answers(values):
    assert read_answers(ASKS, sent(ASKS, values)) == read_answers(ASKS, read_answers(ASKS, values))


@pytest.mark.parametrize("game", games().values(), ids=list(games()))
def test_every_starter_and_house_rule_survives_its_form(game):
    usual = read_answers(game.house_rules, {})
    assert read_answers(game.house_rules, sent(game.house_rules, {})) == usual
    for starter in game.starters:
        asks, profile = game.kinds[starter.kind].asks, filled(game, starter).profile
        for ask in asks:
            if ask.kind == "choices":  # ticks have no order but the page's
                profile[ask.name].sort(key=list(ask.options).index)
        assert read_answers(asks, sent(asks, profile)) == profile


def test_what_was_never_drawn_keeps_its_default():
    assert typed(ASKS, QueryDict("")) == {}


def test_figures_are_read_as_people_write_them():
    given = sent(ASKS, {}, {"x.far": "2,5", "x.table": "0,1, 2;3"})
    assert (given["far"], given["table"]) == (2.5, [0, 1, 2, 3])


def test_rows_are_added_and_removed():
    given = sent(ASKS, {}, {"x.guns.0.remove-row": "on", "x.guns.2.name": "Zap"})
    assert read_answers(ASKS, given)["guns"] == [{"name": "Zap", "kind": "a", "loaded": True}]


@pytest.mark.parametrize(
    ("name", "text"),
    [("far", "NaN"), ("far", "1,000"), ("far", "9" * 50), ("table", "1 x"), ("guns.0.name", "a\tb")],
)
def test_bad_input_is_marked_kept_and_unfolded(name, text):
    given = sent(ASKS, {}, {f"x.{name}": text})
    with pytest.raises(Refusal) as refused:
        read_answers(ASKS, given)
    [box] = page(ASKS, given, refused.value).select("[aria-invalid]")
    assert (box["name"], box["value"]) == (f"x.{name}", text)
    assert all(fold.has_attr("open") for fold in box.find_parents("details"))


def test_a_house_default_is_labelled_as_ours():
    assert [badge.text for badge in page(ASKS, {"far": 9}).select(".badge-house")] == ["Our default: 2"]


@pytest.mark.parametrize(
    ("text", "cost"),
    [("1,200", 1200), (" 1 200 ", 1200), ("1,000,000", 10**6), ("1,2", None), ("1.200", None)],
)
def test_a_whole_number_may_have_its_thousands_marked(text, cost):
    asks = games()["starwars"].kinds["infantry"].asks
    given = sent(asks, {}, {"x.cost": text})
    if cost:
        assert read_answers(asks, given)["cost"] == cost
    else:
        with pytest.raises(Refusal, match="Cost"):
            read_answers(asks, given)
