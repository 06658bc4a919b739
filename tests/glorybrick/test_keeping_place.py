"""A purchase keeps its place on the page, and what the site says about it is seen."""

from playwright.sync_api import expect

from tests.support.chromium import submit
from tests.support.war import border_war

DEVELOP = "/c/border-war/factions/lions/develop/"
TO = "(button, y) => scrollBy(0, button.getBoundingClientRect().top - y)"


def rich_war():
    war = border_war()
    war.do("ruling", faction="lions", glory=40, sacrifice=40, reason="Rich")
    war.to_development()
    return war


def top(locator):
    return locator.bounding_box()["y"]


def test_a_purchase_or_a_refusal_leaves_the_form_and_the_folds_as_they_were(open_page):
    war = rich_war()
    page = open_page(war.gm, DEVELOP)
    page.set_default_timeout(10_000)
    page.get_by_text("Spotlight a new Battlefield").click()
    form = page.locator("#fortify-lion-keep")
    button = form.get_by_role("button")
    for y in (520, 200):
        button.evaluate(TO, y)
        before = top(form)
        submit(button)
        expect(page.locator("#said")).to_be_in_viewport(ratio=1)
        assert abs(top(form) - before) <= 1
        said = page.locator("#said").bounding_box()
        assert not said["y"] - 44 < top(button) < said["y"] + said["height"]
        expect(page.locator("#spotlight-battlefield")).to_be_visible()
    assert war.battlefield("lion-keep").fortification == 4

    page.reload()
    expect(page.locator("#spotlight-battlefield")).to_be_visible()
    form.locator("[name=expected_round]").evaluate("box => { box.value = 9 }")
    before = top(form)
    submit(button)
    expect(page.locator(".refusal")).to_be_in_viewport(ratio=1)
    expect(page.locator(".refusal")).to_be_focused()
    assert abs(top(form) - before) <= 1

    submit(page.get_by_role("button", name="Finish"))  # on to another Faction's page
    assert page.evaluate("scrollY") == 0


def test_with_no_script_an_anchor_keeps_the_place(open_page):
    page = open_page(rich_war().gm, DEVELOP, java_script_enabled=False)
    form = page.locator("#fortify-lion-keep")
    submit(form.get_by_role("button"))
    expect(form).to_be_in_viewport(ratio=1)
    expect(page.locator("#said")).to_be_in_viewport(ratio=1)
    said = page.locator("#said").bounding_box()
    assert page.evaluate("scrollY") > 0 and said["y"] + said["height"] <= top(form)
