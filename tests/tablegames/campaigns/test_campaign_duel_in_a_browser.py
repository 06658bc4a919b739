"""E1 to E3 on two phones: from the battle's page, through a whole duel, to the Armies."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tablegames.duels import gateway
from tests.support import driving_duels
from tests.support.chromium import submit


def test_two_players_duel_to_the_end_and_it_fills_in_their_battles_result(open_page, war, monkeypatch):
    monkeypatch.setattr(gateway, "secrets", SimpleNamespace(token_hex=lambda size: "one shuffle"))
    war.assault("lions", "ash-hold", ["spear-1", "spear-2", "spear-3"], garrison=["axe-1", "axe-2"])
    battle = f"/c/{war.slug}/battles/battle-1/"
    ann = open_page(war.member("ann", factions=["lions"]), battle)
    user = war.member("dan", factions=["dragons"])
    ann.get_by_role("link", name="Propose a duel").click()
    ann.get_by_label("Lion Knights").check()
    ann.get_by_role("button", name="Propose the duel").click()
    expect(ann.locator("main")).to_contain_text("Waiting for Dragons")

    dan = open_page(user, battle)
    dan.get_by_role("link", name="See the proposal").click()
    dan.get_by_label("Dragon Knights").check()
    submit(dan.get_by_role("button", name="Agree, and deal"))
    assert (driving_duels.life(dan), driving_duels.life(dan, "opponent")) == (31, 30)
    ann.reload()
    ann.get_by_role("link", name="Open the duel").click()

    driving_duels.play_to_the_end(dan, ann, passive=[dan])
    assert driving_duels.life(ann, "opponent") <= 0
    ann.get_by_role("link", name="Back to the battle").click()
    expect(ann.locator("main")).to_contain_text("Lions won the duel")
    ann.get_by_role("link", name="Check the result").click()
    expect(ann.locator("main")).to_contain_text("Filled in from the duel")
    ann.get_by_role("button", name="Preview the payouts").click()
    ann.get_by_role("button", name="Send the result").click()
    ann.wait_for_url("**/spoils/")
    war.do("confirm-result", by=user, faction="dragons")
    assert [war.unit(key).gone for key in ("axe-1", "axe-2", "spear-1")] == ["destroyed", "destroyed", ""]
    assert war.battle().victor.key == "lions"
