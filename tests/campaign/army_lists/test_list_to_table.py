"""From a pasted list to the table, on a phone."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from factions.models import Unit
from tests.support.war import War

SITE = "/c/border-war/"
POST = """[b]The Lion Guard (11Ü)[/b]
Lady Stud (Hero)
6x Rifleman (1Ü each)
  Action: d6, Move: 5", Armor: 4
  - Rifle: Use 3, Range 10", Damage 1d6+1
Lucky Charm
Pikeman: 3
Total: 11Ü
See you Friday!"""


def test_a_forum_list_is_bought_photographed_mustered_and_read_in_the_tracker(open_page):
    war = War()
    war.found("Lions", "Lion Keep")
    war.found("Dragons", "Ash Hold", "Axe")
    page = open_page(war.member("leo", factions=["lions"]), f"{SITE}factions/lions/list/", width=375)
    page.set_default_timeout(15_000)
    site = page.url.partition(SITE)[0] + SITE

    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).click()

    page.get_by_label("Or paste a list").fill(POST)
    press("Read the list")
    expect(page.get_by_role("group", name="Line 8")).to_contain_text("but the units read cost 12Ü")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("group", name="Line 6").get_by_role("button", name="Detail").click()
    expect(page.get_by_role("group", name="Line 8")).to_contain_text("It agrees with the units.")
    page.get_by_role("button", name="3 of them").click()
    expect(page.get_by_role("group", name="Line 7").locator(".army-doubt")).to_have_count(0)
    expect(page.locator("#sums")).to_contain_text("10 units for 11Ü")
    press("Buy them all")
    assert [unit.name for unit in war.books.find(Unit, hero=True)] == ["Lady Stud"]

    page.goto(f"{site}factions/lions/")
    page.locator(".collection").get_by_role("link", name="Rifleman").first.click()
    page.get_by_role("link", name="Photo", exact=True).click()
    Image.new("RGB", (800, 600), "red").save(photo := BytesIO(), "JPEG")
    page.set_input_files(
        "#photo", {"name": "rifles.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    )
    page.locator("canvas").wait_for()
    press("Save the photo")

    war.do("start-campaign")
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    page.goto(f"{site}battles/battle-1/muster/lions/")
    page.locator(".pick", has_text="Rifleman").get_by_role("spinbutton").fill("2")
    press("Muster")
    war.do("close-muster", force=True)
    war.do("begin-combat")
    page.goto(f"{site}battles/battle-1/combat/")
    page.locator(".card-peek > summary", has_text="Rifleman").click()
    card = page.locator(".card-peek .stat-card")
    expect(card.get_by_role("row", name='Rifle 3 10" 1d6+1')).to_be_visible()
    expect(card).to_contain_text("Lucky Charm")
    expect(card.locator(".stat-card-stats")).to_contain_text('Move5"')
    expect(card.locator("img")).not_to_have_js_property("naturalWidth", 0)
