"""The header, a campaign's bar, and where its places lead."""

from bs4 import BeautifulSoup
from django.db import connection
from django.template import Context, Template
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from campaign.members import handovers
from ledger.access import spectator_link
from tests.support.chromium import submit
from tests.support.war import border_war

SITE = "/c/border-war/"
SMALL_PHONE = {"width": 375, "height": 740}


def read(client, path=""):
    answer = client.get(SITE + path)
    assert answer.status_code == 200
    return BeautifulSoup(answer.text, "html.parser")


def texts(page, selector):
    return [each.get_text().strip() for each in page.select(selector)]


def test_the_bar_lights_its_page_and_more_holds_what_the_reader_may_open(war):
    gm, ann, watcher = war.client(), war.client(war.member("ann", factions=["lions"])), Client()
    watcher.get(spectator_link.renew(war.campaign).get_absolute_url())
    war.assault("lions", "ash-hold", ["leona"])
    lit = {
        "": ["Now"],
        "standings/": ["Now"],
        "army/": ["My army"],
        "factions/lions/": ["My army"],
        "factions/dragons/": [],
        "battlefields/dojo/": ["Map"],
        "story/": ["Story"],
        "gazette/1/": ["Story"],
        "battles/battle-1/": ["Story"],
        "history/": [],
    }
    assert {path: texts(read(ann, path), ".bar > [aria-current]") for path in lit} == lit
    assert texts(read(watcher), ".bar > a, .bar summary") == ["Now", "Armies", "Map", "Story", "More"]
    gms, anns, watchers = (set(texts(read(each), ".menu :is(a, button)")) for each in (gm, ann, watcher))
    assert gms - anns == {"Tonight, and the GM’s desk"}
    assert anns - watchers >= {"Members", "My account", "Sign out"}
    assert anns & watchers >= {"Standings", "Factions", "History", "Rules", "Help"}
    story = {each["href"] for each in read(watcher, "story/").select("main a")}
    assert story >= {f"{SITE}gazette/1/", f"{SITE}battles/"}
    assert read(watcher, "battles/").select(f'main a[href="{SITE}battles/battle-1/"]')


def test_my_army_is_the_callers_faction_at_no_more_cost(war):
    ann = war.client(war.member("ann", factions=["ninjas"]))

    def queries(path):
        with CaptureQueriesContext(connection) as seen:
            assert texts(read(ann, path), "h1") == ["Ninjas"]
        return len(seen)

    assert queries("army/") == queries("factions/ninjas/")
    assert not read(ann, "army/").select(".hop")
    handovers.name_stand_in(war.books_for(war.gm), "lions", "ann")
    assert texts(read(ann, "army/"), ".hop a") == ["Ninjas", "Lions"]
    assert texts(read(ann, "army/"), "h1") == ["Ninjas"]
    for role, advised in (("gm", False), ("spectator", False), ("player", True)):
        client = war.client(war.member(f"a-{role}", role))
        page = read(client, "army/")
        assert (texts(page, "h1"), "Ask the GM" in page.text) == (["Factions"], advised)
        assert client.post(f"{SITE}army/", {"command": "recruit"}).status_code == 403
    assert texts(read(war.client(war.member("gm", "gm", ["dragons"])), "army/"), "h1") == ["Dragons"]


def test_a_page_can_take_the_whole_screen(war):
    source = (
        '{% extends "campaign_base.html" %}{% block frame %}{% endblock %}{% block page %}Mine{% endblock %}'
    )
    request = war.client().get(SITE).wsgi_request
    html = Template(source).render(Context({"campaign": war.campaign, "request": request}))
    assert "Mine" in html and "<header" not in html and "<nav" not in html


def test_on_a_phone_with_no_script_the_frame_is_small_and_covers_nothing(open_page):
    war = border_war(name="A War With A Name That Is Far Too Long For The Header Of Any Phone")
    site = war.campaign.get_absolute_url()
    page = open_page(war.gm, java_script_enabled=False)
    page.set_viewport_size(SMALL_PHONE)
    for path in ("/", "/games/", "/rules/", site, f"{site}desk/"):
        page.goto(path)
        assert page.locator(".masthead").bounding_box()["height"] <= 64, path
    bar = page.locator(".bar").bounding_box()
    assert (bar["width"], bar["y"] + bar["height"]) == (375, 740)

    page.goto(f"{site}desk/house-rules/")
    sums = page.locator(".sum-bar").bounding_box()
    assert 0 < sums["y"] + sums["height"] <= bar["y"]
    assert (
        page.evaluate("""() => {
        scrollTo(0, 1e6);
        return document.querySelector(".footer").getBoundingClientRect().bottom;
    }""")
        <= bar["y"] + 1
    )

    page.locator(".bar summary").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_in_viewport(ratio=1)
    page.mouse.click(180, 20)
    expect(page.get_by_role("button", name="Sign out")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(".bar")).to_be_hidden()
    page.emulate_media(media="screen")
    page.locator(".bar summary").click()
    submit(page.get_by_role("button", name="Sign out"))
    expect(page.get_by_label("Username")).to_be_visible()
