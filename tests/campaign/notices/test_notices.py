"""The inbox and the outbox. Mail and posts go only to servers that these tests start on loopback."""

import json
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Barrier, Event, Thread

import pytest
import requests
from apprise.plugins.discord import NotifyDiscord
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from campaign.models import Chat, Delivery, Notice
from campaign.notices import chat, choices, outbox, tasks
from campaign.notices.posting import players_of, tell
from ledger import work
from playbook.refusal import Refusal
from tests.support.copies import copied
from tests.support.processes import wait_until
from tests.support.walking import rolled_back
from tests.support.war import border_war

WEBHOOK = "https://discord.com/api/webhooks/123456789/SeCrEtToKeN"
API, DESK = "/api/v1/campaigns/border-war/chat/", "/c/border-war/desk/chat/"


@pytest.fixture
@copied
def club(db):
    war = border_war()
    war.ann, war.bob = war.member("ann", factions=["lions"]), war.member("bob", factions=["dragons"])
    war.cat, war.fan = war.member("cat", factions=["ninjas"]), war.member("fan", "spectator")
    Notice.objects.all().delete()  # of the moves that were open when they took their seats
    return war


@pytest.fixture
def discord(monkeypatch):
    """A server on loopback, which Apprise's Discord sender takes for Discord."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.posts.append(body.get("content") or body["message"])
            server.answering.wait(20)
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.posts, server.status, server.answering = [], 204, Event()
    server.answering.set()
    monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(outbox, "PACE", timedelta(0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.answering.set()
    server.shutdown()
    server.server_close()


def heard(user):
    """What is new in an inbox since this last asked."""
    new = Notice.objects.filter(user=user, read=False)
    texts = list(new.order_by("pk").values_list("text", flat=True))
    new.update(read=True)
    return texts


def time_passes():
    Delivery.objects.filter(due_at__isnull=False).update(due_at=timezone.now())
    Chat.objects.update(free_at=None)


def attack(war, **who):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold", **who)


def test_a_round_tells_each_player_what_touches_them_once(club):
    attack(club, by=club.ann)
    assert heard(club.ann) == heard(club.fan) == []
    assert heard(club.bob) == [
        "Under attack, Dragons! Lions declared the Assault on Ash Hold.",
        "Your move, Dragons: muster for the Assault on Ash Hold.",
    ]
    assert heard(club.cat) == ["Your move, Ninjas: pick a side in the Assault on Ash Hold."]
    club.do("muster", by=club.ann, faction="lions", units=["leona"])
    assert heard(club.bob) == heard(club.cat) == []
    club.do("close-muster", force=True)
    assert "fight the Assault" in heard(club.bob)[0]
    for loser in ("dragons", "lions"):
        club.do("report-result", by=club.ann, faction="lions", conceded=[loser])
        assert ["confirm it" in text for text in heard(club.bob)] == [True]
    club.do("confirm-result", by=club.bob, faction="dragons")
    assert "The Assault on Ash Hold is over. The Dragons held Ash Hold." in heard(club.ann)
    assert heard(club.fan) == []
    while club.campaign.phase == "offensive":
        club.to_development()
    assert heard(club.cat)[-1] == "Your move, Ninjas: build up for the next round."
    club.do("close-development")
    assert heard(club.fan) == ["Round 2 has begun."]


def test_rulings_and_undo_reach_only_those_they_touch(club):
    club.do("ruling", faction="dragons", glory=3, reason="Fine painting")
    assert "Fine painting" in heard(club.bob)[0]
    club.do("undo")
    assert "Undid" in heard(club.bob)[0]
    club.do("batch", commands=[{"type": "ruling", "faction": "dragons", "glory": 2, "reason": "Again"}])
    assert "Again" in heard(club.bob)[0]
    assert heard(club.cat) == heard(club.fan) == []


def test_an_offensive_declared_again_after_an_undo_is_news_again(club):
    for _ in range(2):
        attack(club)
        assert "Under attack" in heard(club.bob)[-2]
        assert "pick a side" in heard(club.cat)[-1]
        club.do("undo")


def test_a_key_tells_once_and_a_rollback_tells_nothing(club):
    assert players_of(club.campaign, [club.faction("lions")]) == [club.ann]
    with rolled_back():
        tell([club.ann], "Never", key="k")
    for campaign in (None, None, club.campaign, club.campaign):
        tell([club.ann, club.ann], "Hello", key="k", campaign=campaign)
    assert heard(club.ann) == ["Hello", "Hello"]


def test_an_inbox_is_its_owners_alone(club):
    attack(club)
    bob, json_ = club.client(club.bob), {"content_type": "application/json"}
    [_, notice] = bob.get("/api/v1/notices/").json()["results"]
    assert (notice["campaign"], notice["link"]) == ("border-war", "/c/border-war/battles/battle-1/")
    assert "Under attack" not in club.client().get("/inbox/").text
    club.client().post("/api/v1/inbox/", {"read_to": notice["id"]}, **json_)
    assert bob.get("/inbox/unread/").json() == {"unread": 2}
    assert bob.post("/api/v1/inbox/", {"read_to": notice["id"]}, **json_).json()["unread"] == 1
    assert "no mail server" in bob.post("/api/v1/inbox/", {"email": True}, **json_).json()["message"]
    assert bob.get("/c/border-war/inbox/unread/").json() == {"unread": 1}
    assert "Under attack" in bob.get("/c/border-war/inbox/").text
    assert bob.get("/inbox/unread/").json() == {"unread": 0}
    assert bob.get("/inbox/?from=x").status_code == 404
    club.campaign.members.filter(user=club.bob).delete()
    assert bob.get("/api/v1/notices/").json()["results"] == []


def test_email_goes_to_those_who_chose_it_and_its_failure_is_shown(club, post_office):
    User.objects.update(email="someone@example.org")
    assert club.client(club.bob).post("/inbox/", {"email": "on"}).status_code == 302
    attack(club)
    club.do("muster", faction="lions", units=["leona"])
    post_office.answer = "451 someone@example.org is busy"
    outbox.send_due()
    page = club.client().get(DESK).text
    assert "Email to bob" in page
    assert "someone@" not in page
    assert "Under attack" not in page
    post_office.answer = "250 OK"
    time_passes()
    outbox.send_due()
    outbox.send_due()
    [letter] = post_office.letters
    assert letter["Subject"].startswith("[Border War] Under attack, Dragons!")
    assert "Your move, Dragons" in letter.get_content()
    assert "https://wars.example.org/c/border-war/battles/battle-1/" in letter.get_content()
    tell([club.bob], "Too late", key="late")
    club.client(club.bob).post("/inbox/", {"email": "off"})
    outbox.send_due()
    assert len(post_office.letters) == 1


def test_names_in_chat_mention_nobody_and_the_address_is_never_shown(club, discord):
    gm = club.client()
    assert gm.post(DESK, {"do": "connect", "address": f" {WEBHOOK} "}).status_code == 302
    club.do("edit", faction="lions", name="@everyone <@1> <!channel> **[a](http://b)** `c` ||d||")
    attack(club)
    outbox.send_due()
    [post] = discord.posts
    assert "Under attack, Dragons!" in post
    assert "everyone" in post
    assert [mark for mark in ("@everyone", "<", "*", "](", "`", "|", "://") if mark in post] == []
    for address in (DESK, API, "/api/v1/campaigns/border-war/export/?as=json"):
        assert b"SeCrEt" not in gm.get(address).getvalue()
    for path in (DESK, API, f"{API}test/", f"{API}retry/"):
        assert club.client(club.ann).post(path).status_code == 403
    assert gm.delete(API).json()["service"] is None


def test_long_news_fits_in_posts(club, discord):
    choices.connect(club.campaign, WEBHOOK)
    for number in range(3):
        tell([], "@" * 5000, key=str(number), campaign=club.campaign, chat=True)
    outbox.send_due()
    assert [post.count("•") for post in discord.posts] == [2, 1]


@pytest.mark.parametrize(
    "address",
    [
        "json://chat.example.org/hook",
        "https://chat.example.org/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/123456789/abc",
        "mailto://user:word@example.org",
        "discord://",
        f"{WEBHOOK}?redirect=yes",
        f"{WEBHOOK}?thread=1;ping=everyone",
        f"{WEBHOOK}?%74emplate=card.json",
        f"{WEBHOOK} json://chat.example.org",
        "discord://1/a\0",
        "discord://" + "1" * 1000,
    ],
)
def test_an_address_off_the_list_is_refused_by_validation_alone(address):
    with pytest.raises(Refusal) as caught:
        chat.service_at(address)
    assert caught.value.field == "address"


def test_each_default_service_is_accepted():
    addresses = [
        f"{WEBHOOK}?thread=5",
        "https://hooks.slack.com/services/T1/B1/abc",
        "tgram://123456789:abcdef/-1001",
        "https://chat.googleapis.com/v1/spaces/AA/messages?key=k&token=t",
    ]
    assert [str(chat.service_at(each).service_name) for each in addresses] == chat.allowed_services()


def test_a_service_taken_off_the_list_gets_nothing_more(club, discord, settings):
    choices.connect(club.campaign, WEBHOOK)
    attack(club)
    settings.CHAT_SERVICES = ["slack"]
    outbox.send_due()
    assert discord.posts == []
    assert "allows no other" in club.client().get(API).json()["failures"][0]["error"]


def test_a_failing_chat_backs_off_follows_no_redirect_and_can_be_tried_again(club, discord, caplog):
    gm, discord.status = club.client(), 307
    choices.connect(club.campaign, WEBHOOK)
    assert gm.post(f"{API}test/").status_code == 202
    for tries, wait in enumerate(outbox.BACK_OFF, 1):
        before = timezone.now()
        outbox.send_due()
        assert len(discord.posts) == tries
        assert before + wait <= Delivery.objects.get().due_at <= timezone.now() + wait
        time_passes()
    outbox.send_due()
    [failure] = gm.get(API).json()["failures"]
    assert (failure["channel"], failure["member"], failure["state"]) == ("chat", None, "given-up")
    assert "status 307" in failure["error"]
    assert "Not getting through" in gm.get("/c/border-war/desk/").text
    assert "SeCrEt" not in caplog.text
    discord.status = 204
    gm.post(DESK, {"do": "retry"})
    outbox.send_due()
    assert Delivery.objects.get().state == "sent"
    assert "Not getting through" not in gm.get("/c/border-war/desk/").text


def test_a_dead_senders_claim_lapses(club, discord):
    choices.connect(club.campaign, WEBHOOK)
    attack(club)
    assert outbox.claim(Delivery.objects.first())
    outbox.send_due()
    assert discord.posts == []
    time_passes()
    outbox.send_due()
    assert len(discord.posts) == 1


def test_two_senders_that_see_one_row_send_it_once(transactional_db, discord):
    war, both = border_war(), Barrier(2)
    choices.connect(war.campaign, WEBHOOK)
    tell([], "Once", key="once", campaign=war.campaign, chat=True)

    def claim_together(execute, sql, params, many, context):
        if sql.startswith("UPDATE") and '"free_at" >' in sql:
            both.wait(20)
        return execute(sql, params, many, context)

    def send():
        with connection.execute_wrapper(claim_together):
            outbox.send_due()
        connection.close()

    senders = [Thread(target=send) for _ in range(2)]
    for step in (Thread.start, Thread.join):
        for sender in senders:
            step(sender)
    assert len(discord.posts) == Delivery.objects.get().attempts == 1


@pytest.mark.parametrize("workers_are_gone", [False, True])
def test_a_hanging_chat_holds_up_neither_play_nor_the_sweep(
    transactional_db, discord, settings, workers_are_gone
):
    war = border_war()
    choices.connect(war.campaign, WEBHOOK)
    discord.answering.clear()
    attack(war)
    if workers_are_gone:
        settings.REDIS_URL = "memory://"
        Delivery.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    work.sweep()
    wait_until(lambda: discord.posts, "a post")
    war.do("call-off", faction="lions")
    work.sweep()
    assert not Delivery.objects.filter(sent_at__isnull=False)
    discord.answering.set()
    with tasks.sending:
        assert "called off" in discord.posts[-1]


def test_a_real_worker_sends_the_outbox(installation, redis_server, discord):
    installation.environment |= {"REDIS_URL": redis_server.url, "GLORYBRICK_CHAT_SERVICES": "json"}
    headers = {"Authorization": f"Token {installation.token('gm')}"}
    server, worker = installation.serve(), installation.worker("--verbose")
    address = f"json://127.0.0.1:{discord.server_port}/"
    for path, body in [("", {"name": "War"}), ("war/chat/", {"address": address}), ("war/chat/test/", {})]:
        url = f"http://127.0.0.1:{server.port}/api/v1/campaigns/{path}"
        requests.post(url, json=body, headers=headers, timeout=60).raise_for_status()
    worker.wait_for(lambda: discord.posts and "send_notices[" in worker.output, "the test was posted")
    assert ["This is a test" in post for post in discord.posts] == [True]


def test_an_idle_chore_is_one_query(db):
    with CaptureQueriesContext(connection) as seen:
        tasks.start_sending()
    assert len(seen) == 1


def test_on_a_phone_the_count_leads_to_the_inbox_and_a_bad_address_is_kept(open_page):
    war = border_war()
    bob = war.member("bob", factions=["dragons"])
    attack(war)
    page = open_page(bob, "/c/border-war/")
    page.get_by_role("link", name="Inbox, 2 unread").click()
    expect(page.get_by_text("New", exact=True)).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("link", name="Under attack").click()
    page.wait_for_url("**/battle-1/")
    expect(page.get_by_role("link", name="Inbox", exact=True)).to_have_attribute("aria-label", "Inbox")
    page = open_page(war.gm, DESK)
    page.get_by_label("Webhook address").fill("json://chat.example.org")
    page.get_by_role("button", name="Connect").click()
    expect(page.get_by_role("alert").first).to_contain_text("allows no other")
    expect(page.get_by_label("Webhook address")).to_have_value("json://chat.example.org")
    assert not Chat.objects.exists()
