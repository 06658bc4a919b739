"""The tracker on a phone."""

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from playwright.sync_api import expect

from playbook.skirmish.play import Order
from tablegames.games import games
from tablegames.skirmishes import gateway
from tests.glorybrick.test_every_page import faults
from tests.support import driving_tracker as tracker
from tests.tablegames.skirmishes.test_gateway import begun

COUNT_TAPS = (
    "addEventListener('pointerdown', () => { sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1 })"
)


@pytest.mark.parametrize("key", games())
def test_an_ordinary_shot_takes_at_most_five_taps_and_the_distance(open_page, key):
    skirmish = begun(games()[key])
    while owed := skirmish.table().owed:
        gateway.act(skirmish.pk, skirmish.host, Order(owed[0].action, owed[0].side))
        skirmish.refresh_from_db()
    page = open_page(skirmish.host)
    page.set_viewport_size({"width": 375, "height": 740})
    page.add_init_script(COUNT_TAPS)
    page.goto(f"/skirmishes/{skirmish.pk}/")
    for first_screen in ("#turn", "a.piece", ".force + .force .piece", "#next .button"):
        expect(page.locator(first_screen).first).to_be_in_viewport(ratio=1)
    page.locator("a.piece").first.click()
    page.locator("#move .piece").first.click()
    page.click('[name="answers.distance"]')
    page.keyboard.type("8")
    expect(page.locator(".odds").first).to_be_visible()
    if key == min(games()):  # no link leads the site's own audit to a form with its odds
        assert list(faults(page)) == []
    with page.expect_navigation():
        page.get_by_role("button", name="Roll").click()
    assert skirmish.log.get(revision=skirmish.revision + 1).rolled
    assert int(page.evaluate("sessionStorage.taps")) <= 5


def test_a_piece_is_found_without_its_accents_and_quotes(open_page):
    page = open_page()
    page.set_content('<input class="find"><div><a>Élan</a><a>Über</a><a>Ulf’s</a></div>')
    page.add_script_tag(path=next((settings.PACKAGE_DIR / "static").rglob("skirmishes/tracker.js")))
    for typed, name in (("élan", "Élan"), ("UBER", "Über"), ("Ulf's", "Ulf’s")):
        page.fill(".find", typed)
        assert page.locator("a:visible").all_inner_texts() == [name]


def test_a_game_that_the_page_has_never_heard_of_is_played_to_a_win(open_page, fourth_game):
    skirmish = begun(fourth_game)
    page = open_page(skirmish.host, f"/skirmishes/{skirmish.pk}/")
    page.get_by_role("link", name="Child 1").click()
    page.get_by_role("radio", name="Teen").click()
    page.get_by_label("Distance").fill("10,5")
    expect(page.locator('[data-outcome="hit"]')).to_contain_text("33.3%")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("button", name="Roll").click()
    expect(page.locator("#last")).to_contain_text("Child 1 threw at Teen")
    assert skirmish.log.get(action="throw").rolled

    tracker.undo(page)
    assert "a hit" in tracker.move(page, "red-1", distance=2, dice=[3])
    assert "Overruled" in tracker.move(page, "red-1", distance=2, dice=[1], overrule=True)
    tracker.end_turn(page)
    tracker.move(page, "blue", "correct", target="red-1", hp=0)
    tracker.end_turn(page)
    assert tracker.winner(page) is None
    tracker.move(page, "red-2", "throw", target="blue-1", distance=2, dice={"die": 6})
    assert tracker.winner(page) == "Victory for Red!"


def test_another_phones_move_shows_by_itself_and_loses_no_typing(open_page, fourth_game):
    skirmish, mate = begun(fourth_game), User.objects.create(username="mate")
    skirmish.players.create(user=mate, side="red")
    page = open_page(mate, f"/skirmishes/{skirmish.pk}/")
    tracker.choose(page, "red-1")
    tracker.answer(page, distance=1)
    page.fill(".own-dice input", "4")
    page.get_by_label("Distance").focus()
    page.keyboard.press("End")

    gateway.act(
        skirmish.pk, mate, Order("throw", "red", "red-2", {"target": "blue-1", "distance": 1}, {"die": 6})
    )
    expect(page.locator("#last")).to_contain_text("Child 2 threw", timeout=15000)
    expect(page.locator("#move .piece")).to_contain_text("1/2 HP")
    page.keyboard.type("2")
    expect(page.locator('[data-outcome="hit"]')).to_contain_text("33.3%")
    page.get_by_role("button", name="Use my dice").click()
    expect(page.locator("#last")).to_contain_text("Child 1 threw at Teen: a miss.")
    assert skirmish.log.latest("revision").dice[0]["face"] == 4


def test_a_roll_with_no_connection_is_kept_and_made_once(open_page, fourth_game):
    skirmish = begun(fourth_game)
    page = open_page(skirmish.host, f"/skirmishes/{skirmish.pk}/")
    page.get_by_role("link", name="Child 1").click()
    page.get_by_role("radio", name="Teen").click()
    page.get_by_label("Distance").fill("4")
    expect(page.locator('[data-outcome="hit"]')).to_be_visible()
    page.context.set_offline(True)
    page.click("#go")
    expect(page.locator("#unsent")).to_contain_text("Roll")
    expect(page.get_by_label("Distance")).to_have_value("4")
    page.context.set_offline(False)
    with page.expect_navigation():
        page.get_by_role("button", name="Send it again").click()
    assert skirmish.log.filter(rolled=True).count() == 1
    expect(page.locator("#unsent")).to_have_count(0)
