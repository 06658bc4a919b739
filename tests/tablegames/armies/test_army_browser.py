from django.contrib.auth.models import User
from playwright.sync_api import expect

from tablegames.models import Army
from tests.support.driving_armies import build_army, fill_asks, press


def test_the_cost_adds_up_as_an_army_is_typed(open_page, fourth_game):
    page = open_page(User.objects.create(username="ann"), "/armies/")
    build_army(page, "snowballs", "Uphill", {"Child": 2})
    expect(page.locator("#sums")).to_contain_text("2 pieces · 6 of 10 mittens")
    page.get_by_role("button", name="More: Child").click()
    fill_asks(page, {"coats": 2}, "lines.0.profile.")
    expect(page.locator("#sums")).to_contain_text("3 pieces · 12 of 10 mittens")
    expect(page.locator("#limits")).to_contain_text("2 over its budget")
    expect(page.locator("#face-0")).to_contain_text("4 mittens each")
    assert Army.objects.get().lines[0]["count"] == 2
    press(page, "starter:0")
    press(page, "starter:0")
    with page.expect_navigation():
        page.press("[name=name]", "Enter")
    assert [(line["count"], line["profile"]["coats"]) for line in Army.objects.get().lines] == [
        (3, 2),
        (2, 1),
    ]

    teen = {"name": "Teen", "kind": "child", "count": 2, "profile": {"coats": 3}}
    assert Army.objects.get(pk=build_army(page, "snowballs", "Downhill", [teen])).lines == [teen]
