"""Bringing back a dismissed unit and removing a wrong Faction, by their pages."""

import json

from bs4 import BeautifulSoup

from tablegames.games import games


def send(client, address, form, leaving=(), **typed):
    boxes = [each for each in form.select("[type=checkbox][checked]") if each["name"] not in leaving]
    inputs = [*form.select("input[name]:not([type=checkbox])"), *boxes]
    sent = {each["name"]: each.get("value", "on") for each in inputs}
    sent |= {
        each["name"]: each.select_one("[selected]")["value"] for each in form.select("select:has([selected])")
    }
    return client.post(address, sent | typed)


def drawn(client, address):
    return BeautifulSoup(client.get(address).text, "html.parser")


def test_the_desk_finds_a_dismissed_unit_and_brings_it_back(war):
    war.to_development()
    war.do("dismiss-unit", faction="lions", unit="leona")
    client = war.client()
    address = drawn(client, "/c/border-war/desk/rulings/?among=dismissed").select_one("li a.button")["href"]
    form = drawn(client, address).select_one("form.card")
    assert "Dismissed" in form.select_one("[type=checkbox][name=destroyed]").find_parent("label").text
    assert send(client, address, form, leaving=["destroyed"], reason="A slip").status_code == 302
    assert war.unit("leona").gone == ""
    assert "back in the Army" in war.campaign.entries.latest("revision").summary


def test_only_a_gm_removes_a_faction_and_what_is_left_exports_and_imports(new_war):
    war, address = new_war, "/c/border-war/setup/?step=factions"
    war.found("Loins", "Keep", "Spear", hero="Leona")
    war.found("Dragons", "Ash Hold", "Axe")
    game = next(iter(games().values()))
    line = game.starters[0]
    war.do(
        "set-profile", faction="loins", game=game.key, units=["spear-1"], kind=line.kind, profile=line.profile
    )
    ann, client = war.member("ann", factions=["loins"]), war.client()
    assert war.refused("remove-faction", by=ann, faction="loins").code == "forbidden"
    form = drawn(client, address).select_one("[name=faction][value=loins]").find_parent("form")
    assert send(client, address, form).status_code == 302
    assert [each["key"] for each in war.state["factions"]] == ["dragons"]
    assert war.client(ann).get("/c/border-war/", follow=True).status_code == 200
    war.found("Lions", "Keep", "Spear", hero="Leona")
    exported = json.loads(client.get("/api/v1/campaigns/border-war/export/").getvalue())
    answer = client.post("/api/v1/campaigns/import/", exported, "application/json")
    assert answer.status_code == 201, answer.text
    assert answer.json()["units"] == war.state["units"]
