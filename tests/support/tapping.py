"""Tapping a battle's tracker, as a browser without JavaScript would."""

from bs4 import BeautifulSoup

from tests.support.walking import as_sent


def tap_on(page, selector):
    """What pressing this button sends. `page` is the tracker's response."""
    drawn = BeautifulSoup(page.text, "html.parser")
    button = drawn.select_one(selector)
    return as_sent(drawn.find("form", id=button["form"])) | {button["name"]: button["value"]}


def tap(client, url, unit, **tools):
    return client.post(url, tap_on(client.get(url), f"#figure-{unit}") | tools)
