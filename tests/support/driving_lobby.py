"""Driving the Games page and the lobby in a browser."""

from urllib.parse import urljoin


def open_lobby(page, game, budget=None, sides=2):
    """From any page. `game` is a key; a `budget` of "" is no limit. Returns the skirmish's id."""
    page.goto(urljoin(page.url, "/games/"))
    page.click(f"a[href='/games/{game}/new/']")
    if budget is not None:
        page.fill("[name=budget]", str(budget))
    page.fill("[name=sides]", str(sides))
    page.get_by_role("button", name="Pick the armies").click()
    page.wait_for_url("**/lobby/")
    return int(page.url.split("/")[-3])


def pick_army(page, side, name):
    """A saved or ready-made army. It is fielded by whichever button is pressed next."""
    option = page.locator(f"#army-{side} optgroup option", has_text=f"{name} (").first
    page.select_option(f"#army-{side}", option.get_attribute("value"))


def start_skirmish(page, game, *armies, budget=None, overrule=False):
    """One player runs red, blue, green… with the armies named. Ends on the tracker, and returns the id."""
    id = open_lobby(page, game, budget, len(armies))
    for side, name in zip(("red", "blue", "green", "yellow"), armies, strict=False):
        pick_army(page, side, name)
    page.get_by_role("button", name="Start the skirmish").click()
    if overrule:
        page.get_by_role("button", name="Overrule and start").click()
    page.wait_for_url(f"**/skirmishes/{id}/")
    return id
