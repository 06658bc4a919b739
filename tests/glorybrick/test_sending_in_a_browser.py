"""Any form, on a phone whose connection has gone: the page stays, and nothing typed or tapped is lost."""

import re

import pytest
from playwright.sync_api import expect

from battles.models import Story
from ledger.models import Campaign
from tablegames.models import SavedDeck
from tests.support.tabletop import address, melee

TALE = "The gate fell.\nThen the keep."


@pytest.fixture
def war(transactional_db):
    return melee()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def send_again(page):
    page.context.set_offline(False)
    with page.expect_navigation():
        press(page, "Send it again")
    expect(page.locator("#unsent")).to_have_count(0)
    assert page.evaluate("Object.keys(localStorage)") == ["reader"]


def test_a_story_outlasts_a_cut_connection_and_a_closed_page(war, open_page):
    page = open_page(war.gm, address(war, "story"), permissions=["clipboard-read"])
    page.get_by_label("Words of panel 1").fill("The gate fell.")
    page.context.set_offline(True)
    press(page, "Publish")
    expect(page.locator("#unsent")).to_contain_text("Not sent: no connection")
    expect(page.locator("#unsent")).to_be_in_viewport()
    page.get_by_label("Words of panel 1").fill(TALE)
    page.get_by_text("Copy what you typed").click()
    press(page, "Copy the text")
    assert TALE in page.evaluate("navigator.clipboard.readText()")

    page.context.set_offline(False)
    page.goto("/rules/")
    expect(page.locator("#unsent")).to_contain_text("Then the keep.")
    page.get_by_role("link", name="Open its page").click()
    expect(page.get_by_label("Words of panel 1")).to_have_value(TALE)
    expect(page.locator("[data-editor-status]")).to_have_text(re.compile("Saved|Saves as"))
    assert not Story.objects.exists()
    send_again(page)
    assert Story.objects.get().text == TALE


def test_a_command_whose_answer_is_lost_counts_once(war, open_page):
    page, revision = open_page(war.gm, address(war, "combat")), war.campaign.revision

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/combat/", lose_the_answer, times=1)
    page.locator("#force-ninjas").get_by_text("More moves").click()
    press(page, "Ask to join Lions")
    expect(page.locator("#unsent")).to_contain_text("Ask to join Lions")
    send_again(page)
    assert war.campaign.revision == revision + 1
    expect(page.locator("#request-ninjas")).to_contain_text("Ninjas asked to join Lions")


def test_a_plain_form_is_kept_too_but_never_a_password(war, open_page):
    page = open_page(war.gm, "/accounts/")
    page.get_by_label("Your password").fill("a secret")
    page.context.set_offline(True)
    page.get_by_label("Your password").press("Enter")
    expect(page.locator("#unsent")).to_contain_text("while this page is open")
    assert "a secret" not in page.evaluate("JSON.stringify(localStorage) + document.body.textContent")

    page.context.set_offline(False)
    page.goto("/new/")
    page.get_by_label("Name").fill("Toy Chest")
    page.context.set_offline(True)
    page.get_by_label("Name").press("Enter")
    expect(page.locator("#unsent")).to_contain_text("kept on this device")
    send_again(page)
    assert Campaign.objects.filter(name="Toy Chest").count() == 1


def test_a_story_waits_for_its_author_to_sign_in_again(war, open_page):
    page = open_page(war.gm, address(war, "story"))
    page.get_by_label("Words of panel 1").fill(TALE)
    session = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    press(page, "Publish")
    expect(page.locator("#unsent")).to_contain_text("you have been signed out")
    page.context.add_cookies(session)
    page.reload()
    send_again(page)
    assert Story.objects.get().text == TALE


def test_save_back_save_is_one_deck(war, open_page):
    page = open_page(war.gm, "/decks/new/")
    for copies in "12":
        page.locator("#builder [name=name]").fill("Mine")
        page.locator("#builder [name^='cards.']").first.evaluate("(box, n) => { box.value = n }", copies)
        with page.expect_navigation():
            page.locator("#builder .button-primary").click()
        page.go_back()
    assert list(SavedDeck.objects.get().cards.values()) == [2]


@pytest.mark.parametrize("script", [False, True])
def test_conceding_asks_first(war, open_page, script):
    page = open_page(
        war.gm, address(war, "combat"), width=1280 if script else 375, java_script_enabled=script
    )
    page.get_by_text("More moves").first.click()
    form, revision = page.locator("form:has([value=concede]):visible"), war.campaign.revision
    yes = form.get_by_role("button", name="Yes, concede")
    for shown in (True, False, True):
        form.locator("summary").click()
        expect(yes).to_be_visible(visible=shown)
    assert war.campaign.revision == revision
    with page.expect_navigation():
        yes.click()
    assert war.campaign.entries.get(revision=revision + 1).type == "concede"
