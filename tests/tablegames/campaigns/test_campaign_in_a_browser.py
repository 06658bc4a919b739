"""T5 on a phone: from the battle's page, through a skirmish, to the Armies."""

from playwright.sync_api import expect

from tablegames.models import Skirmish
from tests.support import driving_tracker as tracker


def test_a_battle_is_fought_as_a_skirmish_and_its_casualties_reach_the_armies(open_page, war):
    war.assault("lions", "ash-hold", ["spear-1", "spear-2"], garrison=["axe-1"])
    page = open_page(war.gm, f"/c/{war.slug}/battles/battle-1/")
    page.get_by_role("link", name="Modern").click()
    page.get_by_role("link", name="Change Spear").click()
    page.get_by_label("Vest").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("main")).to_contain_text("Saved profile")
    page.get_by_role("button", name="Start the skirmish").click()
    page.wait_for_url("**/skirmishes/*/")

    table = Skirmish.objects.get().table()
    named = {piece.name: piece for piece in table.pieces}
    assert named["Spear 2"].profile["vest"]
    if table.turn != named["Axe"].side:
        tracker.end_turn(page)
    tracker.move(page, named["Axe"].key, target=named["Spear 1"].key, distance=5, dice=[10])
    tracker.end_turn(page)
    tracker.move(page, named["Spear 2"].key, target=named["Axe"].key, distance=5, dice=[10])
    assert tracker.winner(page) == "Victory for Lions!"

    page.get_by_role("link", name="Report the result").click()
    page.get_by_role("link", name="Check the result").click()
    expect(page.locator("main")).to_contain_text("Filled in from the Modern skirmish")
    page.get_by_role("button", name="Preview the payouts").click()
    page.get_by_role("button", name="Send the result").click()
    page.wait_for_url("**/spoils/")
    assert sorted(war.unit(key).gone for key in ("spear-1", "spear-2")) == ["", "destroyed"]
    assert (war.unit("axe-1").gone, war.battle().victor.key) == ("destroyed", "lions")
