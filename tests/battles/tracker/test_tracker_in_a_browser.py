"""The picker and the tracker on phones of 375 by 740."""

import pytest
from playwright.sync_api import expect

from battles.models import Photo
from tests.support.chromium import submit
from tests.support.fuzz_world import photo
from tests.support.tabletop import address, fates, keys, melee, party


@pytest.fixture
def war(transactional_db):
    return melee()


@pytest.fixture
def phone(war, open_page):
    def phone(name, faction, path, **options):
        page = open_page(war.member(name, factions=[faction]), has_touch=True, **options)
        page.set_viewport_size({"width": 375, "height": 740})
        page.set_default_timeout(15_000)
        page.goto(path)
        return page

    return phone


def is_in_reach(thing):
    """On the first screen, with nothing over it."""
    return thing.evaluate("""(thing) => {
        const { left, right, top, bottom } = thing.getBoundingClientRect();
        const over = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
        return !scrollY && over.every((each) => thing.contains(each));
    }""")


def shows(page, unit, fate):
    expect(page.locator(f"#figure-{unit}")).to_have_attribute("data-fate", fate, timeout=20_000)


def all_sent(page):
    page.wait_for_function("() => !Outbox.taps().some((tap) => tap.waiting)", timeout=40_000)


def pick_tool(page, name):
    page.locator("#tools > summary").tap()
    page.locator("#taps .choice", has_text=name).tap()


def test_a_force_is_picked_and_a_casualty_tracked_from_the_first_screen(war, phone):
    war.do("reopen-muster")
    war.do("muster", faction="lions", units=keys("spear", 2))
    ann = phone("ann", "lions", address(war, "battle") + "muster/lions/")
    spears = ann.locator(".pick", has_text="Spear").locator(".fig")
    assert is_in_reach(ann.locator(".fig").first) and is_in_reach(ann.locator(".muster-sums"))
    for place in (3, 2, 0):
        spears.nth(place).tap()
    assert spears.evaluate_all("all => all.map((each) => 'picked' in each.dataset)") == [
        False,
        True,
        True,
        True,
    ]
    expect(ann.locator("#sums")).to_contain_text("Force 3Ü")
    submit(ann.get_by_role("button", name="Muster", exact=True))
    assert len(party(war, "lions").units) == 3
    ann.goto("about:blank")

    war.do("close-muster", force=True)
    war.do("begin-combat")
    ann.goto(address(war, "combat"))
    assert all(is_in_reach(ann.locator(each)) for each in ("#figure-spear-2", "#turn", ".turn-end", "#dice"))
    ann.get_by_role("button", name="Spear 2: standing").tap()
    expect(ann.locator("#force-lions .force-count")).to_have_text("2 of 3 standing")
    all_sent(ann)
    assert list(fates(war, "lions")) == ["spear-2"]

    ann.locator("#dice > summary").tap()
    ann.get_by_role("button", name="2d6").tap()
    expect(ann.locator(".rolled .die")).to_have_count(2)
    war.client().post(address(war, "dice"), {"dice": "1d8", "reason": "Cannon"})
    expect(ann.locator("#rolls > li").first).to_contain_text("Cannon", timeout=15_000)
    ann.set_viewport_size({"width": 375, "height": 500})
    ann.evaluate("scrollTo(0, 90)")
    with ann.expect_navigation():
        ann.set_input_files(
            "#camera input[type=file]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo()}
        )
    expect(ann.locator("#said")).to_have_text("Snap! That photo is in the battle’s story.")
    assert ann.evaluate("scrollY") == 90
    assert Photo.objects.get().battle_id == war.battle().pk


def test_ten_taps_with_no_connection_outlast_a_reload_and_arrive_once_each_in_order(war, phone):
    dan = phone("dan", "dragons", address(war, "combat"), service_workers="allow")
    saved = "async () => navigator.serviceWorker.controller && await caches.match(location.href) && true"
    assert any(dan.evaluate(saved) or dan.wait_for_timeout(200) for _ in range(100))
    revision, bennies = war.campaign.revision, war.battle().bennies["dragons"]
    dan.context.set_offline(True)
    for unit in ("axe-1", "axe-2", "axe-1", "spear-4", "axe-1"):
        dan.locator(f"#figure-{unit}").tap()
    dan.get_by_role("button", name="Spend a Benny").tap()
    dan.reload()
    expect(dan.locator("main")).to_contain_text("Offline copy")
    shows(dan, "axe-1", "destroyed")
    dan.get_by_role("button", name="Spend a Benny").tap()
    dan.get_by_role("button", name="End turn").tap()
    pick_tool(dan, "Damage")
    for _ in range(2):
        dan.locator("#figure-ram-1").tap()
    expect(dan.locator("#tap-notes")).to_contain_text("10 taps are waiting")
    foreseen = dan.locator("#turn, .force-count, .bennies b").all_inner_texts()
    assert war.campaign.revision == revision

    dan.context.set_offline(False)
    all_sent(dan)
    entries = war.campaign.entries.filter(revision__gt=revision).order_by("revision")
    told = [
        [(c["unit"], c["fate"], c["damage"]) for c in e.inputs.get("casualties", ())] or e.type
        for e in entries
    ]
    assert told == [
        [("axe-1", "destroyed", 0)],
        [("axe-2", "destroyed", 0)],
        [("axe-1", "active", 0)],
        [("spear-4", "destroyed", 0)],
        [("axe-1", "destroyed", 0)],
        *("spend-bennies", "spend-bennies", "pass-turn"),
        [("ram-1", "active", 1)],
        [("ram-1", "active", 2)],
    ]
    assert war.battle().bennies["dragons"] == bennies - 2
    dan.reload()
    assert dan.locator("#turn, .force-count, .bennies b").all_inner_texts() == foreseen
    expect(dan.locator(".notice:visible")).to_have_count(0)


def test_two_phones_follow_each_other_and_a_tap_that_lost_is_put_right(war, phone):
    ann, dan = (phone(*each, address(war, "combat")) for each in (("ann", "lions"), ("dan", "dragons")))
    dan.locator("#force-ninjas summary").tap()
    place = dan.evaluate("window.stayed = scrollY")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    revision = war.campaign.revision
    ann.route("**/combat/", lose_the_answer, times=1)
    ann.locator("#figure-spear-1").tap()
    shows(dan, "spear-1", "destroyed")
    assert place and dan.evaluate("[window.stayed, scrollY]") == [place, place]
    expect(dan.locator("#force-ninjas details")).to_have_attribute("open", "")
    ann.evaluate("Outbox.flush()")
    all_sent(ann)
    assert war.campaign.revision == revision + 1

    ann.context.set_offline(True)
    for unit in ("axe-1", "axe-2"):
        ann.locator(f"#figure-{unit}").tap()
    war.do("record-casualties", casualties=[{"unit": "axe-1", "fate": "withdrawn"}])
    ann.context.set_offline(False)
    expect(ann.locator("#tap-notes")).to_contain_text(
        "“Axe 1 destroyed”: That tap did not count", timeout=20_000
    )
    shows(ann, "axe-1", "withdrawn")
    all_sent(ann)
    ann.get_by_role("button", name="OK").tap()
    expect(ann.locator("#tap-notes")).to_be_empty()
    assert [fate for fate, _, _ in fates(war, "dragons").values()] == ["withdrawn", "destroyed"]
