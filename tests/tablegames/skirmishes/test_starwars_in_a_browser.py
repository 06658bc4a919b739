from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.support import driving_tracker as tracker
from tests.support.driving_armies import build_army
from tests.support.driving_lobby import start_skirmish


def test_two_armies_are_built_and_fight_to_a_win(open_page):
    page = open_page(User.objects.create(username="ann"), "/games/")
    build_army(page, "starwars", "Convoy", {"Troop carrier": 1, "Trooper": 2})
    expect(page.locator("#sums")).to_contain_text("700 of 2,500 credits")
    torpedo = {"name": "Torpedo", "kind": "missile", "damage": 12, "range": 80, "blast": 3.5, "rounds": 2}
    hunter = {"name": "Hunter", "kind": "walker", "profile": {"cost": 950, "weapons": [torpedo]}}
    build_army(page, "starwars", "Ambush", [hunter])
    start_skirmish(page, "starwars", "Convoy", "Ambush")

    assert "roll again" in tracker.move(page, "red", "opening", dice=[4, 4])
    tracker.move(page, "red", "opening", dice=[5, 2])
    tracker.move(page, "red-1", "load", passengers=["red-2", "red-3"], distance=4)
    tracker.end_turn(page)
    assert "is destroyed" in tracker.move(page, "blue-1", target="red-1", distance=62.5, dice=[5])
    assert "must pick 1 of the 2" in tracker.move(page, "red", "crash", dice=[3])
    assert "Trooper 1 went down" in tracker.move(page, "red", "survivors", survivors=["red-3"])
    tracker.move(page, "blue-1", target="red-3", distance=60, cover=3, dice=[4, 3])
    assert tracker.winner(page) == "Victory for Blue!"
