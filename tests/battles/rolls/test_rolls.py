"""The dice roller: its route, its page, and its log."""

import json

import pytest

from battles.models import Roll
from battles.rolls import rolling
from playbook.refusal import Refusal
from tests.campaign.imports.test_import import check_round_trip, export, imported
from tests.support.drawn_forms import Forms
from tests.support.walking import HOSTILE, JSON

API, PAGE = "/api/v1/campaigns/border-war/battles/battle-1/rolls/", "/c/border-war/battles/battle-1/dice/"


@pytest.fixture
def ann(war):
    war.assault("lions", "ash-hold", ["leona"])
    war.do("begin-combat")
    return war.client(war.member("ann@example.org", factions=["lions"]))


def test_a_roll_is_made_once_seen_by_all_and_outlasts_undo_and_an_export(war, ann):
    asked, once = {"dice": "2D6 - 1d4 + 1", "reason": "Cannon"}, {"Idempotency-Key": "a"}
    first = ann.post(API, asked, JSON, headers=once).json()
    (_, one), (_, two), (_, taken) = first["faces"]
    assert [sides for sides, _ in first["faces"]] == [6, 6, 4] and -4 <= taken < 0
    assert first["text"] == f"Cannon: 2d6-1d4+1 rolled {one + two + taken + 1} ({one}, {two}, {taken})"
    assert (first["number"], first["author"]) == (1, "ann")
    assert ann.post(API, {"dice": "1d6"}, JSON, headers=once).status_code == 400
    many = war.client().post(API, {"dice": "100d2"}, JSON, headers=once).json()
    assert {face for _, face in many["faces"]} == {1, 2}
    assert many["text"] == f"100d2 rolled {many['total']}"

    fan, ninja = (
        war.client(war.member("fan", "spectator")),
        war.client(war.member("kim", factions=["ninjas"])),
    )
    assert [each.post(API, asked, JSON).status_code for each in (fan, ninja)] == [403, 403]
    assert [getattr(war.client(), method)(API).status_code for method in ("put", "delete")] == [405, 405]
    war.do("undo")
    assert ann.post(API, asked, JSON).json()["code"] == "wrong-phase"
    assert ann.post(API, asked, JSON, headers=once).json() == first
    assert fan.get(API).json()["results"] == ninja.get(API).json()["results"] == [many, first]

    copy = check_round_trip(war)
    assert copy.client().get(API.replace(war.slug, copy.slug)).json()["results"] == [many, first]
    for damage, cause in (({"number": 2}, "a roll is missing"), ({"faces": [[6, 7]]}, "no such face")):
        document = json.loads(export(war))
        document["rolls"][0] |= damage
        with pytest.raises(Refusal, match=cause):
            imported(json.dumps(document).encode())


def test_the_page_rolls_once_keeps_what_it_refuses_and_stops_at_the_limit(ann, monkeypatch):
    form = next(each for each in Forms(ann.get(PAGE).text).all if "dice" in each)
    refused = ann.post(PAGE, form | {"dice": "2d6*2", "reason": "Axe"})
    assert refused.status_code == 400 and "is not a roll" in refused.text
    assert 'value="2d6*2"' in refused.text and 'value="Axe"' in refused.text
    sent = form | {"usual": "1d8", "reason": HOSTILE}
    page = ann.post(PAGE, sent, follow=True).text
    assert "1d8 rolled" in page and HOSTILE not in page
    part = ann.post(PAGE, sent, headers={"HX-Request": "true"}).text
    assert "That was rolled already" in part and "<html" not in part and form["nonce"] not in part
    monkeypatch.setattr(rolling, "MOST_ROLLS", 1)
    assert "1 rolls at most" in ann.post(PAGE, form | {"dice": "d6"}).text
    assert Roll.objects.get().notation == "1d8"
