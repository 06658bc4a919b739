"""The card table in a real browser."""

from playwright.sync_api import expect

from tests.support import driving_duels
from tests.support.cards import DRAGON, KING, NINJA, PAWN, LaidDuel
from tests.tablegames.duels.test_table import laid


def test_a_duel_against_the_computer_is_played_to_its_end_and_replayed(open_page):
    table = LaidDuel([KING], hand=[PAWN])
    table.foe.life = 16
    duel = laid(table, opponent=None)
    page = open_page(duel.challenger, duel.get_absolute_url())
    driving_duels.play_to_the_end(page)
    expect(page.locator("#question h2")).to_have_text("You win!")
    expect(page.locator("#duel-log")).to_contain_text("The computer summons Pawn.")
    assert driving_duels.life(page, "opponent") == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    page.get_by_role("link", name="Replay").click()
    driving_duels.press(page, "#turn-after")
    assert driving_duels.life(page, "opponent") == 4


def test_a_move_by_keyboard_or_without_scripts_reaches_the_other_table(open_page):
    duel = laid(LaidDuel([DRAGON], [NINJA]))
    hers = open_page(duel.challenger, duel.get_absolute_url(), java_script_enabled=False)
    his = open_page(duel.challenged, duel.get_absolute_url(), width=1280)
    his.locator("#figure-1").click()
    expect(his.locator(".reader:popover-open .pc-text")).to_contain_text("Reckless 2")
    his.keyboard.press("Escape")

    for name in ("Attack with Dragon", "Attack Ninja", "Yes: 5 ATK"):
        hers.get_by_role("button", name=name).click()
    driving_duels.expect_question(his, "Use Shadow?")
    driving_duels.press(his, ".answer")
    hers.get_by_role("link", name="Refresh").click()
    hers.get_by_role("button", name="End turn").click()
    driving_duels.expect_question(his, "Your turn")

    his.locator("#hand-pawn").focus()
    for following in (".answer", "#figure-11", "#figure-1", "#figure-21"):
        his.keyboard.press("Enter")
        expect(his.locator(following)).to_be_focused()
    expect(his.locator("#announce")).to_contain_text("ann’s Dragon is destroyed.")
    driving_duels.concede(his)
    driving_duels.expect_question(his, "ann wins")
