"""F1 to F6 where a `.game` cannot go: players, pages, notices, deadlines, plans and exports."""

import json

import pytest
from bs4 import BeautifulSoup

from campaign.exports.formats import export as exported
from campaign.plans.turns import declare_due_plans
from campaign.seasons.founding import new_season
from factions.models import Faction
from ledger import work
from playbook.refusal import Refusal
from tests.campaign.imports.test_import import check_round_trip, export, imported
from tests.campaign.notices.test_who_is_told import told
from tests.campaign.plans.test_plans import ASSAULT, plan
from tests.campaign.plans.test_standing_orders import declare, order
from tests.campaign.timetable.test_deadlines import start
from tests.support.drawn_forms import form_in, send
from tests.support.open_forms import OpenForm

SITE = "/c/border-war/"
PAGE = f"{SITE}desk/"
BRICKS = {"lions": {"glory": 4, "sacrifice": 2}}


def text(answer):
    assert answer.status_code == 200
    return " ".join(BeautifulSoup(answer.text, "html.parser").get_text(" ").split())


def chronicle(war, format="md", **part):
    return b"".join(exported(war.books_for(war.gm), format, **part).pieces).decode()


def test_a_gm_runs_a_night_from_one_page(war):
    gm, ann, bob = (
        war.client(),
        war.member("ann", factions=["lions"]),
        war.member("bob", factions=["dragons"]),
    )
    assert war.client(ann).get(PAGE).status_code == 403
    stale = OpenForm.having(gm, PAGE, "absent")
    send(gm, PAGE, "attendance", {"absent": "lions"})
    assert told(ann, "Absent") == ["Absent for this round: Lions. The Offensive of Lions went to Dragons."]
    assert len(told(bob, "Your move, Dragons: declare")) == 1
    stale.send(absent="ninjas")
    assert [each["absent"] for each in war.state["factions"]] == [True, False, True]
    assert "Absent in round 1: Lions and Ninjas." in text(gm.get(f"{SITE}gazette/", follow=True))
    assert "Lions Absent" in text(gm.get(f"{SITE}standings/"))
    send(gm, PAGE, "attendance", {"here": "ninjas"})

    send(gm, PAGE, "move-offensive", {"to": "ninjas"}, faction="dragons")
    assert war.state["offensives"] == ["ninjas"]
    assert "Attack with" not in text(gm.get(f"{SITE}map/?place=lion-keep"))
    assert "Attack with Ninjas" in text(gm.get(f"{SITE}map/?place=ash-hold"))
    war.to_development()
    war.do("finish-development", by=bob, faction="dragons")
    assert "One more game" in text(gm.get(PAGE))
    send(gm, PAGE, "move-offensive", {"to": "dragons"})
    assert told(ann, "One more game!") and len(told(bob, "Your move, Dragons: declare")) == 2
    check_round_trip(war).to_development()
    war.to_development()
    assert len(told(bob, "Your move, Dragons: build up")) == 2

    send(gm, PAGE, "set-npc", faction="ninjas")
    refused = send(gm, PAGE, "set-npc", faction="dragons")
    assert "Non-player Factions do not count." in refused.text
    assert [each["npc"] for each in war.state["factions"]] == [False, False, True]
    assert "The Offensive moved from Dragons to Ninjas." in chronicle(war)


def test_a_non_player_faction_is_the_gms_and_is_not_ranked(war):
    kai, ann = war.member("kai", factions=["ninjas"]), war.member("ann", factions=["lions"])
    war.do("add-battlefield", name="Marsh", owner="ninjas")
    war.do("set-npc", faction="ninjas")
    war.do("declare-offensive", by=ann, faction="lions", kind="assault", battlefield="dojo")
    assert told(war.gm, "Under attack, Ninjas!") and not told(kai, "Under attack")
    assert war.refused("muster", by=kai, faction="ninjas").code == "forbidden"
    war.do("call-off", faction="lions")
    gm = war.client()
    assert "– Ninjas Non-player" in text(gm.get(f"{SITE}standings/"))
    assert "Income is 0Ü" in text(gm.get(f"{SITE}print/factions/?faction=ninjas"))
    assert "Lions and Dragons shared the victory" in war.do("end-campaign").summary
    assert "Ninjas (non-player)" in chronicle(war).replace("\\", "")
    assert Faction.objects.get(
        campaign=new_season(war.books_for(war.gm), "Next", "present"), key="ninjas"
    ).npc
    war.do("undo")
    war.do("set-npc", faction="ninjas", npc=False)
    war.do("edit", by=kai, faction="ninjas", name="Shadows")


def test_only_a_gm_founds_a_non_player_faction(new_war):
    ann = new_war.member("ann")
    new_war.campaign.members.filter(user=ann).update(may_found=True)
    horde = {"name": "Horde", "headquarters": "Pit"}
    assert new_war.refused("found-faction", by=ann, npc=True, **horde).code == "forbidden"
    assert "npc" not in form_in(new_war.client(ann).get(f"{SITE}desk/found/"), "found-faction")
    send(new_war.client(), f"{SITE}desk/found/", "found-faction", {**horde, "npc": "on"})
    assert new_war.faction("horde").npc


@pytest.mark.parametrize("force", [False, True])
def test_the_absent_follow_their_garrison_orders_and_no_others(war, force):
    order(war, "dragons", garrisons={"ash-hold": ["axe-1"]})
    order(war, "ninjas", side="meddler", units=["shade-1"])
    war.do("change-settings", settings={"absent_ground_safe": False})
    war.do("set-attendance", absent=["dragons", "ninjas"])
    declare(war)
    shown = text(war.client(war.member("ann", factions=["lions"])).get(f"{SITE}battles/battle-1/"))
    assert "Dragons will garrison all who fit" in shown  # the orders are secret until they are followed
    war.do("close-muster", force=force)
    assert war.state["battles"][0]["starting_values"] == {"lions": 2, "dragons": 1}


def test_a_plan_is_tried_when_an_offensive_is_dealt_again(war):
    plan(war, war.member("bob", factions=["dragons"]), ASSAULT | {"battlefield": "dojo"})
    war.do("set-attendance", absent=["lions"])
    declare_due_plans()
    assert [(each["offensive"], each["place"]) for each in war.state["battles"]] == [("dragons", "Dojo")]


def test_a_deadline_ends_a_development_with_nobody_in_it(war, monkeypatch):
    timed = start(war, monkeypatch)
    war.do("set-attendance", absent=["lions", "dragons", "ninjas"])
    assert (war.state["phase"], war.state["waiting_for"]) == ("development", [])
    check_round_trip(war)
    timed.wait(48)
    assert (timed.moves, war.state["offensives"]) == (["close-development"], ["dragons"])


def test_a_players_own_bricks_wait_for_a_gm_in_person(war, monkeypatch):
    ann = war.member("ann", factions=["lions"])
    quest = {"kind": "quest", "place": "Cave", "level": 1, "prize": "Gem"}
    steps = [
        {"type": "declare-offensive", "faction": "lions", **quest},
        {"type": "muster", "faction": "lions", "units": ["leona"]},
        {"type": "close-muster", "force": True},
    ]
    war.do("batch", commands=steps)
    assert war.refused("report-result", by=ann, faction="lions", bricks=BRICKS).code == "forbidden"
    war.do("undo")
    war.do("batch", commands=[{"type": "change-settings", "settings": {"bricks_by_hand": True}}, *steps])
    timed = start(war, monkeypatch)
    war.do("report-result", by=ann, faction="lions", bricks=BRICKS)
    assert told(war.gm, "Check it, and confirm it.")
    assert war.refused("confirm-result", by=ann, faction="lions").code == "forbidden"
    timed.wait(60)
    assert not war.battle().confirmed
    check_round_trip(war)
    send(war.client(), f"{SITE}battles/battle-1/spoils/", "confirm-result")
    work.catch_up(war.campaign.pk)
    statement = war.client().get(f"{SITE}factions/lions/statement/glory/")
    assert "Counted by hand: 4 Glory and 2 Sacrifice to Lions." in text(statement)
    assert statement.context["moves"][0].rules == ["P5", "F5"]


def test_a_clubs_prices_are_typed_as_a_list_and_shown_in_development(war):
    gm, rules = war.client(), f"{SITE}desk/house-rules/"
    assert "If blank, the house prices: 1, 2, 3…" in text(gm.get(rules))
    refused = send(gm, rules, "change-settings", {"settings.alert_prices": "5, 1,000"})
    assert refused.status_code == 400 and 'value="5, 1,000"' in refused.text
    send(gm, rules, "change-settings", {"settings.alert_prices": "5,7, 1000"})
    assert form_in(gm.get(rules), "change-settings")["settings.alert_prices"] == "5, 7, 1000"
    war.to_development()
    assert "7 bricks" in text(gm.get(f"{SITE}factions/lions/develop/"))
    needs = gm.get(f"{SITE}factions/lions/what-if/unit/?size=3&value=3").context["needs"]
    assert needs.bricks.cost == 1007
    send(gm, rules, "change-settings", {"settings.alert_prices": ""})
    assert war.state["settings"]["alert_prices"] == []


def test_a_campaign_that_starts_at_round_7_has_no_earlier_ones(new_war):
    war, gm = new_war, new_war.client()
    war.found("Lions", "Lion Keep")
    war.found("Dragons", "Ash Hold")
    send(gm, f"{SITE}setup/?step=start", "start-campaign", {"round": "7", "offensive": "dragons"})
    assert (war.state["round"], war.state["offensives"]) == (7, ["dragons"])
    assert gm.get(f"{SITE}gazette/").url == f"{SITE}gazette/7/"
    war.do("add-battlefield", name="Moor")
    war.next_round()

    gazette = gm.get(f"{SITE}gazette/7/")
    assert "Moor is new on the map" in text(gazette) and "gazette/6/" not in gazette.text
    charts = gm.get(f"{SITE}standings/")
    assert [round for round, _ in charts.context["charts"][0]["table"]] == [6, 7, 8]
    assert "Round 6 is the founding" in text(charts)
    assert 'min="6" max="8" value="6"' in gm.get(f"{SITE}map/?round=6").text
    assert "At the founding" in text(gm.get(f"{SITE}map/?round=6"))
    assert f"{SITE}history/standings/7/" in gm.get(f"{SITE}history/standings/0/").text
    assert f"{SITE}history/standings/0/" in gm.get(f"{SITE}history/standings/7/").text
    for path in ("gazette/6/", "map/?round=5", "history/standings/6/"):
        assert gm.get(SITE + path).status_code == 404
    headings = [line for line in chronicle(war).splitlines() if line.startswith("## ")]
    assert headings == ["## The founding", "## Round 7", "## Round 8"]
    with pytest.raises(Refusal, match="the first here is 7"):
        chronicle(war, round="3")

    copy = check_round_trip(war)
    copy.next_round()
    assert (copy.campaign.first_round, copy.campaign.round) == (7, 9)
    found = json.loads(export(war))
    found["campaign"]["first_round"] = 6
    with pytest.raises(Refusal, match="standings"):
        imported(json.dumps(found).encode())
    assert new_season(war.books_for(war.gm), "Next", "founding").first_round == 1


def test_the_result_form_counts_bricks_by_hand_for_those_who_may(war):
    page, gm, ann = f"{SITE}battles/battle-1/result/", war.client(), war.member("ann", factions=["lions"])
    war.assault("lions", "ash-hold", ["spear-1"])
    assert "bricks.lions.glory" not in form_in(war.client(ann).get(page), "report-result")
    half = send(gm, page, "report-result", {"bricks.lions.glory": "4"})
    assert "Give the Sacrifice of Lions too" in half.text
    typed = {**form_in(half, "report-result"), "bricks.lions.sacrifice": "0"}
    preview = gm.post(page, typed)
    assert "Counted by hand: 4 Glory and 0 Sacrifice to Lions." in text(preview)
    gm.post(page, {**form_in(preview, "report-result"), "send": preview.context["seal"]})
    work.catch_up(war.campaign.pk)
    assert (war.faction("lions").glory, war.faction("dragons").glory) == (4, 0)
