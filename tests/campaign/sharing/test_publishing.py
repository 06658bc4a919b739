"""A published battle: what a stranger reads, and what a forum, a chat and a zip are given."""

import re
import tracemalloc
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from battles.models import Photo, Story
from battles.stories import panels
from campaign.exports.formats import export
from campaign.members.guests import seat_guest
from campaign.models import Chat, Delivery
from campaign.notices.posting import post_whole
from ledger.access import spectator_link
from tests.support.forum import API, PAGES, code
from tests.support.panels import published_turn
from tests.support.walking import JSON

SITE, SHARE = "https://wars.example.org", f"{PAGES}share/"
WORDS = f"At **dawn**: [our army](/c/border-war/factions/lions/), [the map]({SITE}/c/border-war/map/) and [the book](https://brikwars.com/)."


@pytest.fixture
def told(forum, settings):
    """Two turns, by a host who is no GM. `photos` are the gate, the kitchen and the tower."""
    settings.SITE_URL = SITE
    forum.begin().order("lions", 1, "SEALED")
    forum.photos = gate, kitchen, tower = [forum.upload("hal", each) for each in ("red", "green", "blue")]
    first = [{"text": WORDS}, {"text": "The [b]gate", "photo": gate}, {"text": "KITCHEN", "photo": kitchen}]
    assert forum.publish(1, "axe-1", panels=first) == forum.publish(2, panels=[{"photo": tower}]) == 200
    judge(forum, kitchen, False)
    return forum


def judge(forum, photo, approved):
    address = f"/api/v1/campaigns/border-war/photos/{photo}/"
    assert forum.client("gm").patch(address, {"approved": approved}, JSON).status_code == 200


def publish(forum, *, approve=True):
    """The path of the battle's public address."""
    if approve:
        assert code(forum.post("gm", "photos/approve/")) == 200
    return forum.post("gm", "public-link/").json()["url"].removeprefix(SITE)


def soup(answer):
    assert answer.status_code == 200
    return BeautifulSoup(answer.content, "html.parser")


def test_a_stranger_reads_that_battle_alone_and_in_order(told):
    war, (gate, kitchen, tower) = told.war, told.photos
    User.objects.filter(username="ann").update(username="annabel@example.org")
    told.users["ann"].refresh_from_db()
    told.post("ann", "stories/", text="We <i>ran</i>.")
    told.post("bob", "stories/", text="HIDDEN")
    hidden = told.upload("bob", "black")
    path = publish(told)
    panels.set_hidden(Story.objects.get(author__username="bob"), True)
    late, stranger = told.upload("cat", "white"), Client()
    pixels = {"width": 1, "height": 1, "image": b"x", "thumbnail": b"x", "approved": True}
    layout = Photo.objects.create(campaign=war.campaign, battlefield=war.battlefield("dojo"), **pixels).pk

    answer = stranger.get(path)
    page = soup(answer)
    order = ["Assault on Ash Hold", "2 × Spear", "Turn 1: Lions", "dawn", "The [b]gate", "Turn 2: Dragons"]
    order += ["As told for Lions", "We <i>ran</i>.", "Turn 3 is being played"]
    text = page.body.text.replace(page.details.text, "")
    places = [text.index(each) for each in order]
    assert places == sorted(places)
    api = stranger.get(f"/api/v1/public-battles/{path.split('/')[2]}/")
    assert [each["heading"] for each in api.json()["results"]] == [order[2], "", *order[5:7]]
    for text in (answer.text, api.text):
        assert not re.search(r"SEALED|HIDDEN|KITCHEN|annabel|\bhal\b|Ninjas|Border War", text)
    assert (answer["X-Robots-Tag"], answer.cookies, "Cookie" in answer["Vary"]) == ("noindex", {}, False)

    links = {each["href"] for each in page("a", href=True)} | {each["src"] for each in page("img")}
    own = {each for each in links if each.startswith((path, "?"))}
    assert links - own == {"https://brikwars.com/"} and "our army" in page.text
    assert {stranger.get(path * each.startswith("?") + each).status_code for each in own} == {200}
    served = [
        each
        for each in (gate, kitchen, tower, hidden, late, layout)
        if stranger.get(f"{path}{each}.jpg").status_code == 200
    ]
    assert served == [gate, tower]

    preview = {each["property"]: each["content"] for each in page("meta", property=True)}
    assert (preview["og:title"], preview["og:image"]) == ("Assault on Ash Hold", f"{SITE}{path}{gate}.jpg")
    assert preview["og:description"].startswith("Lions against Dragons. At dawn")

    war.do("report-result", conceded=["dragons"])
    assert "The Lions took Ash Hold." in (ending := soup(stranger.get(path)).select_one(".the-end").text)
    assert "Dragons lost 1 × Axe." in ending


@pytest.mark.slow
def test_only_a_gm_publishes_and_a_revoked_address_is_dead_with_its_pictures(told):
    war, gm, stranger, guest, onlooker = told.war, told.client("gm"), Client(), Client(), Client()
    guest.post("/code/", {"code": seat_guest(war.campaign, "Tom", [])[1]})
    onlooker.get(spectator_link.renew(war.campaign).get_absolute_url())
    assert told.get("fan", "public-link/").json() == {"url": None, "on_internet": True}
    for name in ("hal", "ann", "fan"):
        assert told.client(name).get(SHARE).status_code == 200
        assert {code(told.post(name, each)) for each in ("public-link/", "photos/approve/")} == {"forbidden"}
        for action in ("publish", "revoke", "approve"):
            assert told.client(name).post(SHARE, {action: ""}).status_code == 403
    assert "login" in onlooker.get(SHARE).url

    gm.post(SHARE, {"publish": ""})
    path = publish(told)
    key = path.split("/")[2]
    places = [path, f"{path}{told.photos[0]}.jpg", f"{path}{told.photos[0]}-small.jpg"]
    places.append(f"/api/v1/public-battles/{key}/")

    def statuses():
        return {client.get(each).status_code for each in places for client in (stranger, guest, gm)}

    assert statuses() == {200} and SITE + path in gm.get(SHARE).text
    assert code(told.client("hal").delete(f"{API}public-link/")) == "forbidden"
    revision = war.campaign.revision
    war.do("undo", to=war.campaign.entries.get(type="start-campaign").revision)
    told.muster()  # another battle-1
    assert statuses() == {404}
    war.do("undo", to=revision)
    assert statuses() == {200}
    assert key.encode() not in b"".join(export(war.books_for(war.gm)).pieces)

    gm.post(SHARE, {"revoke": key})
    assert statuses() == {404} and not BeautifulSoup(stranger.get(path).content, "html.parser").a
    second = publish(told)
    gm.post(SHARE, {"revoke": key})  # the old form, sent again
    assert second != path and statuses() == {404} and stranger.get(second).status_code == 200
    assert gm.delete(f"{API}public-link/").status_code == 204 and stranger.get(second).status_code == 404


def test_a_gm_approves_a_turn_or_a_battle_at_once_but_nothing_unseen(told):
    gm, (gate, _, tower) = told.client("gm"), told.photos

    def approved():
        return set(Photo.objects.filter(approved=True).values_list("pk", flat=True))

    def press(address, name):
        button = soup(gm.get(address)).select_one(f"button[name={name}]")
        return button.text, lambda: gm.post(address, {name: button["value"]}).status_code

    label, send = press(f"{SHARE}?turn=2", "approve")
    assert (label, send(), send(), approved()) == ("Approve all of this turn", 302, 302, {tower})

    queue = soup(gm.get("/c/border-war/photos/")).find("a", string="Assault on Ash Hold (1)")
    label, send = press(f"/c/border-war/photos/{queue['href']}", "all")
    seen = told.get("gm", "share/").json()["seen"]
    told.client("hal").patch(f"/api/v1/campaigns/border-war/photos/{gate}/", {"caption": "New"}, JSON)
    assert (label, send(), approved()) == ("Approve all 1 of this battle", 409, {tower})
    assert code(told.post("gm", "photos/approve/", seen=seen)) == "stale"
    assert press(f"/c/border-war/photos/{queue['href']}", "all")[1]() == 302
    told.upload("gm", "black")
    assert approved() == {gate, tower}  # a GM's snapshot is not for strangers until the battle is
    publish(told, approve=False)
    own, _ = told.upload("gm", "white"), told.upload("hal", "grey")
    assert approved() == {gate, tower, own}
    assert [code(told.post("gm", "photos/approve/", turn=each)) for each in (3, 0)] == [
        "not-found",
        "invalid",
    ]


@pytest.mark.slow
def test_posts_carry_the_approved_pictures_and_lead_to_no_sign_in(told):
    war, (gate, kitchen, tower), path = told.war, told.photos, publish(told)
    war.do("report-result", conceded=["dragons"])
    gazette, hal = soup(told.client("hal").get("/c/border-war/gazette/1/")), told.client("hal")
    shared, boxes = told.get("hal", "share/").json(), soup(hal.get(SHARE))
    assert shared["bbcode"] == [boxes.find(id="bbcode-1").text]
    texts = {
        "bbcode": shared["bbcode"][0],
        "chat": "\n".join(shared["chat"]),
        "markdown": hal.get(f"{SHARE}?as=md").getvalue().decode(),
        "gazette's bbcode": gazette.find(id="bbcode-1").text,
        "gazette's chat": "\n".join(each.text for each in gazette.select("textarea[id^=post-]")),
    }
    assert "KITCHEN" not in str(texts)
    for name in ("md", "bbcode"):
        texts[f"export {name}"] = hal.get(f"/c/border-war/export/?as={name}").getvalue().decode()
    for name, text in texts.items():
        ours = set(re.findall(rf"{SITE}(/[\w/.-]*)", text))
        assert {path, f"{path}{gate}.jpg", f"{path}{tower}.jpg"} <= ours, name
        assert {Client().get(each).status_code for each in ours} == {200}, name
        assert not re.search(rf"Pictured|photo by|/c/|/{kitchen}\.jpg", text), name
    picture = f"[url={SITE}{path}{gate}.jpg][img]{SITE}{path}{gate}-small.jpg[/img][/url]"
    assert f"{picture}\n[i]The [[b][/b]b]gate[/i]" in texts["bbcode"]
    assert f"![The \\[b\\]gate]({SITE}{path}{gate}.jpg)" in texts["markdown"]

    [turn] = told.get("hal", "share/?turn=2").json()["bbcode"]
    onward = re.search(rf"\[url={SITE}(\S+?)]Read on", turn)[1]
    assert "Turn 2: Dragons" in turn and "gate" not in turn
    later = soup(Client().get(onward))
    assert later.find("meta", property="og:image")["content"].endswith(f"/{tower}.jpg")
    assert later.h2.text == "Turn 2: Dragons" and Client().get(f"{path}?from=999").url == path


def test_a_turn_of_a_published_battle_reaches_the_chat_with_its_pictures(told):
    Chat.objects.create(campaign=told.war.campaign, service="Discord", address="unused")
    assert code(told.post("hal", "share/chat/")) == "nothing-to-do"
    path = publish(told)
    told.host("gm")
    Delivery.objects.all().delete()
    photos = [told.upload("gm", each) for each in ("black", "white", "pink", "grey", "orange", "brown")]
    told.publish(3, by="gm", panels=[{"text": "@everyone look", "photo": each} for each in photos])
    [post] = Delivery.objects.filter(user=None)
    assert post.whole and "Turn 3 of the Assault on Ash Hold was published." in post.text
    assert re.findall(rf"{SITE}{path}(\d+)\.jpg", post.text) == list(map(str, photos[:4]))
    assert f"{SITE}{path}?from=" in post.text and not re.search(r"/c/|@\w", post.text)

    Delivery.objects.all().delete()
    assert code(told.post("ann", "share/chat/", turn=3)) == "forbidden"
    for _ in range(2):
        assert told.client("gm").post(f"{SHARE}?turn=3", {"chat": "", "nonce": "n"}).status_code == 302
    assert [each.text.count("://") for each in Delivery.objects.order_by("pk")] == [5, 2]


def test_hiding_a_turn_recalls_the_posts_that_tell_of_it(told):
    Chat.objects.create(campaign=told.war.campaign, service="Discord", address="unused")
    told.publish(3)  # as a line of news, since the battle is not yet public
    publish(told)
    told.post("gm", "share/chat/")
    told.publish(4)
    told.post("gm", "share/chat/", turn=4)

    def waiting_after_hiding(number):
        story = Story.objects.get(turn__number=number)
        address = f"/api/v1/campaigns/border-war/feed/stories/{story.pk}/"
        assert told.client("gm").patch(address, {"hidden": True}, JSON).status_code == 200
        return " ".join(Delivery.objects.values_list("text", flat=True))

    waiting = waiting_after_hiding(4)
    assert "turn 4" not in waiting.lower()
    assert "Turn 3 of the Assault" in waiting and "What happened in turn 3" in waiting
    assert "turn 3" not in waiting_after_hiding(3).lower()


@pytest.fixture
def queued(told):
    """The posts of the whole battle, of each turn and of no battle wait for the chat."""
    Chat.objects.create(campaign=told.war.campaign, service="Discord", address="unused")
    publish(told)
    for turn in ({}, {"turn": 1}, {"turn": 2}):
        assert told.post("gm", "share/chat/", **turn).status_code == 202
    post_whole(told.war.campaign, ["Other news"], "other", "/elsewhere/")
    return told


def waiting_links():
    return set(Delivery.objects.values_list("link", flat=True))


def test_revoking_an_address_recalls_the_battles_waiting_posts(queued):
    assert queued.client("gm").delete(f"{API}public-link/").status_code == 204
    assert waiting_links() == {"/elsewhere/"}


def test_withholding_a_photo_recalls_the_waiting_posts_that_have_its_caption(queued):
    gate, kitchen, _ = queued.photos
    judge(queued, kitchen, False)  # it was never approved, so no post has it
    assert len(waiting_links()) == 4
    judge(queued, gate, False)
    assert waiting_links() == {"/elsewhere/", f"{PAGES}turns/2/"}


@pytest.mark.parametrize("site", ["", "http://192.168.1.20:8000", "http://club.local", SITE])
def test_with_no_address_on_the_internet_there_is_a_zip_of_numbered_pictures(told, settings, site):
    publish(told)
    if site == SITE:
        told.client("gm").delete(f"{API}public-link/")
    settings.SITE_URL, (gate, _, tower) = site, told.photos
    archive = ZipFile(BytesIO(told.client("hal").get(f"{SHARE}?as=zip").getvalue()))
    assert archive.namelist() == ["pictures/0001.jpg", "pictures/0002.jpg", "bbcode-1.txt", "report.md"]
    for number, photo in enumerate((gate, tower), 1):
        assert archive.read(f"pictures/000{number}.jpg") == bytes(Photo.objects.get(pk=photo).image)
    text = archive.read("bbcode-1.txt").decode()
    assert [text] == told.get("hal", "share/").json()["bbcode"]
    assert re.search(r"\(Picture 1\)\[/b]\n.*gate(?s:.*)Turn 2(?s:.*)\(Picture 2\)", text)
    assert "[img]" not in text and "/b/" not in text and "KITCHEN" not in text
    assert "](pictures/0002.jpg)" in archive.read("report.md").decode()
    turn = ZipFile(BytesIO(told.get("hal", "share/file/?turn=2").getvalue()))
    assert turn.read("pictures/0001.jpg") == archive.read("pictures/0002.jpg")


@pytest.mark.slow
def test_a_long_battle_loads_as_it_is_reached_and_zips_in_flat_memory(told):
    path, books, stranger = publish(told), told.war.books_for(told.war.gm), Client()

    def queries(client, address):
        with CaptureQueriesContext(connection) as made:
            assert client.get(address).status_code == 200
        return len(made)

    few = queries(stranger, path)
    for number in range(3, 6):
        published_turn(books, told.war.battle(), number, 40)
    assert queries(stranger, path) == few <= 12 and queries(told.client("gm"), f"{SHARE}?turn=1") <= 12
    page, captions = soup(stranger.get(path)), []
    assert len(page.select(".strip-photo, .strip-words")) == 12
    while True:
        captions += [each.text for each in page("figcaption")]
        if not (onward := page.select_one("[hx-get]")):
            break
        page = soup(stranger.get(onward["hx-get"], headers={"HX-Request": "true"}))
    assert captions[1:] == [f"{turn}.{place}" for turn in range(3, 6) for place in range(1, 41)]

    Photo.objects.update(image=Random(1).randbytes(200_000))
    pieces = told.get("gm", "share/file/").streaming_content
    tracemalloc.start()
    sent = sum(map(len, pieces))
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sent > 122 * 200_000 and most < sent / 5
