"""A phone beside the table, on poor Wi-Fi."""

from playwright.sync_api import expect

from battles.models import Panel, Photo, Story
from tests.battles.stories import test_report_pages
from tests.battles.stories.test_report_pages import BATTLE, TELL, picture
from tests.support.chromium import leave_while_offline, submit
from tests.support.panels import published_turn

club = test_report_pages.club


def file(colour):
    return {"name": f"{colour}.png", "mimeType": "image/png", "buffer": picture(colour, (80, 60)).read()}


def drag(page, grip, onto):
    """With a finger, which the mouse's events cannot stand for."""
    start, end = grip.bounding_box(), onto.bounding_box()
    touch = page.context.new_cdp_session(page)
    for type, y in [("touchStart", start["y"] + 20), ("touchMove", start["y"] - 20), ("touchMove", end["y"])]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": type, "touchPoints": [{"x": start["x"] + 20, "y": y}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def captions():
    return [each.text for each in Panel.objects.all()]


def test_a_story_is_told_through_dropped_uploads_a_drag_and_a_closed_page(open_page, club):
    phone, tries, arrived = open_page(club.teller, TELL, has_touch=True), [], []
    status, rows = phone.locator("[data-editor-status]"), phone.locator(".editor-rows > li")

    def drop_the_first_two(route):
        """The first never arrives. The second does, and its answer is lost."""
        tries.append(route)
        if len(tries) == 2:
            arrived.append(phone.evaluate("arrive()")["photo"])
        return route.abort() if len(tries) < 3 else route.continue_()

    # Chromium does not show a route the files of a request, so the page sends the copy that arrives.
    phone.evaluate("""() => {
        const send = XMLHttpRequest.prototype.send;
        XMLHttpRequest.prototype.send = function (body) {
          const copy = { method: "POST", body, headers: { "X-Panels": "1" } };
          window.arrive = () => fetch("?arriving", copy).then((answer) => answer.json());
          send.call(this, body);
        };
    }""")
    phone.route(f"**{TELL}", drop_the_first_two)
    chooser = phone.get_by_label("Add photos")
    chooser.set_input_files([file("red")] * 41)
    expect(phone.get_by_text("Choose at most 40")).to_be_visible()
    no_photo = file("red") | {"name": "army.png", "buffer": b"a list"}
    chooser.set_input_files([file("red"), no_photo, file("blue")])
    expect(status).to_contain_text("No connection")
    phone.get_by_role("button", name="Publish").click()
    expect(phone.get_by_text("Wait until every photo has arrived")).to_be_visible()
    expect(phone.locator(".editor-rows img")).to_have_count(2, timeout=15000)
    expect(phone.get_by_text("“army.png”: This file is not")).to_be_visible()
    phone.unroute_all()
    assert (Photo.everything.count(), Photo.objects.count()) == (2, 0)
    assert arrived == [Photo.everything.earliest("pk").pk]

    phone.get_by_label("Caption of panel 1").fill("Red")
    phone.get_by_label("Caption of panel 2").fill("Blue fires:")
    phone.evaluate("document.dispatchEvent(new CustomEvent('panels:insert', { detail: '2d6 = 9' }))")
    rows.first.evaluate("row => row.scrollIntoView({ block: 'center' })")
    drag(phone, rows.nth(1).locator(".editor-grip"), rows.first)
    expect(phone.get_by_label("Caption of panel 1")).to_have_value("Blue fires: 2d6 = 9")
    expect(status).to_have_text("Saved.")
    assert captions() == ["Blue fires: 2d6 = 9", "Red"]

    phone.context.set_offline(True)
    phone.get_by_label("Words of panel 3").fill("It **held**.")
    phone.get_by_role("button", name="Move panel 3 up").press("Enter")
    expect(status).to_contain_text("No connection")
    leave_while_offline(phone)
    assert captions() == ["Blue fires: 2d6 = 9", "Red"]
    phone.context.set_offline(False)
    phone.goto(TELL)
    expect(phone.get_by_label("Words of panel 2")).to_have_value("It **held**.")
    expect(status).to_have_text("Saved.")
    assert phone.evaluate("document.documentElement.scrollWidth") == 375 and not Story.objects.exists()
    submit(phone.get_by_role("button", name="Publish"))
    panels = phone.locator(".strip-photo, .strip-words")
    expect(panels).to_have_text(["Blue fires: 2d6 = 9", "It held.", "Red"])
    assert panels.first.locator("img").evaluate("i => i.decode().then(() => i.naturalWidth)") == 80
    assert phone.evaluate("Object.keys(localStorage)") == ["reader"]

    published_turn(club.books_for(club.teller), club.battle(), 1, 12)
    phone.goto(BATTLE)
    expect(panels).to_have_count(12)
    phone.get_by_role("link", name="Read on").evaluate("link => link.scrollIntoView()")
    expect(panels).to_have_count(16)
    expect(phone.locator(".strip-head b")).to_have_text(["As told by ana for Lions", "Turn 1"])
