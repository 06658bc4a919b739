"""A card from its making to its picture, on a phone; and cards on paper."""

import io
import re

from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from playbook import presets
from tests.support.chromium import submit
from tests.support.war import War

SPILT = "cards => cards.filter(card => card.scrollHeight > card.clientHeight).map(card => card.innerText)"


def test_a_card_is_made_recruited_and_saved_as_a_picture(open_page):
    war = War()
    war.found("Lions", "Lion Keep", colour="#c9302c")
    page = open_page(war.member("ann", factions=["lions"]), "/c/border-war/factions/lions/")
    page.get_by_role("link", name="Make your first card").click()
    page.get_by_label("Name", exact=True).fill("Champion")
    page.get_by_role("link", name="Hero", exact=True).click()
    page.get_by_label("Sword").check()
    expect(page.locator(".card-preview")).to_contain_text(re.compile("Champion.*d10.*Sword", re.DOTALL))
    submit(page.get_by_role("button", name="Save the card"))

    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as a picture").click()
    picture = Image.open(saved.value.path()).convert("RGB")
    assert (saved.value.suggested_filename, picture.width) == ("champion.png", 1000)
    assert picture.getpixel((18, 700)) == (0xC9, 0x30, 0x2C)
    assert (255, 255, 255) in {colour for _, colour in picture.crop((40, 40, 400, 140)).getcolors(10**5)}

    page.goto("/c/border-war/factions/lions/")
    submit(page.get_by_role("button", name="Recruit Champion"))
    expect(page.locator(".collected-count")).to_have_text("×1")
    expect(page.locator(".collected-count")).to_be_in_viewport()
    assert war.faction("lions").budget == 28


def test_cards_print_nine_to_a_page_and_lose_nothing(open_page):
    war = War()
    war.found("Lions", "Lion Keep")
    war.found("Dragons", "Ash Hold")
    arms = [presets.weapon(kind)._asdict() for kind in presets.FOR_MINIFIGS]
    plain = {"type": "set-stat-card", "faction": "lions", "name": "Guard", "weapons": arms[:3]}
    war.do("batch", commands=[plain | presets.MINIFIG._asdict()] * 10)
    wide = "W" * 80
    war.do(
        "set-stat-card",
        faction="dragons",
        **dict.fromkeys(("name", "action", "move", "armor", "power"), wide),
        weapons=[*arms * 2, dict.fromkeys(("name", "use", "range", "damage", "notes"), wide)],
        equipment=["Rope"] * 30,
        specialties=["龍" * 500],
        notes="Ever so long. " * 100 + "The end.",
        scout=True,
        deflection=True,
        command_die=12,
    )
    page = open_page(war.gm, "/c/border-war/print/cards/?faction=lions", width=1000)
    for size in ("A4", "Letter"):
        pages = PdfReader(io.BytesIO(page.pdf(format=size))).pages
        assert [each.extract_text().count("Guard") for each in pages] == [9, 1], size
    box = page.locator(".cut-card").first.bounding_box()
    assert [round(box[side] * 25.4 / 96) for side in ("width", "height")] == [63, 88]
    page.goto("/c/border-war/print/cards/")
    assert page.eval_on_selector_all(".stat-card", SPILT) == []
    text = page.inner_text(".paper")
    assert [text.count(each) for each in ("Bazooka", "Rope", "龍", "Ever", "end.")] == [2, 30, 500, 100, 1]
