"""Picking a target."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.core.targets import quest_levels, targets

PAGE = "/c/border-war/offensive/lions/"
DECLARE = {"command": "declare-offensive", "faction": "lions"}
QUEST = {**DECLARE, "form": "quest", "kind": "quest", "place": "Cave", "prize": "Orb", "defender": ""}


def test_the_stakes_shown_are_those_of_the_battle(war):
    [ash_hold, _] = targets(war.books, war.faction("lions"))
    answer = war.client().post(PAGE, {**DECLARE, "kind": "raid", "battlefield": "ash-hold"})
    assert answer.url == reverse("battle", args=[war.slug, "battle-1"])
    assert (ash_hold.treasure, ash_hold.resources) == (war.battle().treasure, 2) == (11, 2)


def test_a_target_that_is_not_allowed_says_why(war):
    war.do("add-battlefield", name="Moor")
    war.do("add-battlefield", name="Bog", owner="dragons")
    war.do("set-away", faction="ninjas")
    text = war.client().get(PAGE).text
    for why in ("Moor is unclaimed", "Bog has nothing to raid", "While away, Ninjas"):
        assert text.count(why) == 1
    buttons = [
        f"{kind} {place}" for kind in ("Assault", "Raid") for place in ("Moor", "Bog", "Dojo", "Lion Keep")
    ]
    assert [each for each in buttons if f'aria-label="{each}"' in text] == ["Assault Bog", "Raid Moor"]


def add_ground(war, numbers, **whose):
    war.do("batch", commands=[{"type": "add-battlefield", "name": f"Moor {n}", **whose} for n in numbers])


def test_the_page_does_not_grow_with_the_map_and_any_target_can_be_picked(war):
    def shown(query=""):
        text = gm.get(PAGE + query).text
        return re.findall(r'id="target-([\w-]+)"', text), len(text)

    gm = war.client()
    add_ground(war, range(1, 20))
    first, small = shown()
    add_ground(war, range(20, 200))
    assert shown()[0] == first and len(first) == 12
    assert shown()[1] - small < 10 and small < 50_000
    assert shown("?page=2")[0][0] == "moor-11"
    assert shown("?q=MOOR+199")[0] == ["moor-199"]
    assert shown("?q=dragons")[0] == ["ash-hold"]
    assert "Nothing matches “&lt;i&gt;”" in gm.get(PAGE + "?q=<i>").text
    assert shown("?target=lion-keep")[0] == []
    assert f"{PAGE}?target=moor-150#" in gm.get("/c/border-war/map/?place=moor-150").text
    assert shown("?target=moor-150")[0] == ["moor-150"]
    gm.post(PAGE + "?target=moor-150", {**DECLARE, "kind": "raid", "battlefield": "moor-150"})
    assert war.battle().place == "Moor 150"


def test_nor_do_the_other_pages_that_list_ground(war):
    develop, gm = "/c/border-war/factions/lions/develop/", war.client()
    paths = (develop, "/c/border-war/factions/lions/", "/c/border-war/battlefields/")
    add_ground(war, range(1, 51), owner="lions")
    war.do("ruling", reason="Fame", faction="lions", glory=9)
    war.to_development()
    before = [len(gm.get(path).text) for path in paths]
    add_ground(war, range(51, 101), owner="lions")
    assert all(len(gm.get(path).text) - was < 50 for path, was in zip(paths, before, strict=True))
    found = f"{develop}?q=moor+99"
    assert f'action="{found}#' in gm.get(found).text
    assert (
        gm.post(found, {"command": "add-production", "faction": "lions", "battlefield": "moor-99"}).url
        == found
    )


@pytest.mark.parametrize(("glory", "levels"), [(0, 1), (1, 1), (5, 3)])
def test_a_quest_costs_what_was_shown(war, glory, levels):
    war.do("ruling", reason="Fame", faction="lions", glory=glory, alert=3)
    shown = quest_levels(war.books, war.faction("lions"))[-1]
    war.client().post(PAGE, {**QUEST, "level": shown.level})
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    assert (shown.level, shown.locals_value) == (levels, war.battle().locals_value)
    assert shown.cost == glory - war.faction("lions").glory


def test_a_quest_for_a_prisoner(war):
    gm = war.client()
    assert "Seek the prisoner" not in gm.get(PAGE).text
    for unit in ("spear-1", "spear-2", "shade-1"):
        war.do("ruling", reason="Caught", unit=unit, held_at="ash-hold")
    with CaptureQueriesContext(connection) as seen:
        text = gm.get(PAGE).text
    assert len(seen) <= 12
    assert text.count("Spear of Lions, held by Dragons") == 1
    gm.post(PAGE, {**DECLARE, "kind": "quest", "place": "Pit", "level": "1", "prisoner": "spear-1"})
    assert (war.battle().prisoner.key, war.battle().defender.key) == ("spear-1", "dragons")


def test_a_refused_quest_keeps_what_was_typed(war):
    refused = war.client().post(PAGE, {**QUEST, "level": "2", "defender": "ninjas"})
    assert refused.status_code == 409
    for kept in ('value="Cave"', 'value="Orb"', 'value="ninjas" selected', "costs 2 Glory"):
        assert kept in refused.text


def test_only_its_own_player_can_use_an_offensive(war):
    passing = {"command": "pass-offensive", "faction": "lions"}
    for user in (war.member("bob", factions=["dragons"]), war.member("sue", "spectator")):
        assert 'name="command"' not in war.client(user).get(PAGE).text
        assert war.client(user).post(PAGE, passing).status_code == 403
    ann = war.client(war.member("ann", factions=["lions"]))
    assert ann.post(PAGE, passing).url == "/c/border-war/"
    assert 'name="command"' not in ann.get(PAGE).text
    assert ann.get("/c/border-war/offensive/nobody/").status_code == 404
