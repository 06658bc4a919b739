"""The pages of A3 to A5, D7 and O8, and named Facilities."""

import json

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaign.imports.test_import import check_round_trip, export, imported
from tests.support.chromium import submit
from tests.support.drawn_forms import form_in, send
from tests.support.war import War

SITE = "/c/border-war/"
DEVELOP, HERO, BATTLE = f"{SITE}factions/lions/develop/", f"{SITE}heroes/leona/", f"{SITE}battles/battle-2/"
AGAIN = f"{BATTLE}muster/lions/again/"


def words(answer, within="main"):
    return " ".join(BeautifulSoup(answer.text, "html.parser").select_one(within).text.split())


@pytest.fixture
def war(db):
    """In development. The Lions have taken the Dragons' Sun Blade, and two of their Axes."""
    war = War()
    war.found("Lions", "Lion Keep", "Spear", hero="Leona")
    war.found("Dragons", "Ash Hold", "Axe", production=3)
    war.do("recruit", faction="lions", name="Captain", command_die=8)
    war.do("start-campaign")
    quest = {"place": "Road", "prize": "Sun Blade", "level": "1", "defender": "dragons", "shipment": "on"}
    send(war.client(), f"{SITE}offensive/lions/", "declare-offensive", quest, kind="quest")
    war.do("muster", faction="lions", units=["leona", "spear-1"])
    war.do("close-muster", force=True)
    taken = [{"unit": key, "fate": "captured", "by": "lions"} for key in ("axe-1", "axe-2")]
    war.do("report-result", loot={"prize": "lions"}, casualties=taken)
    war.ann = war.member("ann", factions=["lions"])
    return war


def to_the_roll(war):
    """Leona bears the blade, and the Lions' garrison has outscored the Dragons."""
    war.do("bear-loot", faction="lions", loot="sun-blade", unit="leona")
    war.do("close-development")
    war.assault("dragons", "lion-keep", ["axe-3", "axe-4"], ["captain", "leona"])
    war.do("roll-tactics", rolls={"lions:garrison": 5})


def test_a_shipment_is_on_the_statement_and_can_be_recorded(war):
    statement = war.client().get(f"{SITE}factions/dragons/statement/budget/")
    assert [move.change for move in statement.context["moves"] if move.rules == ["O8"]] == [-1]
    war.do("bear-loot", faction="lions", loot="sun-blade", unit="leona")
    war.do("close-development")
    typed = {"faction": "dragons", "kind": "quest", "place": "Ford", "prize": "Cart", "defender": "lions"}
    typed |= {"shipment": "on", "hero.dragons": "Ember", "garrison.leona": "1", "send": "yes"}
    typed |= {"loot.prize": "dragons", "loot.sun-blade": "dragons"}
    assert "so still bears Sun Blade" in words(war.client().post(f"{SITE}record/", typed))
    typed |= {"units.leona.count": "1", "units.leona.fate": "destroyed", "units.leona.damage": "0"}
    assert war.client().post(f"{SITE}record/", typed).status_code == 302
    assert war.loot("sun-blade").at.key == "ash-hold"
    assert "Lions lost 1Ü of Budget with that shipment." in war.campaign.entries.latest("pk").summary


def test_loot_is_borne_put_down_and_enlisted_and_prisoners_are_bought(war):
    ann, budget = war.client(war.ann), war.faction("lions").budget
    assert "borne by Leona" in words(ann.get(send(ann, DEVELOP, "bear-loot").url))
    assert "Sun Blade" in words(ann.get(HERO), "#bears")
    send(ann, DEVELOP, "put-down")
    assert war.loot("sun-blade").at.key == "lion-keep"
    assert send(ann, DEVELOP, "enlist", {"size": "big"}).status_code == 400
    send(ann, DEVELOP, "enlist", {"size": "3"})
    assert war.unit("sun-blade").size == 3
    send(ann, DEVELOP, "enlist-prisoners", {"count": "2"})
    assert (war.unit("axe-2").faction.key, war.faction("lions").budget) == ("lions", budget - 1)
    told = ann.get(f"{SITE}export/?as=md").getvalue().decode()
    assert "took up Sun Blade" in told and "enlisted Axe" in told
    check_round_trip(war)


def test_loot_that_no_unit_could_be_worth_is_not_enlisted(war):
    richer = json.loads(export(war))
    richer["loot"][0]["value"] = 1000.25
    copy = imported(json.dumps(richer).encode())
    assert "no unit can be" in copy.refused("enlist", faction="lions", loot="sun-blade").message


def test_a_heros_page_has_his_record_and_only_a_gm_awards_honours(war):
    gm, ann = war.client(), war.client(war.ann)
    form = form_in(gm.get(HERO), "award-honour") | {"honour": "<b>Bold</b>"}
    assert form_in(ann.get(HERO), "award-honour") is None
    assert ann.post(HERO, form).status_code == 403
    assert gm.post(HERO, form).status_code == 302
    page = ann.get(HERO)
    assert "<b>Bold</b>" in words(page, "#honours") and "Awarded the honour" in words(page, "#saga")
    assert "1Battle 0Victories" in words(page, "#record")
    send(gm, HERO, "withdraw-honour")
    assert war.unit("leona").honours == []
    assert "1 survived 1 battle" in words(ann.get(f"{SITE}factions/lions/"))
    assert "Survived 1 battle" in words(ann.get(f"{SITE}factions/dragons/"))


def test_mustering_again_is_offered_named_before_combat_and_done_once(war):
    to_the_roll(war)
    ann, bob = war.client(war.ann), war.client(war.member("bob", factions=["dragons"]))
    theirs = bob.get(BATTLE)
    assert "Lions may still muster again" in words(theirs, ".ask-first") and AGAIN not in theirs.text
    assert "Leona bears it" in words(theirs)
    assert AGAIN in ann.get(BATTLE).text and bob.get(AGAIN).status_code == 403
    form = form_in(picker := ann.get(AGAIN), "muster")
    assert "units.spear-1" not in form and "Sun Blade, if Leona stays home" in words(picker)
    assert ann.post(f"{BATTLE}muster/lions/", form | {"garrison.spear-1": "1"}).url == BATTLE
    assert "must keep one" in words(ann.post(AGAIN, form | {"garrison.captain": "0"}))
    assert war.state["battles"][0]["mustered_again"] == []
    assert ann.post(AGAIN, form | {"garrison.spear-1": "3"}).url == BATTLE
    assert war.state["battles"][0]["starting_values"] == {"lions": 6, "dragons": 2}
    assert ann.get(AGAIN).url == BATTLE and "may muster again" not in words(bob.get(BATTLE))
    copy = check_round_trip(war)
    copy.do("reopen-muster")
    copy.do("close-muster")
    assert copy.state["battles"][0]["starting_values"] == {"lions": 3, "dragons": 2}


def test_facilities_are_named_and_briefed_and_printed_until_they_burn(war):
    gm, edit = war.client(), f"{SITE}edit/battlefield/ash-hold/"
    refused = send(gm, edit, "edit", {"facilities": "A\r\nB\r\nC\r\nD"})
    assert "has 3 Facilities, and this names 4" in words(refused)
    send(gm, edit, "edit", {"facilities": "Sawmill\r\n\r\n Forge "})
    assert form_in(gm.get(edit), "edit")["facilities"] == "Sawmill\nForge"
    war.do("close-development")
    war.next_round()
    war.assault("lions", "ash-hold", ["leona"], [])
    for path in (BATTLE, f"{SITE}print/battlefields/", f"{SITE}battlefields/ash-hold/"):
        assert "Sawmill, Forge and 1 more" in words(gm.get(path)), path
    war.do("report-result")
    war.do("claim-battlefield", faction="lions", choice="burn")
    assert war.battlefield("ash-hold").facilities == []


def test_these_pages_ask_few_queries(war):
    ann, asked = war.client(war.ann), {}

    def count(*paths):
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert ann.get(path).status_code == 200
            asked[path] = len(queries)

    war.do("bear-loot", faction="lions", loot="sun-blade", unit="leona")
    count(HERO, f"{SITE}factions/lions/", DEVELOP)
    with_prisoners = asked.pop(DEVELOP)
    war.do("batch", commands=[{"type": "enlist", "faction": "lions", "prisoner": f"axe-{n}"} for n in (1, 2)])
    count(DEVELOP)
    assert asked.pop(DEVELOP) == with_prisoners
    to_the_roll(war)
    count(BATTLE, AGAIN, f"{BATTLE}result/")
    assert max(asked.values()) <= 12, asked


def test_bearing_enlisting_and_mustering_again_on_a_phone(open_page, war):
    page = open_page(war.ann, DEVELOP)
    page.set_default_timeout(20_000)
    page.locator("#held summary", has_text="Axe").click()
    enlisting = page.locator("#enlist-prisoners-axe-1")
    enlisting.locator("[name=count]").fill("2")
    enlisting.get_by_text("\N{MINUS SIGN}1Ü").wait_for()
    submit(enlisting.get_by_role("button", name="Enlist"))
    page.locator("#held summary", has_text="Sun Blade").click()
    submit(page.get_by_role("button", name="Bear it"))
    assert (war.unit("axe-2").faction.key, war.loot("sun-blade").bearer.key) == ("lions", "leona")
    to_the_roll(war)
    page.goto(BATTLE)
    submit(page.get_by_role("link", name="Muster again"))
    page.locator("[name='garrison.spear-1']").fill("4")
    page.locator("#sums").get_by_text("7Ü").wait_for()
    submit(page.get_by_role("button", name="Muster again"))
    assert war.state["battles"][0]["mustered_again"] == ["lions"]
