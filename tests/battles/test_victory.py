"""A settled battle's page is a moment, however the battle ended."""

from bs4 import BeautifulSoup
from PIL import Image

from battles.display.victory import ASHES, GOLD, MOST_FIGURES, WILD, victory
from battles.models import Battle
from battles.verdict import verdict
from tests.campaign.imports.test_every_moment import FIXTURES
from tests.campaign.imports.test_import import imported
from tests.support.tabletop import address, keys
from tests.support.walking import rolled_back, statements
from tests.support.war import War


def destroyed(*units):
    return [{"unit": key, "fate": "destroyed"} for key in units]


def page_of(war, route="battle"):
    return BeautifulSoup(war.client().get(address(war, route)).text, "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def ending(war, fate=None, **report):
    """The cry, the headline, whose banner flies, and the hexagon's colours before and after."""
    with rolled_back():
        war.do("report-result", **report)
        if fate:
            war.do("claim-battlefield", faction="lions", choice=fate)
        battle = war.battle()
        shown = victory(battle.books, battle)
    owners = {war.faction(key).colour: key for key in ("lions", "dragons")}
    colours = [owners.get(colour, colour) for colour in (shown.ground.was, shown.ground.now)]
    return shown.verdict.cry, shown.verdict.headline, shown.verdict.champion, *colours


def escapade(war, **declared):
    war.do("declare-offensive", faction="lions", **declared)
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)


def test_every_end_of_an_assault(war):
    war.assault("lions", "ash-hold", ["leona"])
    took = ("Victory!", "The Lions took Ash Hold", "lions", "dragons", "lions")
    assert ending(war, conceded=["dragons"]) == ending(war, "keep", conceded=["dragons"]) == took
    assert [ending(war, fate, conceded=["dragons"])[1::3] for fate in ("pillage", "abandon", "burn")] == [
        ("The Lions pillaged Ash Hold", WILD),
        ("The Lions won Ash Hold, and walked away", WILD),
        ("The Lions burned Ash Hold to the ground", ASHES),
    ]
    assert ending(war, conceded=["lions"]) == ("Held!", "The Dragons held Ash Hold", *["dragons"] * 3)
    ruin = ("Ruin!", "Nobody won, and Ash Hold was left unclaimed", None, "dragons", WILD)
    assert ending(war, conceded=["lions", "dragons"]) == ruin


def test_every_end_of_a_raid(war):
    war.do("ruling", unit="spear-1", held_at="ash-hold", reason="Caught")
    escapade(war, kind="raid", battlefield="ash-hold")
    plunder = ("Plunder!", "The Lions plundered Ash Hold", "lions", "dragons", "dragons")
    assert ending(war, treasure={"lions": 2}) == ending(war, resources={"lions": 1}) == plunder
    rescue = ("Rescued!", "The Lions broke into the prison at Ash Hold")
    assert ending(war, prisoners={"spear-1": "lions"})[:2] == rescue
    assert ending(war, wrecked=1)[1] == "The Lions smashed up Ash Hold"
    assert ending(war, treasure={"dragons": 2})[1:3] == (
        "The Dragons beat off the raid on Ash Hold",
        "dragons",
    )
    assert ending(war, conceded=["dragons"])[1:3] == ("The Lions left Ash Hold empty-handed", None)


def test_every_end_of_a_quest(war):
    escapade(war, kind="quest", place="Crypt", level=1, prize="{the} Crown")
    found = ("Treasure!", "The Lions carried off {the} Crown", "lions", WILD, GOLD)
    assert ending(war, loot={"prize": "lions"}) == found
    assert ending(war) == ("Foiled!", "The Lions left the Crypt empty-handed", None, WILD, WILD)


def test_a_rescue_that_worked_says_so_on_every_page(war):
    for unit in ("spear-1", "shade-1"):
        war.do("ruling", unit=unit, held_at="ash-hold", reason="Caught")
    with rolled_back():
        escapade(war, kind="quest", place="Pit", level=1, prisoner="shade-1")
        assert ending(war, prisoners={"shade-1": "lions"})[1] == "The Lions snatched Shade from Pit"
    escapade(war, kind="quest", place="Dungeon", level=1, prisoner="spear-1")
    assert ending(war)[1] == "The Dragons beat off the quest to the Dungeon"
    told = "The Lions rescued Spear from the Dungeon"
    war.do("report-result", faction="lions", prisoners={"spear-1": "lions"})
    assert told in words(page_of(war, "spoils"))
    war.do("confirm-result")
    for path in (address(war, "battle"), address(war, "spoils"), f"/c/{war.slug}/battles/"):
        page = war.client().get(path).text
        assert told in page and "No victor" not in page and "±" not in page
    as_first_released = war.battle()
    del as_first_released.outcome["rescues"]
    assert verdict(as_first_released).headline == told


def test_the_moment_comes_first_and_the_sums_fold_away(db):
    war = War()
    war.found("Iron Legion", "Forge", "Knight", budget=40)
    war.found("Pirates", "Lighthouse", "Archer", hero="<b>Meg")
    sorts = [f"sort-{letter}" for letter in "abcdefg"]
    for key in sorts:
        war.do("recruit", faction="iron-legion", name=key, count=1)
    war.do("start-campaign")
    war.assault("iron-legion", "lighthouse", [*keys("knight", 6), *sorts])
    [hero] = (unit["key"] for unit in war.state["units"] if unit["hero"])
    fell = [*destroyed(*keys("knight", 3), *sorts), {"unit": hero, "fate": "captured", "by": "iron-legion"}]
    war.do("report-result", casualties=fell, conceded=["pirates"])
    assert "Choose its fate" in words(page_of(war))
    war.do("claim-battlefield", faction="iron-legion", choice="keep")
    client = war.client()
    with statements() as seen:
        page = BeautifulSoup(client.get(address(war, "battle")).text, "html.parser")
    assert len(seen) <= 12
    assert words(page.select_one("#verdict")) == "The Iron Legion took the Lighthouse"
    legion, pirates = page.select(".victory-shares > li")
    assert len(legion.select("svg.destroyed")) == MOST_FIGURES
    assert "3 × Knight" in words(legion) and "and 2 more" in words(legion)
    assert "<b>Meg, captured" in words(pirates) and pirates.select("svg.captured")
    glory = war.faction("pirates").glory
    assert len(pirates.select(".bricks-glory g")) == glory > 1
    assert [each["id"] for each in page.select("#sums, #report, #victory")] == ["victory", "report", "sums"]
    assert not page.select(".rule:not(.why), #sums[open]") and len(page.select("#sums .why")) == 1


def test_a_battle_with_no_story_or_layout_asks_for_neither(war):
    war.assault("lions", "ash-hold", ["leona"])
    client = war.client()
    with statements() as seen:
        assert "Briefing" in client.get(address(war, "battle")).text
    assert len(seen) <= 10


def test_the_first_releases_battles_have_their_moment(db):
    for name in ("export-version-1.json", "export-undefended-assault.json"):
        war = imported((FIXTURES / name).read_bytes())
        settled = Battle.objects.filter(campaign=war.campaign, settled=True)
        assert settled
        for battle in settled:
            page = war.client().get(f"/c/{war.slug}/battles/{battle.key}/").text
            headline = words(BeautifulSoup(page, "html.parser").select_one("#verdict"))
            assert battle.place in headline or (battle.prize and battle.prize in headline)


def test_share_makes_a_picture_and_motion_can_be_refused(war, open_page):
    war.assault("lions", "ash-hold", ["leona", "spear-1"])
    war.do("report-result", casualties=destroyed("spear-1"), conceded=["dragons"])
    moving = "document.querySelector('#victory').getAnimations({subtree: true}).length"
    page = open_page(war.gm, address(war, "battle"), reduced_motion="reduce")
    assert page.evaluate(moving) == 0
    with page.expect_download() as saved:
        page.get_by_role("button", name="Share").click()
    picture = Image.open(saved.value.path()).convert("RGB")
    colours = {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in picture.getcolors(10**6)}
    assert picture.width == 1000
    assert war.faction("lions").colour in colours

    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate(moving) > 0
    page.evaluate("""() => {
        navigator.canShare = () => true;
        navigator.share = async ({text, files: [file]}) => { document.body.dataset.shared = `${text} ${file.type}`; };
    }""")
    page.get_by_role("button", name="Share").click()
    assert (
        page.locator("body[data-shared]").get_attribute("data-shared") == "The Lions took Ash Hold image/png"
    )
