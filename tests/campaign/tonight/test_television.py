"""The view for a television."""

from django.test import Client
from playwright.sync_api import expect

from ledger.access import spectator_link
from tests.campaign.plans.test_plans import ASSAULT, plan
from tests.campaign.tonight.test_tonight import SITE, add_night
from tests.support.war import War, border_war

TV = f"{SITE}tv/"
# Anything of the lists or the map that is off the screen, or too small to read.
MISFITS = """() => [...document.querySelectorAll("li, .tv-map > svg, .tv-name b, .tv-tables h2")].filter((each) => {
    const {right, bottom} = each.getBoundingClientRect(), row = each.closest("li")?.getBoundingClientRect();
    return right > innerWidth || bottom > Math.min(innerHeight, (row?.bottom ?? 1e9) + 1)
        || parseFloat(getComputedStyle(each).fontSize) < 14;
}).map((each) => each.textContent.trim().slice(0, 40))"""


def test_it_is_the_same_for_a_gm_a_player_and_the_spectator_link(war):
    ann, fan = war.member("ann", factions=["dragons"]), Client()
    fan.get(spectator_link.renew(war.campaign).get_absolute_url())
    add_night(war, place="12 Secret Street")
    plan(war, ann, ASSAULT | {"battlefield": "dojo"})
    gm = war.client()
    gm.post(f"{SITE}desk/", {"command": "move-offensive", "to": "ninjas"})
    [shown] = {each.get(TV).text for each in (gm, war.client(ann), fan)}
    assert "The Offensive of Ninjas" in shown and "Secret" not in shown
    assert "An extra Offensive went" in gm.get(SITE).text  # it has not used up the GM's message


def biggest_war():
    war = War(offensives_per_round=32)
    names = [f"The Most Honourable and Ancient Company number {number}" for number in range(32)]
    steps = [
        {"type": "found-faction", "name": name, "headquarters": f"Fort {at}"} for at, name in enumerate(names)
    ]
    war.do("batch", commands=steps)
    keys = [each["key"] for each in war.state["factions"]]
    steps = [{"type": "add-battlefield", "name": f"Hill {at}", "owner": keys[at % 32]} for at in range(468)]
    for start in range(0, len(steps), 200):
        war.do("batch", commands=steps[start : start + 200])
    war.do("start-campaign")
    return war


def test_the_biggest_campaign_fits_the_screen(open_page):
    page = open_page(biggest_war().gm)
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(TV)
    assert [page.locator(each).count() for each in (".tv-tables > li", ".tv-ladder li")] == [32, 32]
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        1920,
        1080,
    ]
    assert page.evaluate(MISFITS) == []


def test_it_follows_play_through_a_dropped_connection_and_a_revoked_link(open_page):
    war = border_war()
    page = open_page(None, spectator_link.renew(war.campaign).get_absolute_url(), width=1920)
    page.clock.install()
    page.goto(TV)
    page.evaluate("window.stayed = true")

    def until(selector, words):
        for _ in range(40):
            page.clock.run_for(3000)
            page.wait_for_timeout(100)
            if words in page.locator(selector).inner_text():
                break
        expect(page.locator(selector)).to_contain_text(words, timeout=1)

    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    until(".tv-tables", "Assault on Ash Hold")
    page.context.set_offline(True)
    until("#trouble", "No connection")
    war.do("call-off", faction="lions")
    page.context.set_offline(False)
    until(".tv-tables", "The Offensive of Lions")
    expect(page.locator("#trouble")).to_be_hidden()
    spectator_link.turn_off(war.campaign)
    war.do("pass-offensive", faction="lions")
    until("#trouble", "sign in again")
    assert page.evaluate("window.stayed") and "Time to build up" not in page.content()


def test_an_ally_does_not_push_the_defender_off_a_table(open_page):
    war = War()
    for name in ("Lion Knights", "Skull Pirates", "Shadow Ninjas"):
        war.found(name, f"Home of {name}", "Spear")
    war.do("start-campaign")
    war.do("set-teams", teams=[{"name": "North", "factions": ["lion-knights", "shadow-ninjas"]}])
    war.do("declare-offensive", faction="lion-knights", kind="assault", battlefield="home-of-skull-pirates")
    war.do("choose-side", faction="shadow-ninjas", side="attacker")
    page = open_page(war.gm, f"/c/{war.slug}/tv/", width=1280)
    for rows in (21, 13, 8):
        page.locator(".tv-tables > li").evaluate(
            "(table, rows) => table.style.maxHeight = `${rows}rem`", rows
        )
        expect(page.locator(".table-sides .chip", has_text="Skull Pirates")).to_be_in_viewport(ratio=0.5)
