"""How many taps it takes to start."""

from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.support.moving_in import Thumb, move_the_club_in
from tests.support.war import War

PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


def test_a_club_at_round_5_moves_in_within_25_taps_and_with_no_ruling(open_page):
    war, taps = move_the_club_in(open_page(User.objects.create(username="gm"), "/"))
    assert taps <= 25
    state = war.state
    assert (state["round"], state["offensives"], len(state["units"])) == (5, ["dragons", "ninjas"], 57)
    assert [each["team"] for each in state["factions"]] == ["North", "South", "North", "South", None, None]
    assert (war.faction("monsters").npc, war.faction("lions").budget) == (True, 12.5)


def test_a_ready_made_campaign_starts_within_five_taps(open_page):
    thumb = Thumb(open_page(User.objects.create(username="gm"), "/"))
    thumb.press("Start a campaign").press("A ready-made one").pick("A club night").press("Start the campaign")
    expect(thumb.page.get_by_role("main")).to_contain_text("Marigold Knights")
    assert thumb.taps <= 5
    assert War.latest().state["offensives"] == ["marigold-knights", "soapdish-pirates"]


def test_cells_are_pasted_into_the_grid_itself(open_page):
    page = open_page(User.objects.create(username="gm"), "/new/move-in/")
    Thumb(page).paste("Name", "Typed").press("Type it in")
    page.get_by_label("Row 1, Faction").evaluate(PASTE, "\r\n".join(f"F{n}\tHQ {n}\t{n},5" for n in range(6)))
    expect(page.get_by_label("Row 6, Budget")).to_have_value("5,5")
    with page.expect_navigation():
        page.get_by_label("Row 7, Faction").evaluate(PASTE, "Owner\tBattlefield\nF2\tMoor")
    Thumb(page).press("Move in")
    war = War.latest()
    assert (war.faction("f5").budget, war.battlefield("moor").owner.key) == (5.5, "f2")
