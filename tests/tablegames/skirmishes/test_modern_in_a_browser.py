"""Modern on a phone, from the army builder to a win."""

from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.support import driving_tracker as tracker
from tests.support.driving_armies import build_army
from tests.support.driving_lobby import start_skirmish


def test_two_armies_are_built_and_one_wins(open_page):
    page = open_page(User.objects.create(username="zed"), "/games/")
    build_army(page, "modern", "Armour", {"Trooper": 1, "Tank": 1})
    build_army(
        page,
        "modern",
        "Rifles",
        [{"name": "Guard", "kind": "trooper", "count": 3, "profile": {"vest": True}}],
    )
    start_skirmish(page, "modern", "Armour", "Rifles")

    assert "drives it" in tracker.move(page, "red-1", "board", target="red-2")
    tracker.choose(page, "red-2")
    tracker.answer(page, target="blue-1", distance=25)
    expect(page.locator('[data-outcome="kill"]')).to_contain_text("40")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert "Guard 1 is killed" in tracker.move(page, "red-2", target="blue-1", distance=25, dice=[7])
    tracker.end_turn(page)
    assert "a miss" in tracker.move(page, "blue-2", target="red-1", distance=8, dice=[5])
    tracker.end_turn(page)
    assert tracker.winner(page) is None
    tracker.move(page, "red-2", target="blue-2", distance=8, others=["blue-3"], dice=[5])
    assert tracker.winner(page) == "Victory for Red!"
