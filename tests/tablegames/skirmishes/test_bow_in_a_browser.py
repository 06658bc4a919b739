from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.support import driving_tracker as tracker
from tests.support.driving_armies import build_army
from tests.support.driving_lobby import start_skirmish


def test_two_armies_are_built_and_fight_to_a_win(open_page):
    page = open_page(User.objects.create(username="ann"), "/games/")
    build_army(page, "bow", "Raiders", {"Trooper": 1, "Sapper droid": 1})
    expect(page.locator("#sums")).to_contain_text("34 of 100 points")
    warden = {"name": "Warden", "kind": "living", "profile": {"saber": True, "magic": 5}}
    build_army(page, "bow", "Wardens", [warden])
    start_skirmish(page, "bow", "Raiders", "Wardens")

    assert "sends it back" in tracker.move(page, "red-1", target="blue-1", distance=12, dice=[0, 2])
    tracker.move(page, "red-2", "time-bomb", where="by the gate")
    tracker.end_turn(page)
    assert "Trooper falls" in tracker.move(
        page, "blue-1", "missile", target="red-1", distance=23, dice=[2, 1]
    )
    assert "Round 2" in tracker.end_turn(page)
    assert "going off" in tracker.end_turn(page)
    tracker.move(page, "red", "time-bomb-blast", caught=["blue-1"], dice=[3, 1])
    assert tracker.winner(page) == "Victory for Red!"
