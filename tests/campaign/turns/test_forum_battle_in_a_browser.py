"""A host and two players, each on a phone, fight three turns of a campaign's battle."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from campaign.models import Clock, Orders
from campaign.timetable.expiry import keep_deadlines
from tests.support.chromium import submit
from tests.support.forum import PAGES, Forum, picture
from tests.support.war import border_war

NOW = "/c/border-war/"


def phone(open_page, user, path):
    page = open_page(user, path)
    page.set_default_timeout(15_000)
    return page


def follow_notice(page, words):
    page.goto("/inbox/")
    submit(page.get_by_role("link", name=words).first)


def draw(page, *points):
    sheet = page.locator("#drawing svg").first
    sheet.evaluate("sheet => sheet.scrollIntoView({block: 'center'})")
    box = sheet.bounding_box()
    for place, (x, y) in enumerate(points):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        if not place:
            page.mouse.down()
    page.mouse.up()


def tell(host, number, caption, colour, *fallen):
    for unit in fallen:
        host.locator(f"#figure-{unit}").click()
    host.locator("#files").set_input_files(
        {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": picture(colour, (640, 480)).read()}
    )
    host.get_by_placeholder("A caption").fill(caption)
    expect(host.locator("[data-editor-status]")).to_have_text("Saved.", timeout=15_000)
    expect(host.locator("#losses")).to_contain_text("Published with this turn", timeout=15_000)
    return host.get_by_role("button", name=f"Publish turn {number}")


def test_three_turns_with_sealed_orders_photos_and_a_missed_deadline(open_page):
    forum = Forum(border_war()).begin(hours=24)
    war = forum.war
    host, ann, bob = (phone(open_page, forum.users[name], NOW) for name in ("hal", "ann", "bob"))

    # Turn 1. The Lions' orders are written with no connection, and go when it is back.
    submit(ann.get_by_role("link", name="Give orders"))
    ann.get_by_label("Your orders").fill("Rush the gate.")
    ann.context.set_offline(True)
    ann.get_by_role("button", name="Send the orders").click()
    expect(ann.get_by_text("Waiting to be sent.")).to_be_visible(timeout=15_000)
    ann.context.set_offline(False)
    expect(ann.get_by_text("Your orders are with hal")).to_be_visible(timeout=15_000)
    bob.goto(f"{PAGES}turns/1/")
    expect(bob.locator(".orders-slip")).to_contain_text("under seal")
    assert "Rush the gate" not in bob.content()

    follow_notice(host, "All orders are in for turn 1")
    expect(host.locator("#orders")).to_contain_text("Rush the gate.")
    publish = tell(host, 1, "The gate gives way.", "green", "axe-1")
    host.locator("#dice > summary").click()
    host.get_by_label("Dice", exact=True).fill("2d6+1")
    host.locator("#roll-typed").click()
    host.get_by_role("button", name="To caption").click()
    host.keyboard.press("Escape")
    assert forum.fates() == {}
    submit(publish)
    expect(host.locator("figcaption")).to_contain_text("2d6+1")

    # Turn 2. The Dragons draw on the photo, and the drawing outlasts a reload.
    follow_notice(bob, "give orders for turn 2")
    expect(bob.locator("figcaption")).to_contain_text("The gate gives way.")
    bob.get_by_label("Your orders").fill("Hit the one that I ringed.")
    bob.get_by_role("button", name="Draw on it").click()
    draw(bob, (0.1, 0.2), (0.3, 0.3), (0.5, 0.5))
    draw(bob, (0.6, 0.4), (0.8, 0.4), (0.8, 0.7), (0.6, 0.7), (0.6, 0.42))
    bob.reload()
    expect(bob.locator("#drawing :is(line, ellipse)").locator("visible=true")).to_have_count(2)
    submit(bob.get_by_role("button", name="Send the orders"))
    assert [mark["kind"] for mark in Orders.objects.get(faction__key="dragons").marks] == ["arrow", "circle"]
    follow_notice(host, "All orders are in for turn 2")
    expect(host.locator("#orders .marked :is(line, ellipse)")).to_have_count(2)
    submit(tell(host, 2, "An axe finds its mark.", "blue", "spear-1"))

    # Turn 3. The Lions miss the deadline, and the host plays on.
    ann.goto(NOW)
    expect(ann.locator(".move")).to_contain_text("Give orders for turn 3")
    past = timezone.now() - timedelta(minutes=1)
    Clock.objects.filter(running=True).update(due_at=past, wake_at=past)
    keep_deadlines()
    follow_notice(host, "passed, with none from Lions")
    submit(tell(host, 3, "The last Spear fights on alone.", "red", "axe-2", "axe-3"))
    expect(host.get_by_text("None were given for this turn.")).to_be_visible()

    for page in (ann, bob):
        page.goto("about:blank")
    host.goto(f"{PAGES}result/")
    submit(host.get_by_role("button", name="Preview the payouts"))
    submit(host.locator("button[name=send]"))
    war.do("claim-battlefield", faction="lions", choice="keep")
    gone = {key for key in ("spear-1", "spear-2", "axe-1", "axe-2", "axe-3", "axe-4") if war.unit(key).gone}
    assert gone == {"spear-1", "axe-1", "axe-2", "axe-3"}

    bob.goto(PAGES)
    expect(bob.locator("figcaption")).to_contain_text(
        ["The gate gives way.", "An axe finds", "The last Spear"]
    )
    bob.goto(f"{PAGES}turns/1/")
    expect(bob.locator(".orders-slip")).to_contain_text("Rush the gate.")

    # The GM publishes it, and a stranger reads it.
    gm = phone(open_page, war.gm, PAGES)
    submit(gm.get_by_role("link", name="Share it"))
    submit(gm.get_by_role("button", name="Approve all of this battle"))
    submit(gm.get_by_role("button", name="Publish this battle"))
    stranger = phone(open_page, None, gm.get_by_label("The public address").input_value())
    expect(stranger.locator("h2")).to_have_text(
        ["Turn 1: Lions", "Turn 2: Dragons", "Turn 3: Lions", "The Lions took Ash Hold."]
    )
    expect(stranger.locator("figcaption")).to_contain_text(
        ["The gate gives way.", "An axe finds", "The last Spear"]
    )
    for photo in stranger.locator("figure img").all():
        photo.scroll_into_view_if_needed()
        expect(photo).to_have_js_property("naturalWidth", 640)
    assert "Rush the gate" not in stranger.content()
