"""The four default chat services, against a mock on loopback that takes one post a second."""

import json
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.google_chat import NotifyGoogleChat
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram
from django.utils import timezone
from django.utils.http import http_date

from campaign.models import Delivery
from campaign.notices import chat, choices, outbox
from campaign.notices.posting import post_whole, tell
from playbook.refusal import Refusal

SLACK = "https://hooks.slack.com/services/T1/B1/abc"
GOOGLE = "https://chat.googleapis.com/v1/spaces/AA/messages?key=k&token=t%3D"
TELEGRAM = "tgram://123456789:abcdef/-1001"


class Clock:
    """Time that passes only when the outbox sleeps, so that twenty posts need not take twenty seconds."""

    def __init__(self):
        self.now = timezone.now()

    def sleep(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    monkeypatch.setattr(outbox, "sleep", clock.sleep)
    return clock


@pytest.fixture
def service(monkeypatch):
    """It keeps `.posts`. It first gives any `.answers`, each a status, headers and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body, now = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), timezone.now()
            if server.answers:
                status, headers, said = server.answers.pop(0)
            elif server.last and now - server.last < timedelta(seconds=1):
                status, headers, said = 429, {"Retry-After": "1"}, b"rate_limited"
            else:
                status, headers, said, server.last = 200, {}, b"ok", now
                address = urlsplit(self.path)
                server.posts.append({"path": address.path, "query": dict(parse_qsl(address.query)), **body})
            server.statuses.append(status)
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(said)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(said)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.posts, server.answers, server.statuses, server.last = [], [], [], None
    here = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(NotifyDiscord, "notify_url", here)
    monkeypatch.setattr(NotifySlack, "webhook_url", here)
    monkeypatch.setattr(NotifyGoogleChat, "notify_url", here + "/{workspace}")
    monkeypatch.setattr(NotifyTelegram, "notify_url", here + "/bot")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def gazette(war, address, parts):
    choices.connect(war.campaign, address)
    post_whole(war.campaign, texts := [f"Part {number}" for number in range(parts)], "gazette", "/")
    return texts


def texts(service):
    return [post["text"] for post in service.posts]


@pytest.mark.parametrize("address", [SLACK, GOOGLE])
def test_a_gazette_of_twenty_parts_arrives_whole_and_in_order(new_war, service, clock, address):
    parts = gazette(new_war, address, 20)
    outbox.send_due()
    assert (texts(service), service.statuses) == (parts, [200] * 20)


def test_posts_are_paced_by_the_real_clock_too(new_war, service):
    parts = gazette(new_war, SLACK, 2)
    outbox.send_due()
    assert (texts(service), service.statuses) == (parts, [200, 200])


def test_news_straight_after_a_post_waits_its_second(new_war, service, clock):
    gazette(new_war, SLACK, 1)
    outbox.send_due()
    tell([], "News", key="news", campaign=new_war.campaign, chat=True)
    outbox.send_due()
    clock.sleep(2)
    outbox.send_due()
    assert service.statuses == [200, 200]


@pytest.mark.parametrize("form", ["seconds", "date", "telegram"])
def test_retry_after_is_honoured_and_spends_no_attempt(new_war, service, clock, form):
    parts = gazette(new_war, TELEGRAM if form == "telegram" else SLACK, 3)
    for asked in range(1, len(outbox.BACK_OFF) + 3):
        wait = {"seconds": "90", "date": http_date(clock.now.timestamp() + 91)}.get(form)
        said = b'{"ok": false, "parameters": {"retry_after": 90}}'
        service.answers = [(429, {"Retry-After": wait}, b"") if wait else (429, {}, said)]
        outbox.send_due()
        clock.sleep(89)
        tell([], "News", key="news", campaign=new_war.campaign, chat=True)
        outbox.send_due()
        assert service.statuses == [429] * asked
        assert set(Delivery.objects.values_list("attempts", "error")) == {(0, "")}
        clock.sleep(3)
    outbox.send_due()
    assert texts(service)[:3] == parts
    assert "News" in texts(service)[3]


def test_a_chat_that_asks_us_to_wait_for_ever_is_reported(new_war, service, clock):
    gazette(new_war, SLACK, 1)
    clock.sleep(25 * 3600)
    service.answers = [(429, {}, b"")]
    outbox.send_due()
    assert "status 429" in choices.failures(new_war.campaign)[0].error


def test_nothing_overtakes_a_post_that_failed_and_fresh_news_tries_it_again(new_war, service, clock):
    parts = gazette(new_war, SLACK, 3)
    service.answers = [(500, {}, b"")]
    outbox.send_due()
    clock.sleep(2)
    outbox.send_due()
    assert service.statuses == [500]
    tell([], "News", key="news", campaign=new_war.campaign, chat=True)
    outbox.send_due()
    assert texts(service)[:3] == parts
    assert not Delivery.objects.filter(sent_at=None)


def test_a_post_that_is_refused_for_itself_holds_up_no_other(new_war, service, clock):
    parts = gazette(new_war, SLACK, 3)
    service.answers = [(400, {}, b"invalid_payload")]
    outbox.send_due()
    assert texts(service) == parts[1:]
    assert [each.state for each in choices.failures(new_war.campaign)] == ["given-up"]


def test_a_second_sender_takes_nothing_from_a_chat_that_is_being_posted_to(new_war, service, clock):
    gazette(new_war, SLACK, 2)
    first, second = Delivery.objects.order_by("pk")
    assert outbox.claim(second) == [first]
    assert outbox.claim(second) == []


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        (
            "https://ptb.discord.com/api/v10/webhooks/123456789/abc?thread_id=77",
            {"path": "/123456789/abc", "query": {"wait": "true", "thread_id": "77"}},
        ),
        ("https://canary.discordapp.com/api/webhooks/123456789/abc", {"query": {"wait": "true"}}),
        ("discord://123456789/abc?thread=5", {"query": {"wait": "true", "thread_id": "5"}}),
        (SLACK, {"path": "/T1/B1/abc"}),
        (GOOGLE, {"path": "/AA", "query": {"key": "k", "token": "t="}}),
        (f"{GOOGLE}&threadKey=war", {"thread": {"threadKey": "war"}}),
        (
            f"{GOOGLE}&threadKey=war&messageReplyOption=REPLY_MESSAGE_FALLBACK_TO_NEW_THREAD",
            {"thread": {"threadKey": "war"}},
        ),
        (
            f"{TELEGRAM}?topic=4",
            {"path": "/bot123456789:abcdef/sendMessage", "chat_id": -1001, "message_thread_id": 4},
        ),
    ],
)
def test_each_address_gets_top_level_text_with_its_link_intact(new_war, service, settings, address, expected):
    settings.SITE_URL = "https://wars.example.org"
    choices.connect(new_war.campaign, address)
    tell([], "Lions & co", key="k", link="/c/the_long_war/", campaign=new_war.campaign, chat=True)
    outbox.send_due()
    [post] = service.posts
    assert {name: post[name] for name in expected} == expected
    *_, said, link = (post.get("text") or post["content"]).splitlines()
    assert said == ("• Lions &amp; co" if address == SLACK else "• Lions & co")
    assert link == "https://wars.example.org/c/the_long_war/"


@pytest.mark.parametrize(
    "address", ["tgram://123456789:abcdef", "tgram://123456789:abcdef/", "tgram://123456789:abcdef/%21"]
)
def test_telegram_needs_a_recipient(address):
    with pytest.raises(Refusal, match="chat’s id"):
        chat.service_at(address)
