import pytest
from django.http import QueryDict

from battles.forms.result import ResultForm
from ledger import work
from tests.support.tabletop import address, fates, forms_in, melee, party

pytestmark = pytest.mark.django_db


@pytest.fixture
def war():
    return melee()


def lines(first, *typed):
    columns = zip(("count", "fate", "damage"), zip(*typed, strict=True), strict=True)
    return {f"units.{first}.{name}": [str(each) for each in values] for name, values in columns}


def preview(client, war, typed):
    [form] = forms_in(client.get(address(war, "result")), "report-result")
    return client.post(address(war, "result"), form | typed)


def send(client, war, previewed, **typed):
    [form] = forms_in(previewed, "report-result")
    answer = client.post(address(war, "result"), form | {"send": previewed.context["seal"]} | typed)
    work.catch_up(war.campaign.pk)
    return answer


def test_a_whole_result_is_previewed_sent_confirmed_and_claimed(war):
    ana = war.client(war.member("ana", factions=["lions"]))
    dan = war.client(war.member("dan", factions=["dragons"]))
    typed = {
        **lines("axe-1", (3, "destroyed", 0), (2, "captured:lions", 0), (1, "captured:ninjas", 0)),
        **lines("ram-1", (1, "active", 1), (1, "withdrawn", 2)),
        "conceded.ninjas": "on",
        "glory_to.dragons.0": "ninjas",
        "glory_to.dragons.1": "lions",
        "glory_to.dragons.2": "ninjas",
        "treasure.ninjas": "1½",
        "resources.lions": "1",
        "fortification_destroyed": "on",
        "story": "The gate fell.",
        "played_on": "2026-03-14",
    }
    before = war.dump()
    previewed = preview(ana, war, typed)
    assert war.dump() == before
    assert "2 Glory for Ninjas and 1 Glory for Lions" in previewed.text
    assert "Dragons, Ninjas or the GM must confirm" in " ".join(previewed.text.split())
    assert send(ana, war, previewed).url == address(war, "spoils")
    assert not forms_in(ana.get(address(war, "spoils")), "confirm-result")

    [again] = forms_in(ana.get(address(war, "result")), "report-result")
    [shown] = forms_in(previewed, "report-result")
    for name in ("story_version", "drawn"):
        assert again.pop(name) != shown.pop(name)
    assert again | {"nonce": 0, "csrfmiddlewaretoken": 0, "treasure.ninjas": ["1½"]} == shown | {
        "nonce": 0,
        "csrfmiddlewaretoken": 0,
    }

    [confirm] = forms_in(dan.get(address(war, "spoils")), "confirm-result", faction="dragons")
    assert dan.post(address(war, "spoils"), confirm).status_code == 302
    work.catch_up(war.campaign.pk)
    assert war.battle().outcome == previewed.context["preview"].outcome
    assert fates(war, "lions") == {"ram-1": ("active", None, 1), "ram-2": ("withdrawn", None, 2)}
    assert [by for fate, by, _ in fates(war, "dragons").values() if by] == ["lions", "lions", "ninjas"]
    assert (str(war.battle().played_on), war.battlefield("ash-hold").fortification) == ("2026-03-14", 0)

    assert "Waiting for Lions" in dan.get(address(war, "spoils")).text
    choosing, budget = ana.get(address(war, "spoils")), war.faction("lions").budget
    [claim] = forms_in(choosing, "claim-battlefield")
    ana.post(address(war, "spoils"), claim | {"choice": "pillage"})
    gains = {fate.choice: fate.gain for fate in choosing.context["fates"]}
    assert gains == {"keep": 0, "pillage": war.faction("lions").budget - budget, "abandon": 0, "burn": 0}
    assert "The battle is over" in ana.get(address(war, "result"), follow=True).text


def test_what_was_tracked_is_filled_in_and_can_be_corrected(war):
    war.do("record-casualties", casualties=[{"unit": key, "fate": "destroyed"} for key in ("axe-4", "axe-6")])
    war.do("concede", faction="ninjas")
    gm = war.client()
    [form] = forms_in(gm.get(address(war, "result")), "report-result")
    assert (form["units.axe-1.count"][0], form["units.axe-1.fate"][0]) == ("2", "destroyed")
    send(gm, war, preview(gm, war, lines("axe-1", (1, "destroyed", 0)) | {"sides.ninjas": "defender"}))
    assert war.battle().settled
    assert fates(war, "dragons") == {"axe-4": ("destroyed", None, 0)}
    assert (party(war, "ninjas").side, party(war, "ninjas").conceded) == ("defender", True)


def test_nothing_is_sent_that_was_not_previewed(war):
    gm = war.client()
    answer = send(gm, war, preview(gm, war, {}), **{"conceded.dragons": "on"})
    assert "Not sent" in answer.text
    assert war.battle().report is None
    send(gm, war, answer)
    assert war.battle().victor.key == "lions"


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        (lines("axe-1", (5, "destroyed", 0), (2, "withdrawn", 0)), "these lines count 7"),
        (lines("axe-1", ("1.5", "destroyed", 0)), "whole number"),
        (lines("ram-1", (1, "active", 9)), "damage at most"),
        (lines("axe-1", (1, "captured:ninjas", 0)) | {"sides.ninjas": ["defender"]}, "only an enemy"),
        ({"treasure.ninjas": ["900"]}, "of treasure, but only"),
        ({"treasure.lions": ["lots"]}, "not a number"),
        ({"wrecked": ["50"]}, "looted or wrecked"),
        ({"glory_to.lions.0": ["ninjas"], "sides.ninjas": ["attacker"]}, "Ninjas cannot take Glory"),
        ({"played_on": ["soon"]}, "Played on:"),
    ],
)
def test_a_refusal_stands_beside_its_field_and_loses_nothing(war, typed, problem):
    answer = preview(war.client(), war, typed | {"story": "A long tale"})
    assert answer.status_code in (400, 409)
    assert answer.text.count(problem) == 2
    [form] = forms_in(answer, "report-result")
    assert form["story"] == ["A long tale"]
    for name, values in typed.items():
        assert set(values) <= set(form[name])


def test_prisoners_are_claimed_by_count():
    war = melee(prisoners=3)
    told = {"prisoners": {"talon-1": "lions", "talon-2": "lions", "talon-3": "ninjas"}, "wrecked": 1}
    assert ResultForm(war.books, war.battle(), told=told).read() == told
    posted = QueryDict(
        "prisoners.talon-1.ninjas=2&units.axe-1.count=1&units.axe-1.fate=withdrawn&units.axe-1.damage=0"
    )
    assert ResultForm(war.books, war.battle(), posted).read() == {
        "prisoners": {"talon-1": "ninjas", "talon-2": "ninjas"},
        "casualties": [{"unit": "axe-6", "fate": "withdrawn", "by": None, "damage": 0}],
    }
    typed = {"prisoners.talon-1.lions": "2", "prisoners.talon-1.ninjas": "2"}
    assert preview(war.client(), war, typed).text.count("than the 3 held here") == 2


def test_confirming_names_the_report_that_was_seen(war):
    gm = war.client()
    war.do("report-result", faction="lions")
    [confirm] = forms_in(gm.get(address(war, "spoils")), "confirm-result")
    war.do("report-result", faction="lions", conceded=["dragons"])
    assert "replaced after you saw it" in gm.post(address(war, "spoils"), confirm).text
    assert not war.battle().confirmed


def test_a_report_that_a_ruling_made_illegal_says_so(war):
    war.do("report-result", faction="lions", treasure={"lions": 2})
    war.do("ruling", reason="Miscounted", faction="dragons", budget=1)
    page = war.client().get(address(war, "spoils"))
    assert "no longer fits" in page.text
    assert not forms_in(page, "confirm-result")


def test_a_story_is_handed_back_if_the_result_was_confirmed_meanwhile(war):
    ana = war.client(war.member("ana", factions=["lions"]))
    previewed = preview(ana, war, {"story": "My saga"})
    war.do("report-result")
    answer = send(ana, war, previewed)
    assert answer.status_code == 409
    assert "My saga" in answer.text


def test_only_those_at_the_table_report(war):
    [form] = forms_in(war.client().get(address(war, "result")), "report-result")
    for user in (war.member("sam", "spectator"), war.member("olly", factions=["owls"])):
        client = war.client(user)
        assert not forms_in(client.get(address(war, "result")), "report-result")
        assert client.post(address(war, "result"), form).status_code == 403
    ana = war.client(war.member("ana", factions=["lions"]))
    for reporter in ("", "dragons"):
        assert ana.post(address(war, "result"), form | {"faction": reporter}).status_code == 403


def test_a_quest_asks_only_what_applies_and_leads_on_to_development(new_war):
    war = new_war
    war.found("Lions", "Lion Keep", hero="Leona")
    war.found("Dragons", "Ash Hold", "Axe")
    war.do("ruling", reason="A head start", faction="lions", glory=5)
    war.do("start-campaign")
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Crown")
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    ana = war.client(war.member("ana", factions=["lions"]))
    previewed = preview(ana, war, {"loot.prize": "lions", "locals_lost": "1"})
    assert "needs no confirming" in previewed.text
    assert not any(word in previewed.text for word in ("Treasure", "Resources", "Who gets the Glory"))
    send(ana, war, previewed)
    assert war.loot("crown").owner.key == "lions"
    war.to_development()
    assert address(war, "develop", "lions") in ana.get(address(war, "spoils")).text
