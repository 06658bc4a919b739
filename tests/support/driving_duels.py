"""Playing a duel through its page, in a browser."""

from itertools import cycle

from playwright.sync_api import expect

from tests.support.chromium import submit

# In the order that a hasty player would press them.
NEXT = ["#duel .answer", "#duel .prompt .lit", "#hand .lit", "#duel .lit", "#end-turn"]


def press(page, selector):
    """Press something on the table, and wait until the table is drawn again."""
    page.evaluate("document.getElementById('duel').dataset.old = ''")
    page.locator(selector).first.click()
    page.wait_for_selector("#duel:not([data-old], [aria-busy])")


def is_over(page):
    return page.locator("#duel[data-winner]").count() > 0


def life(page, whose="you"):
    return int(page.locator(f"#life-{whose} b").inner_text())


def expect_question(page, words):
    """Wait for the table to ask this, as it does a second or so after the opponent's move."""
    expect(page.locator("#question h2")).to_have_text(words, timeout=20_000)


def play_on(page, passive=False):
    """Make moves for as long as it is this page's move. A passive player only ends its turns."""
    wanted = ["#duel .answer:not(.button-primary)", "#end-turn"] if passive else NEXT
    while selector := page.evaluate("all => all.find((each) => document.querySelector(each))", wanted):
        press(page, selector)


def play_to_the_end(*pages, passive=()):
    """Play one page against the computer, or two against each other. Each ends on the finished duel.

    It is much quicker if one of two is `passive`, and that one loses.
    """
    for _, page in zip(range(400), cycle(pages)):
        page.reload()  # quicker than waiting for the page to notice
        play_on(page, page in passive)
        if is_over(page):
            break
    for page in pages:
        page.reload()
        expect(page.locator("#duel[data-winner]")).to_be_visible()


def concede(page):
    page.locator("#concede summary").click()
    submit(page.get_by_role("button", name="Yes, concede"))
    expect(page.locator("#duel[data-winner]")).to_be_visible()
