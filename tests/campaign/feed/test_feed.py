"""The feed, posts and comments: their order and cost, who may see what, and what they outlast."""

import json
from datetime import timedelta
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openpyxl import load_workbook

from battles.models import Comment, Photo, Story
from battles.stories.writing import writing
from campaign.feed import reading
from campaign.members.guests import seat_guest
from campaign.models import Chat, Delivery, Notice
from campaign.posts import pace
from campaign.posts import writing as posts
from campaign.seasons.founding import new_season
from factions.seating import unseat
from ledger.access import spectator_link
from ledger.archiving import set_archived
from playbook.refusal import Refusal
from tests.campaign.imports.test_import import check_round_trip, export, imported
from tests.support.forum import code, picture
from tests.support.panels import published_turn
from tests.support.walking import HOSTILE, JSON, SAMPLES, addresses, as_sent, routes

SITE, API = "/c/border-war/", "/api/v1/campaigns/border-war/"
FEED = f"{SITE}story/"
FORMATS = ("json", "html", "md", "bbcode", "csv")


class Club:
    def __init__(self, forum):
        self.forum, self.war, self.client = forum, forum.war, forum.client
        self.watcher = Client()
        self.watcher.get(spectator_link.renew(self.war.campaign).get_absolute_url())

    def send(self, name, route, method="post", key="", **body):
        return getattr(self.client(name), method)(API + route, body, JSON, headers={"Idempotency-Key": key})

    def post(self, name, text, **more):
        answer = self.send(name, "posts/", text=text, **more)
        assert answer.status_code == 201, answer.text
        return answer.json()["id"]

    def photo_post(self, name, caption, **voice):
        """The post's id, and its photo's."""
        number = self.send(name, "posts/draft/").json()["id"]
        self.client(name).post(f"{API}stories/{number}/photos/", {"photos": picture(), "caption": caption})
        return number, self.send(name, f"posts/{number}/publish/", **voice).json()["panels"][0]["photo"]

    def comment(self, name, story, text):
        answer = self.send(name, f"stories/{story}/comments/", text=text)
        assert answer.status_code == 201, answer.text
        return answer.json()["id"]

    def mark(self, story, by="gm", **marks):
        return code(self.send(by, f"feed/stories/{story}/", "patch", **marks))

    def feed(self, name="bob"):
        """Every item, through every page."""
        found, address = [], f"{API}feed/"
        while address:
            page = self.client(name).get(address).json()
            found, address = found + page["results"], page["next"]
        return found

    def win(self, story=""):
        self.war.assault("lions", "ash-hold", ["leona"])
        self.war.do("report-result", conceded=["dragons"], story=story)
        self.war.do("claim-battlefield", faction="lions", choice="keep")


@pytest.fixture
def club(forum):
    return Club(forum)


def soup(answer):
    return BeautifulSoup(answer.text, "html.parser")


def words(item):
    return item["title"] or item["panels"][0]["text"]


def queries(client, address):
    with CaptureQueriesContext(connection) as seen:
        assert client.get(address).status_code == 200
    return len(seen)


def test_one_feed_tells_it_all_newest_first_at_a_steady_cost(club, monkeypatch):
    war = club.war
    notice = club.post("gm", "Meet on Friday", announcement=True)
    club.post("ann", "We are coming", faction="lions")
    war.assault("lions", "ash-hold", ["leona"])
    with writing(war.books_for(war.gm)) as books:
        turn = published_turn(books, war.battle(), 1, 6).pk
    war.do("report-result", conceded=["dragons"], story="They ran")
    war.do("claim-battlefield", faction="lions", choice="keep")
    war.do("close-development")
    for text in ("One", "Two", "Three"):
        club.comment("cat", turn, text)
    club.post("bob", "Next time", faction="dragons")
    told = [
        ("announcement", "Meet on Friday"),
        ("post", "Next time"),
        ("gazette", "The gazette of round 1"),
        ("battle", "The Lions took Ash Hold"),
        ("account", "They ran"),
        ("turn", "Turn 1"),
        ("post", "We are coming"),
    ]
    for size in (1, 2, 10):
        monkeypatch.setattr(reading, "PER_PAGE", size)
        assert [(each["kind"], words(each)) for each in club.feed()] == told
    shown = club.feed()[5]
    assert (len(shown["panels"]), shown["more"], shown["comments"]) == (reading.OPENING, True, 3)
    page = soup(club.client("bob").get(FEED))
    assert [each.text for each in page.select(".bubble")] == ["cat Two", "cat Three"]
    assert {f"{SITE}gazette/1/", f"{SITE}battles/"} <= {each["href"] for each in page.select(".feed-doors a")}

    guest = Client()
    guest.post("/code/", {"code": seat_guest(war.campaign, "Tom", ["ninjas"])[1]})
    before = queries(guest, FEED)
    with writing(war.books_for(war.gm)) as books:
        for number in range(25):
            last = posts.write_post(books, f"Chatter {number}")
    club.comment("cat", last.pk, "Hush")
    Story.objects.filter(kind="post").update(published_at=timezone.now())  # all at one moment
    assert queries(guest, FEED) <= before <= 12
    assert queries(guest, f"{FEED}{turn}/") <= 12 and queries(club.client("gm"), f"{FEED}comments/") <= 12
    assert len({words(each) for each in club.feed()}) == len(club.feed()) == len(told) + 25
    earlier = soup(guest.get(FEED)).select_one(".feed-more a")["href"]
    assert "Chatter 14" in guest.get(FEED + earlier).text
    for odd in ("x", "1.2", "9" * 18 + ".1.1.1.1", "².1.1.1.1"):
        assert guest.get(FEED, {"from": odd}).status_code == 404

    assert club.mark(notice, pinned=False) == 200
    assert words(club.feed()[0]) != "Meet on Friday" and len(club.feed()) == len(told) + 25


def test_a_quick_post_is_one_box_and_is_posted_once(club):
    ann = club.client("ann")
    form = soup(ann.get(FEED)).select_one("form.composer")
    assert [each.name for each in form.select("textarea, select, input:not([type=hidden])")] == ["textarea"]
    sent = as_sent(form) | {"text": f"**Roar** {HOSTILE}"}
    assert [ann.post(FEED, sent).status_code for _ in range(2)] == [302, 302]
    assert ann.post(FEED, sent, headers={"X-Outbox": "send"}).json()["given"]
    [post] = club.feed()
    assert (post["faction"], post["author"], post["round"]) == ("lions", "ann", 1)
    club.comment("bob", post["id"], f"**{HOSTILE}**")
    for address in (FEED, f"{FEED}{post['id']}/", SITE, f"{SITE}gazette/1/", f"{FEED}comments/"):
        page = soup(club.client("gm").get(address))
        assert HOSTILE in page.text and not page.select("img[src=x], .bubble strong"), address
    assert club.post("ann", "Again", key="k") == club.post("ann", "Again", key="k")

    refused = ann.post(FEED, sent | {"voice": "faction:dragons", "text": "We are silly"})
    assert "Only its players or a GM" in refused.text and "We are silly" in soup(refused).textarea.text
    for wrong in ({"voice": "announcement"}, {"voice": "faction:none"}, {"text": " "}, {"text": "a\0"}):
        assert ann.post(FEED, sent | wrong).status_code in (400, 403)
    assert "20,000" in ann.post(FEED, sent | {"text": "x" * 20_001}).text
    assert Story.everything.count() == 2


def test_the_editor_takes_the_words_along_posts_once_and_corrects(club):
    ann = club.client("ann")
    for _ in range(2):
        editor = ann.post(FEED, {"text": "Look", "voice": "faction:lions", "photos": "1"}, follow=True)
    form = soup(editor).select_one("form.measure")
    assert not club.feed() and [each.text.strip() for each in form.select("ol textarea")] == ["Look", ""]
    sent = as_sent(form) | {"publish": "1"}
    for _ in range(2):
        assert ann.post(form["action"], sent | {"photos": picture()}).url == FEED
    [post] = club.feed()
    assert (post["faction"], [bool(each["photo"]) for each in post["panels"]]) == ("lions", [False, True])
    assert Story.everything.count() == 1

    address = f"{FEED}{post['id']}/edit/"
    assert club.client("bob").get(address).status_code == 403
    sent = as_sent(soup(ann.get(address)).select_one("form.measure"))
    ann.post(address, sent | {f"text.{sent['order'][0]}": "Behold"})
    assert words(club.feed()[0]) == soup(ann.get(SITE)).select_one(".latest h2").text == "Behold"
    ann.post(address, as_sent(soup(ann.get(address)).select_one("form.measure")) | {"discard": "1"})
    assert not (club.feed() or Photo.everything.exists() or club.war.campaign.front_page)


def test_announcements_are_pinned_told_and_shown_on_now(club, monkeypatch):
    war, bob = club.war, club.client("bob")
    Chat.objects.create(campaign=war.campaign, service="Discord", address="unused")

    def latest(client=bob):
        return soup(client.get(SITE)).select_one(".latest h2").text

    bare = queries(bob, SITE)
    club.post("ann", "We *will* win", faction="lions")
    assert (latest(), queries(bob, SITE), Delivery.objects.count()) == ("We will win", bare, 0)
    club.win()
    assert latest() == "The Lions took Ash Hold"
    _, photo = club.photo_post("bob", "Our new wall", faction="dragons")
    assert (latest(), latest(club.watcher)) == ("Our new wall", "The Lions took Ash Hold")
    club.send("gm", f"photos/{photo}/", "patch", approved=True)
    assert latest(club.watcher) == "Our new wall"

    made = [club.post("gm", f"**News** {number}", announcement=True) for number in range(4)]
    assert [each["id"] for each in club.feed() if each["pinned"]] == made[:0:-1]
    assert (latest(), latest(club.watcher)) == ("News 3", "Our new wall")
    told = Notice.objects.filter(text="gm announced: News 3").values_list("user__username", flat=True)
    assert sorted(told) == ["ann", "bob", "cat", "fan", "hal"]
    assert Delivery.objects.filter(user=None, text="gm announced: News 3").count() == 1
    club.send("gm", f"stories/{made[3]}/panels/", "delete")
    assert latest() == "News 2" and not Notice.objects.filter(text__contains="News 3")
    assert (club.mark(made[0], "ann", pinned=True), club.mark(club.feed()[-1]["id"], pinned=True)) == (
        "forbidden",
        "invalid",
    )
    later = timezone.now() + timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert latest() == "The Lions took Ash Hold"


def test_comments_in_place_on_the_battles_page_and_their_limits(club, monkeypatch):
    forum, ann, bob = club.forum.begin(), club.client("ann"), club.client("bob")
    forum.publish(1)
    battle, turn = f"{SITE}battles/battle-1/", Story.objects.get().pk
    before = queries(ann, battle)
    address = soup(ann.get(battle)).select_one(".strip-talk a")["hx-get"]
    thread = ann.get(address, headers={"HX-Request": "true"})
    assert thread.text.startswith('<div class="talk')
    sent = as_sent(soup(thread).select_one(".comment-box")) | {"text": "Good shot"}
    for _ in range(2):
        answer = ann.post(address, sent, headers={"HX-Request": "true"})
    assert [each.text for each in soup(answer).select(".bubble")] == ["ann Good shot"]
    assert soup(bob.get(battle)).select_one(".strip-talk").text == "1 comment"
    assert queries(ann, battle) == before
    assert "1 comment" not in club.watcher.get(battle).text
    assert address in bob.get(f"{battle}turns/1/").text
    assert "ann commented on your turn." in forum.told("hal")

    own, route = Comment.objects.get(), f"stories/{turn}/comments/"
    assert own.faction.key == "lions"
    assert [code(club.send(name, f"comments/{own.pk}/", "delete")) for name in ("bob", "fan")] == [
        "forbidden"
    ] * 2
    assert code(club.send("fan", route, text="Hi")) == "forbidden"
    assert code(club.send("bob", route, text="x" * 501)) == "invalid"
    assert code(club.send("ann", "feed/settings/", "put", comments=False)) == "forbidden"
    club.client("gm").post(f"{FEED}comments/", {"deed": "off"})
    assert code(club.send("bob", route, text="Hi")) == "comments-off"
    refused = ann.post(address, sent | {"text": "Too late"})
    assert "Too late" in soup(refused).textarea.text and not soup(ann.get(address)).textarea
    ann.post(address, {"deed": f"remove.{own.pk}"})
    assert not (Comment.everything.exists() or Story.objects.get().comment_count)
    assert not Notice.objects.filter(text__contains="commented")

    club.send("gm", "feed/settings/", "put", comments=True)
    monkeypatch.setattr(pace, "COMMENTS", 1)
    monkeypatch.setattr(Comment, "MOST", 2)
    tries = [code(club.send(name, route, text="Hi")) for name in ("bob", "bob", "cat", "hal")]
    assert tries == [201, "too-many-requests", 201, "invalid"]
    monkeypatch.setattr(pace, "POSTS", 2)
    monkeypatch.setattr(posts, "MOST_IN_A_ROUND", 1)
    assert [code(club.send("bob", "posts/", text="Hi")) for _ in range(3)] == [201, "invalid", "invalid"]
    monkeypatch.setattr(posts, "MOST_IN_A_ROUND", 9)
    assert [code(club.send("bob", "posts/", text="Hi")) for _ in range(2)] == [201, "too-many-requests"]


def everything_read_by(client, numbers):
    """Every page and route of the campaign that tells stories, and every export, as one text."""
    samples = SAMPLES | {"key": ["battle-1"], "number": sorted({1, *numbers}), "round": [1]}
    wanted = [each for _, route in routes() if "<slug:slug>" in route for each in addresses(route, samples)]
    wanted += [f"{API}export/?as={format}" for format in FORMATS] + ["/inbox/", f"{FEED}?hidden=1"]
    return {address: client.get(address).getvalue().decode(errors="replace") for address in wanted}


@pytest.mark.slow
def test_who_may_see_what(club):
    war, forum = club.war, club.forum.begin()
    Chat.objects.create(campaign=war.campaign, service="Discord", address="unused")
    forum.publish(1, panels=[{"text": "HIDDEN-turn"}])
    war.do("report-result", forum.users["ann"], faction="lions", conceded=["dragons"], story="HIDDEN-story")
    war.do("confirm-result")
    club.post("ann", "HIDDEN-post", faction="lions")
    _, photo = club.photo_post("ann", "HIDDEN-caption", faction="lions")
    club.send("gm", f"photos/{photo}/", "patch", approved=True)
    club.post("gm", "HIDDEN-announcement", announcement=True)
    hidden = list(Story.objects.values_list("pk", flat=True))
    club.comment("ann", hidden[0], "HIDDEN-under-a-hidden-turn")
    _, poster = club.photo_post("gm", "MEMBERS-announcement", announcement=True)
    club.send("gm", f"photos/{poster}/", "patch", approved=True)
    fetched = [each.get(f"{SITE}photos/{poster}.jpg") for each in (club.watcher, club.client("fan"))]
    assert [each.status_code for each in fetched] == [404, 200]
    club.photo_post("cat", "PLAYERS-caption", faction="ninjas")
    shown = club.post("cat", "ANYBODY-post", faction="ninjas")
    club.comment("cat", shown, "MEMBERS-comment")
    rude = club.comment("ann", shown, "HIDDEN-comment")
    assert club.mark(shown, "ann", hidden=True) == code(
        club.send("ann", f"comments/{rude}/", "patch", hidden=True)
    )
    assert club.mark(shown, "ann", hidden=True) == "forbidden"
    club.client("gm").post(f"{FEED}{shown}/", {"deed": f"hide.{rude}"})
    for number in hidden:
        club.client("gm").post(f"{FEED}{number}/", {"deed": "hide"})

    marks = ["ANYBODY-post", "MEMBERS-announcement", "MEMBERS-comment", "PLAYERS-caption", "HIDDEN"]
    numbers = [*Story.everything.values_list("pk", flat=True), photo]
    for client, sees in [(club.watcher, 1), (club.client("fan"), 3), (club.client("bob"), 4)]:
        read = everything_read_by(client, numbers)
        found = {mark: [address for address, text in read.items() if mark in text] for mark in marks}
        assert [mark for mark in marks if found[mark]] == marks[:sees], found
        assert client.get(f"{SITE}photos/{photo}.jpg").status_code == 404
    assert not Delivery.objects.filter(text__contains="HIDDEN")
    gm = club.client("gm")
    for address in (FEED, SITE, f"{SITE}gazette/1/", *(f"{API}export/?as={each}" for each in FORMATS)):
        assert b"HIDDEN" not in gm.get(address).getvalue(), address
    assert "HIDDEN-comment" in gm.get(f"{FEED}comments/").text
    assert "HIDDEN-comment" in club.client("ann").get(f"{FEED}{shown}/").text
    assert len(gm.get(f"{API}feed/hidden/").json()["results"]) == len(hidden)
    assert len(soup(gm.get(f"{FEED}?hidden=1")).select(".comic-hidden")) == len(hidden)

    for number in hidden:
        assert club.mark(number, hidden=False) == 200
    club.send("gm", f"comments/{rude}/", "patch", hidden=False)
    assert club.client("bob").get(FEED).text.count("HIDDEN") == 7
    assert club.watcher.get(f"{SITE}photos/{photo}.jpg").status_code == 200


def test_posts_reach_the_gazette_the_chronicle_the_yearbook_and_a_copy(club):
    war, gm = club.war, club.client("gm")
    first = club.post("ann", "First boast", faction="lions")
    club.photo_post("bob", "Unapproved wall", faction="dragons")
    club.post("gm", "At the library", announcement=True)
    club.comment("bob", first, "Just a comment")
    war.next_round()
    club.post("cat", "Second boast", faction="ninjas")
    club.send("gm", "feed/settings/", "put", comments=False)

    page = soup(gm.get(f"{SITE}gazette/1/"))
    told = [each.text.strip() for each in page.select(".strip-words, figcaption")]
    assert told == ["First boast", "Unapproved wall", "At the library"]
    [*for_chat, for_a_forum] = (each.text for each in page.select("#pass-it-on textarea"))
    for leaving in (" ".join(for_chat), for_a_forum):
        assert "First boast" in leaving and "Unapproved" not in leaving and "library" not in leaving
    assert "library" not in club.watcher.get(f"{SITE}gazette/1/").text
    yearbook = next(addresses(route)[0] for name, route in routes() if "yearbook" in route)
    for address in (yearbook, *(f"{API}export/?as={format}" for format in ("md", "html", "bbcode"))):
        text = gm.get(address).getvalue().decode()
        order = [
            text.rindex(each) for each in ("Round 1", "Posted by ann for Lions", "Round 2", "Second boast")
        ]
        assert order == sorted(order) and "Just a comment" not in text, address
    assert b"boast" not in gm.get(f"{API}export/?as=md&round=0").getvalue()
    sheet = load_workbook(BytesIO(gm.get(f"{API}export/?as=xlsx").getvalue()))["Posts"]
    assert [row[-1] for row in sheet.values][1:] == [*told, "Second boast"]

    copy = check_round_trip(war)
    page = copy.client().get(f"/c/{copy.slug}/story/")
    assert soup(page).select_one(".comic-announcement .badge").text == "Pinned"
    assert "Just a comment" in page.text and copy.campaign.comments_off
    for spoil, place in [({"pinned": True}, "pinned"), ({"comments": [{"text": "x"}]}, "comments.0")]:
        document = json.loads(export(war))
        document["stories"][0] |= spoil
        with pytest.raises(Refusal, match=f"stories.0.{place}"):
            imported(json.dumps(document).encode())


def test_posts_outlast_undo_a_leaver_a_season_and_the_archive(club):
    war, gm = club.war, club.client("gm")
    war.to_development()
    founded = war.campaign.revision
    war.found("Goblins", "Den")
    dan = club.forum.users["dan"] = war.member("dan", factions=["goblins"])
    war.do("close-development")
    post = club.post("dan", "Goblins rule", faction="goblins")
    club.comment("dan", post, "So true")
    latest = war.campaign.revision
    war.do("undo", to=founded)
    unseat(war.campaign, dan)
    assert [(each["faction"], each["author"], each["comments"]) for each in club.feed()] == [(None, "dan", 1)]
    for address in (FEED, f"{FEED}{post}/", SITE, f"{SITE}gazette/1/", f"{API}export/?as=md&round=1"):
        text = gm.get(address).getvalue().decode()
        assert "Goblins rule" in text and "for Goblins" not in text, address
    check_round_trip(war)
    war.do("undo", to=latest)
    assert [each["faction"] for each in club.feed() if each["id"]] == ["goblins"]
    club.comment("bob", post, "Who?")
    assert not Notice.objects.filter(user=dan, text__contains="commented")

    club.send("gm", "feed/settings/", "put", comments=False)
    season = new_season(war.books_for(war.gm), "Next", "present")
    season.refresh_from_db()
    assert season.comments_off and "Goblins rule" not in gm.get(f"/c/{season.slug}/story/").text
    set_archived(war.books_for(war.gm), True)
    page = club.client("bob").get(FEED)
    assert "So true" in page.text and not soup(page).textarea
    assert code(club.send("bob", "posts/", text="Hello")) == "wrong-phase"
    assert club.mark(post, hidden=True) == 200 and "Goblins rule" not in club.client("bob").get(FEED).text
