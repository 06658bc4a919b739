"""The ready-made campaigns, a club's own prices, and saved house rules."""

import pytest

from campaign.core.saved_rules import MOST_SAVED, save_rules
from campaign.starting.ready_made import ready_made
from ledger.models import Campaign
from tests.support.walking import JSON
from tests.support.war import War

API, KEEP = "/api/v1/", "/c/border-war/desk/house-rules/keep/"


@pytest.mark.parametrize(
    ("key", "factions", "tables"), [("duel", 2, 1), ("kingdoms", 4, 1), ("club", 8, 2), ("horde", 5, 1)]
)
def test_a_ready_made_campaign_can_be_played_at_once(new_war, key, factions, tables):
    state = new_war.client().post(f"{API}ready-made/", {"campaign": key}, JSON).json()
    assert (state["name"], state["round"], state["revision"]) == (ready_made()[key].name, 1, 1)
    assert (len(state["factions"]), len(state["offensives"])) == (factions, tables)
    assert [each["name"] for each in state["factions"] if each["npc"]] == ["Underbed Horde"] * (
        key == "horde"
    )
    assert all(unit["stat_card"] for unit in state["units"])
    assert all(card["weapons"] and card["armor"] for card in state["stat_cards"])
    armies = {each["key"]: [] for each in state["factions"] if not each["npc"]}
    for unit in state["units"]:
        armies.get(unit["faction"], []).append(unit)
    assert {sum(unit["value"] for unit in army) for army in armies.values()} == {20}
    assert (state["goal"]["at_least"] or 0) <= len(state["battlefields"])

    war, first = War.latest(), state["offensives"][0]
    war.assault(first, state["factions"][-1]["headquarters"], [unit["key"] for unit in armies[first]])
    assert war.battle().phase == "deployment"


def test_the_ready_made_page_takes_a_name_and_the_books_prices(new_war):
    gm = new_war.client()
    assert [each["key"] for each in gm.get(f"{API}ready-made/").json()["results"]] == list(ready_made())
    typed = {"campaign": "club", "name": "Ours", "settings.alert_prices": "5, five"}
    refused = gm.post("/new/ready-made/", typed)
    assert refused.status_code == 400 and Campaign.objects.count() == 1
    assert 'value="5, five"' in refused.text and 'value="club" checked' in refused.text
    assert (
        gm.post("/new/ready-made/", typed | {"campaign": "duel", "settings.alert_prices": "5, 6"}).url
        == "/c/ours/"
    )
    assert War.latest().books.settings.alert_prices == (5, 6)


def test_house_rules_are_saved_picked_and_forgotten_by_their_owner_alone(new_war):
    gm, ann = new_war.client(), new_war.client(new_war.member("ann"))
    assert "house_rules" not in gm.get("/new/").text
    new_war.do("change-settings", settings={"hero_cost": 3.5, "alert_prices": [5, 5, 2]})
    assert ann.post(KEEP, {"name": "Mine"}).status_code == 403
    for _ in range(2):
        assert "hero cost from 2 to 3.5" in gm.post(KEEP, {"name": "Tuesdays"}, follow=True).text
    [saved] = gm.get(f"{API}house-rules/").json()["results"]
    assert ann.get(f"{API}house-rules/").json()["results"] == []
    assert "Tuesdays" in gm.get("/new/").text and "Tuesdays" not in ann.get("/new/").text

    picked = {"name": "Next", "house_rules": saved["id"]}
    gm.post("/new/ready-made/", picked | {"campaign": "duel", "settings.alert_prices": ""})
    assert War.latest().books.settings == new_war.books.settings
    made = gm.post(f"{API}campaigns/", picked | {"settings": {"hero_cost": 4}}, JSON).json()["settings"]
    assert (made["hero_cost"], made["alert_prices"]) == (4, [5, 5, 2])
    assert ann.post(f"{API}campaigns/", picked, JSON).json()["field"] == "house_rules"
    assert ann.delete(f"{API}house-rules/{saved['id']}/").status_code == 404

    gm.post(KEEP, {"forget": saved["id"]})
    assert "no such house rules" in gm.post("/new/", picked).text
    again = gm.post(f"{API}house-rules/", {"name": "Again", "settings": {"start_budget": 12}}, JSON).json()
    assert (again["settings"]["start_budget"], again["settings"]["hero_cost"]) == (12, 2)
    assert gm.delete(f"{API}house-rules/{again['id']}/").status_code == 204
    for number in range(MOST_SAVED):
        save_rules(new_war.gm, str(number), {})
    assert [gm.post(KEEP, {"name": name}).status_code for name in ("0", "One more")] == [302, 400]
