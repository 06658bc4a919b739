"""Two phones: a recorded battle waits on the GM's while a player changes the Army on another."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import leave_while_offline, submit
from tests.support.tabletop import fates, party
from tests.support.war import War, border_war


@pytest.mark.parametrize("dismissed", [1, 2])
def test_a_waiting_battle_is_settled_as_typed_or_comes_back_with_its_cause(open_page, dismissed):
    war = War()
    war.found("Dragons", "Ash Hold", "Axe")
    war.found("Greens", "Warren", "Goblin", count=3)
    war.do("recruit", faction="greens", name="Archer", count=5)
    war.do("start-campaign")
    war.to_development()
    gm = open_page(war.gm, f"/c/{war.slug}/record/")
    gm.locator("select[name=faction]").select_option("greens")
    gm.locator(".record-place select").select_option("ash-hold")
    for name, count in {"sent.goblin-1": "3", "sent.archer-1": "4", "garrison.axe-1": "6"}.items():
        gm.locator(f"[name='{name}']").fill(count)
    submit(gm.get_by_role("button", name="Check it"))
    gm.get_by_label("Close development").check()
    gm.locator("[name='units.archer-1.count']").first.fill("2")
    gm.locator("[name='conceded.dragons']").check()
    gm.get_by_label("What happened?").fill("The gate fell.")
    gm.context.set_offline(True)
    gm.get_by_role("button", name="Record the battle").click()
    expect(gm.locator("#draft")).to_contain_text("Waiting to be sent")
    gm.get_by_text("Copy what you typed").click()
    assert "The gate fell." in gm.get_by_label("The text to copy").input_value()
    leave_while_offline(gm)

    player = open_page(
        war.member("gob", factions=["greens"]), f"/c/{war.slug}/factions/greens/develop/archer-1/"
    )
    form = player.locator("#dismiss-unit")
    if not form.is_visible():
        form.locator("xpath=ancestor::details/summary").click()
    form.locator("[name=count]").fill(str(dismissed))
    submit(form.get_by_role("button", name="Dismiss"))

    gm.context.set_offline(False)
    gm.goto("/rules/")
    if dismissed == 2:
        expect(gm.locator("#outbox")).to_contain_text("Archer: 4 are counted, and the Army has 3.")
        gm.get_by_role("link", name="Open it").click()
        submit(gm.get_by_role("button", name="Carry on with it"))
        expect(gm.get_by_label("What happened?")).to_have_value("The gate fell.")
        expect(gm.locator("[name='sent.archer-3']")).to_have_value("4")
        gm.locator("[name='sent.archer-3']").fill("3")
        submit(gm.get_by_role("button", name="Record the battle"))
    else:
        expect(gm.locator("#outbox")).to_contain_text("Sent.")
    assert [each.name for each in party(war, "greens").fighters] == ["Goblin"] * 3 + ["Archer"] * (
        5 - dismissed
    )
    assert len(fates(war, "greens")) == 2
    assert war.battle().bennies_given == ({"dragons": 1} if dismissed == 1 else {})


def test_tonight_leads_to_the_form_with_no_connection(open_page):
    war = border_war()
    war.do("move-offensive", to="ninjas")
    gm = open_page(war.gm, f"/c/{war.slug}/desk/", service_workers="allow")
    for _ in range(100):
        if gm.evaluate("async (form) => Boolean(await caches.match(form))", f"/c/{war.slug}/record/"):
            break
        gm.wait_for_timeout(100)
    gm.context.set_offline(True)
    gm.context.route("**/*", lambda route: route.abort())
    for link, attacker in [("Record a battle", "lions"), ("Played already", "ninjas")]:
        submit(gm.get_by_role("link", name=link).last)
        expect(gm.locator("html[data-saved-at] select[name=faction]")).to_have_value(attacker)
        gm.go_back()
