from decimal import Decimal

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.commands.settings import SettingsFields
from factions.colours import PALETTE
from tests.support.chromium import submit
from tests.support.drawn_forms import form_in, send
from tests.support.war import border_war

DESK = "/c/border-war/desk/"
RULES, FOUND, RULINGS = f"{DESK}house-rules/", f"{DESK}found/", f"{DESK}rulings/"
PAGES = [DESK, RULES, FOUND, RULINGS, f"{DESK}end/", f"{DESK}retire/lions/", f"{RULINGS}faction/lions/"]
UNIT_PAGES = [f"{RULINGS}?among=units", f"{RULINGS}unit/spear-1/", f"{RULINGS}battlefield/lion-keep/"]


def last(war):
    return war.campaign.entries.latest("revision")


def test_the_desk_is_the_gms_alone(war):
    others = {
        war.member("own", factions=["lions"]): 403,
        war.member("other", factions=["dragons"]): 403,
        war.member("watcher", "spectator"): 403,
        User.objects.create(username="outsider"): 404,
    }
    revision = war.campaign.revision
    for user, status in others.items():
        client = war.client(user)
        for url in PAGES:
            assert client.get(url).status_code == status
            assert client.post(url, {"command": "end-campaign"}).status_code == status
    assert war.campaign.revision == revision


def test_names_stay_text_and_queries_stay_few(war):
    client = war.client()

    def counts():
        for url in PAGES + UNIT_PAGES:
            with CaptureQueriesContext(connection) as seen:
                answer = client.get(url)
            assert answer.status_code == 200
            assert "<img src=x>" not in answer.text
            yield len(seen)

    war.to_development()
    few = list(counts())
    for kind, key in (("faction", "lions"), ("battlefield", "lion-keep"), ("unit", "spear-1")):
        war.do("edit", **{kind: key}, name="<img src=x>")
    war.found("Pirates", "Cove", "Cutlass", count=28)
    assert list(counts()) == few
    assert max(few) <= 12


def test_house_rules_show_every_setting_and_save_what_changed(new_war):
    client = new_war.client()
    assert {f"settings.{name}" for name in SettingsFields().fields} <= form_in(
        client.get(RULES), "change-settings"
    ).keys()
    send(client, RULES, "change-settings")
    assert last(new_war).changes == []
    typed = {
        "settings.hero_cost": "2½",
        "settings.loss_steps": "0.25, 1",
        "settings.alert_limits_size": "false",
    }
    assert send(client, RULES, "change-settings", typed).status_code == 302
    settings = new_war.books.settings
    assert (settings.hero_cost, settings.loss_steps, settings.alert_limits_size) == (2.5, (0.25, 1), False)
    assert client.get(RULES).text.count(">Changed<") == 3


def test_refused_house_rules_keep_what_was_typed(war):
    typed = {"settings.hero_cost": "7", "settings.treasure_share": "50"}
    answer = send(war.client(), RULES, "change-settings", typed)
    assert answer.status_code == 400
    assert form_in(answer, "change-settings", **typed)
    assert war.books.settings.hero_cost == 2


def test_founding_in_setup(new_war):
    client = new_war.client()
    typed = {"name": "Owls", "headquarters": "Oak", "budget": "lots", "colour": PALETTE["teal"]}
    assert form_in(send(client, FOUND, "found-faction", typed), "found-faction", **typed)
    assert send(client, FOUND, "found-faction", {**typed, "budget": "12,5"}).status_code == 302
    owls = new_war.faction("owls")
    assert (owls.budget, owls.colour, owls.headquarters.fortification) == (12.5, PALETTE["teal"], 2)


def test_a_latecomer_waits_for_development_and_goes_on_to_recruit(war):
    client = war.client()
    early = client.get(FOUND)
    assert not form_in(early, "found-faction")
    assert "before the campaign starts or in development" in early.text
    war.to_development()
    answer = send(client, FOUND, "found-faction", {"name": "Owls", "headquarters": "Oak"})
    assert "/owls/" in answer.url
    assert (war.faction("owls").founded_in, war.faction("owls").colour) == (1, PALETTE["yellow"])


def test_adding_a_battlefield(war):
    typed = {"name": "Ford", "owner": "ninjas", "production": "-1"}
    assert form_in(send(war.client(), DESK, "add-battlefield", typed), "add-battlefield", **typed)
    send(war.client(), DESK, "add-battlefield", {**typed, "production": "2"})
    assert (war.battlefield("ford").owner.key, war.battlefield("ford").production) == ("ninjas", 2)


def test_away_and_back(war):
    client = war.client()
    send(client, DESK, "set-away", faction="ninjas")
    assert war.faction("ninjas").status == "away"
    refused = send(client, DESK, "set-away", faction="dragons")
    assert (refused.status_code, refused.context["refusal"].rule) == (409, "S5")
    send(client, DESK, "set-away", faction="ninjas")
    assert war.faction("ninjas").present


def test_retiring_says_first_what_will_follow(war):
    client, url = war.client(), f"{DESK}retire/ninjas/"
    assert "Ninjas retired, leaving Dojo unclaimed." in client.get(url).text
    assert war.faction("ninjas").present
    send(client, url, "retire")
    assert war.faction("ninjas").retired
    too_few = client.get(f"{DESK}retire/lions/")
    assert not form_in(too_few, "retire")
    assert "needs two present Factions" in too_few.text


def test_closing_development_and_ending(war):
    client = war.client()
    assert not form_in(client.get(DESK), "close-development")
    war.to_development()
    send(client, DESK, "close-development")
    assert war.campaign.round == 2
    send(client, f"{DESK}end/", "end-campaign")
    assert war.campaign.phase == "ended"
    assert {client.get(url).status_code for url in PAGES} == {200}


def test_during_a_battle_the_desk_says_when(war):
    war.assault("lions", "ash-hold", ["spear-1"])
    for url in [DESK, RULES, f"{DESK}end/", f"{DESK}retire/ninjas/"]:
        text = war.client().get(url).text
        assert "only do that between battles" in text
        assert url == DESK or '<button class="button' not in text
    desk = war.client().get(DESK)
    assert form_in(desk, "reopen-muster") and not any(
        form_in(desk, each) for each in ("order", "set-away", "set-npc")
    )
    engaged = war.client().get(f"{RULINGS}unit/spear-1/")
    assert "Rule on it once that is done" in engaged.text
    assert not form_in(engaged, "ruling")


def test_a_ruling_sends_only_what_the_gm_changed(war):
    client, url = war.client(), f"{RULINGS}faction/lions/"
    form = form_in(client.get(url), "ruling", budget="22", headquarters="lion-keep")
    war.do("ruling", faction="lions", budget=5, reason="Meanwhile")
    refused = client.post(url, {**form, "glory": "3"})
    assert refused.status_code == 400
    client.post(url, {**form_in(refused, "ruling", glory="3"), "reason": "Painted"})
    assert last(war).inputs == {"faction": "lions", "glory": 3, "reason": "Painted"}
    assert war.faction("lions").budget == Decimal(5)


@pytest.mark.parametrize("thing", ["faction/lions", "battlefield/dojo", "unit/kai", "unit/axe-1"])
def test_an_untouched_form_is_no_ruling(war, thing):
    answer = send(war.client(), f"{RULINGS}{thing}/", "ruling", {"reason": "Oops"})
    assert "Every figure is as it was" in answer.text
    assert form_in(answer, "ruling", reason="Oops")


def test_a_ruling_can_leave_a_battlefield_unclaimed(war):
    send(war.client(), f"{RULINGS}battlefield/dojo/", "ruling", {"owner": "", "reason": "Flood"})
    assert last(war).inputs == {"battlefield": "dojo", "owner": None, "reason": "Flood"}


def found_rows(client, **query):
    return [(row["name"], row["count"], row["one"]) for row in client.get(RULINGS, query).context["page"]]


def test_the_destroyed_are_found_and_brought_back(war):
    client = war.client()
    war.do("ruling", unit="axe-2", destroyed=True, reason="Fell")
    assert found_rows(client, among="units", q="dragons axe") == [("Axe", 5, "axe-6")]
    assert found_rows(client, among="destroyed") == [("Axe", 1, "axe-2")]
    send(client, f"{RULINGS}unit/axe-2/", "ruling", {"destroyed": "false", "reason": "Found it"})
    assert war.unit("axe-2").gone == ""


def test_lost_loot_is_found_and_brought_back(war):
    client = war.client()
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Gem")
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    war.do("report-result", locals_lost=4, loot={"prize": "lions"})
    if not war.battle().confirmed:
        war.do("confirm-result")
    send(client, f"{RULINGS}loot/gem/", "ruling", {"lost": "on", "reason": "Dropped"})
    assert (found_rows(client, among="loot"), found_rows(client, among="lost")) == ([], [("Gem", 1, "gem")])
    send(client, f"{RULINGS}loot/gem/", "ruling", {"lost": "false", "reason": "Under the sofa"})
    assert war.loot("gem").owner.key == "lions"


def test_the_finder_is_paged_and_keeps_to_its_campaign(war):
    border_war()
    war.do("batch", commands=[{"type": "add-battlefield", "name": f"Hill {n}"} for n in range(25)])
    rows = found_rows(war.client(), among="battlefields", page=2)
    assert [name for name, *_ in rows] == ["Dojo", "Ash Hold", "Lion Keep"]
    for wrong in ("?among=cats", "cat/lions/", "unit/lions/"):
        assert war.client().get(RULINGS + wrong).status_code == 404


def test_the_order_changes_and_is_undone_without_javascript(open_page):
    war = border_war()
    page = open_page(war.gm, DESK, java_script_enabled=False)
    for step in ("Move Ninjas up", "Move Lions down"):
        page.get_by_text("Factions, in order").click()
        submit(page.get_by_role("button", name=step))
    assert [each["key"] for each in war.state["factions"]] == ["ninjas", "lions", "dragons"]
    page.get_by_role("link", name="Undo", exact=True).click()
    submit(page.get_by_role("button", name="Undo it"))
    assert [each["key"] for each in war.state["factions"]] == ["lions", "ninjas", "dragons"]
