"""The gazette. Posts go only to the server that the `discord` fixture starts on loopback."""

import re
from datetime import timedelta
from io import BytesIO
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from battles.models import Story
from battles.stories import photo_editing
from battles.stories.pictures import prepare
from campaign.exports.blocks import Bullets, Heading, Paragraph
from campaign.exports.writers.chat_posts import as_posts
from campaign.gazette import sharing
from campaign.gazette.edition import edition_of
from campaign.models import Delivery
from campaign.notices import choices, outbox
from campaign.notices.posting import tell
from campaign.plans.drafting import replace_plans
from campaign.timetable.nights import add_nights
from ledger.access import spectator_link
from tests.campaign.notices import test_notices
from tests.support.walking import JSON
from tests.support.war import border_war

discord = test_notices.discord
LATEST, FIRST = "/c/border-war/gazette/", "/c/border-war/gazette/1/"


@pytest.fixture
def won(db):
    """Round 1 is over: the Lions took Ash Hold, and a Mill was found."""
    war = border_war()
    war.assault("lions", "ash-hold", ["leona", "spear-1"])
    war.do("report-result", faction="lions", conceded=["dragons"], story="They came at **dawn**.")
    war.do("confirm-result")
    war.do("claim-battlefield", faction="lions", choice="keep")
    war.do("add-battlefield", name="Mill")
    war.do("ruling", battlefield="dojo", fortification=3, reason="New walls")
    war.do("close-development")
    return war


def read(client, path=FIRST):
    answer = client.get(path, follow=True)
    assert answer.status_code == 200
    page = BeautifulSoup(answer.content, "html.parser")
    return (
        page,
        "\n".join(box.text for box in page.select("textarea[id^=post-]")),
        page.find(id="bbcode-1").text,
    )


def add_photo(war, colour, caption, approved):
    file = BytesIO()
    Image.new("RGB", (60, 40), colour).save(file, "PNG")
    books = war.books_for(war.gm)
    [photo] = photo_editing.add_photos(books, war.battle(), [prepare(file.getvalue())], caption)
    photo_editing.approve(books, photo, approved)


def test_one_tap_gives_the_round_in_all_three_forms(won):
    assert FIRST in won.client().get("/c/border-war/story/").text
    assert won.client().get(LATEST).url == FIRST
    page, posts, bbcode = read(won.client())
    for text in (page.find("main").text.partition("Pass it on\nNames")[0], posts, bbcode):
        assert "Victory for Lions at Ash Hold" in text and "dawn" in text
        assert "Ash Hold passed from Dragons to Lions." in text
        assert "Mill is new on the map, and unclaimed." in text
        assert re.search(r"Fortification at Dojo rose from \d to 3\.", text)
        assert "Yet to declare an Offensive in round 2: Dragons." in text
    assert "Ash Hold" in page.select_one(".gazette-map svg").text
    assert "• Lions · Battlefields: 2" in posts and "[*][b]Lions[/b] · Battlefields: 2" in bbcode
    assert "://" not in posts + bbcode  # a stranger could open no page of this campaign


def test_an_old_edition_keeps_its_figures_and_tells_what_came_next(won):
    before = edition_of(won.books, 1)
    won.do("ruling", battlefield="mill", owner="ninjas", reason="Squatters")
    won.do("declare-offensive", faction="dragons", kind="raid", battlefield="dojo")
    billing = "Raid on Dojo: Dragons against Ninjas."
    assert edition_of(won.books, 1).fixtures[0] == f"{billing} The forces are mustering."
    now = edition_of(won.books, 2)
    assert (now.dateline, now.reports) == ("Round 2, so far", [])
    assert now.changes == ["Ninjas claimed Mill."]
    won.do("muster", faction="dragons", units=["cinder"])
    won.do("close-muster", force=True)
    won.do("report-result", faction="dragons", conceded=["dragons"])
    won.do("confirm-result")
    assert won.client().get(LATEST).url.endswith("/2/")
    won.do("close-development")
    won.do("end-campaign")
    old, last = edition_of(won.books, 1), edition_of(won.books, 3)
    assert (old.changes, old.standings) == (before.changes, before.standings)
    assert (old.fixtures_heading, old.fixtures) == ("What came next", [billing])
    assert (last.standings_heading, last.fixtures) == ("Final standings", [])
    assert last.headline == "The war is over: Lions won, with 2 Battlefields, ahead of Ninjas on Production."


def test_there_is_no_edition_of_a_round_that_has_not_begun(new_war):
    assert "No news yet" in new_war.client().get(LATEST).text
    for round in (0, 1, 10**30):
        assert new_war.client().get(f"{LATEST}{round}/").status_code == 404


def test_unapproved_photos_plans_and_the_timetable_stay_at_home(won):
    add_photo(won, "red", "The charge", approved=True)
    add_photo(won, "blue", "The kitchen", approved=False)
    gm, day = won.books_for(won.gm), timezone.localdate() + timedelta(days=3)
    add_nights(gm, {"date": day.isoformat(), "time": "19:00", "place": "Elm Street"})
    quest = {"kind": "quest", "place": "Secret Cave", "level": 1, "prize": "Orb", "units": ["kai"]}
    replace_plans(gm, won.faction("ninjas"), [quest])

    page, posts, bbcode = read(won.client())
    assert len(page.select(".strip img")) == 2 and "Secret Cave" not in page.text
    told = won.client().get("/api/v1/campaigns/border-war/gazette/").json()
    assert "Elm Street" in told["fixtures"][-1]
    for text in (posts, bbcode, *told["chat"], *told["bbcode"]):
        assert not re.search("The kitchen|Game night|Elm Street", text)
    assert "The charge" in posts and "The charge" in bbcode
    public = Client()
    public.cookies[spectator_link.COOKIE] = spectator_link.renew(won.campaign).key
    for client in (won.client(won.member("fan", "spectator")), public):
        page, _, _ = read(client, LATEST)
        assert len(page.select(".strip img")) == 1 and "The kitchen" not in page.text
        assert ("Elm Street" in page.text) == (client is not public)


def test_names_stay_text(won):
    won.do("edit", faction="lions", name="@everyone <@1> [b]**x** </textarea><i>")
    page, posts, bbcode = read(won.client())
    assert not page.select("main i") and "</textarea><i>" in bbcode
    assert not re.search(r"@\w|<|\*\*x", posts) and "[b]**x" not in bbcode


@pytest.mark.parametrize("seed", range(20))
def test_posts_fit_and_lose_nothing(seed):
    dice = Random(seed)
    words = ["brick", "@here", "😀" * 9, "#", "@" * 900, "😀" * 1100, "a://b", "Ü"]
    blocks = []
    for _ in range(dice.randint(1, 30)):
        text = " ".join(dice.choices(words, [40, 5, 5, 5, 1, 1, 5, 5], k=dice.randint(1, 60)))
        blocks.append(dice.choice([Heading(3, text), Paragraph(text, True), Bullets([text] * 3)]))
    posts = as_posts(blocks)
    assert all(0 < len(post.encode("utf-16-le")) // 2 <= 2000 for post in posts)
    assert all(post.count("**") % 2 == 0 and not re.search(r"@\w|^#", post, re.MULTILINE) for post in posts)
    for mark in "😀@Ü":
        assert "".join(posts).count(mark) == repr(blocks).count(mark)


def test_a_gm_posts_it_whole_in_order_and_once(won, discord, monkeypatch):
    gm = won.client()
    assert "Connect a chat first" in gm.post(FIRST).text
    choices.connect(won.campaign, test_notices.WEBHOOK)
    assert won.client(won.member("ann", factions=["lions"])).post(FIRST).status_code == 403
    assert not Delivery.objects.exists()

    monkeypatch.setattr(sharing, "LONGEST_POST", 500)
    tell([], "Before", key="a", campaign=won.campaign, chat=True)
    assert [gm.post(FIRST, {"nonce": "n"}).status_code for _ in range(2)] == [302, 302]
    outbox.send_due()
    notice, *posts = discord.posts
    assert notice == "⚑ Border War\n• Before" and len(posts) > 1
    assert [post.split()[0] for post in posts] == [f"({n + 1}/{len(posts)})" for n in range(len(posts))]
    assert "• Ash Hold passed from Dragons to Lions." in "\n".join(posts).splitlines()

    assert [gm.post(FIRST, {"nonce": "n"}).status_code for _ in range(4)] == [302, 302, 302, 429]
    monkeypatch.setattr(sharing, "MOST_POSTS", 1)
    assert "at most 1 are sent" in gm.post(FIRST).text
    assert not outbox.due().exists()


def test_more_photos_and_places_cost_no_more_queries(won):
    client, counts = won.client(), []
    for colour in ("red", "blue"):
        add_photo(won, colour, colour, approved=True)
        won.do("add-battlefield", name=colour, owner="lions")
        with CaptureQueriesContext(connection) as queries:
            read(client)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 12


def test_the_buttons_copy_on_a_phone(open_page, won):
    page = open_page(won.gm, LATEST, permissions=["clipboard-read"])
    for name, box in [("Copy post 1", "#post-1"), ("Copy the BBCode", "#bbcode-1")]:
        page.get_by_role("button", name=name).click()
        assert page.evaluate("navigator.clipboard.readText()") == page.input_value(box)
    expect(page.get_by_role("button", name="Copied").last).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_api_posts_it_for_a_gm_and_once(won):
    route, gm = "/api/v1/campaigns/border-war/gazette/1/chat/", won.client()
    assert gm.post(route).json()["code"] == "nothing-to-do"
    choices.connect(won.campaign, test_notices.WEBHOOK)
    assert won.client(won.member("ann", factions=["lions"])).post(route).status_code == 403
    assert [gm.post(route, headers={"Idempotency-Key": "k"}).status_code for _ in range(2)] == [202, 202]
    assert "Ash Hold passed from Dragons to Lions." in Delivery.objects.get().text


@pytest.mark.parametrize("kind", ["account", "post"])
def test_hiding_a_story_recalls_the_waiting_gazette_of_its_round(won, kind):
    api, gm = "/api/v1/campaigns/border-war/", won.client()
    choices.connect(won.campaign, test_notices.WEBHOOK)
    assert gm.post(f"{api}posts/", {"text": "We march at noon."}, JSON).status_code == 201
    for round in (1, 2):
        assert gm.post(f"{api}gazette/{round}/chat/").status_code == 202

    def waiting():
        posts = " ".join(Delivery.objects.filter(whole=True).values_list("text", flat=True))
        return {"account": "dawn" in posts, "post": "noon" in posts}

    assert waiting() == {"account": True, "post": True}
    story = Story.objects.get(kind=kind)
    assert gm.patch(f"{api}feed/stories/{story.pk}/", {"hidden": True}, JSON).status_code == 200
    assert waiting() == {"account": True, "post": True} | {kind: False}
