import signal
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from campaign.models.notices import Delivery
from campaign.models.timetable import Clock
from ledger.models import Campaign


@pytest.fixture
def owner(war):
    return war.client(User.objects.create(username="owner", is_staff=True))


def ago(**length):
    return timezone.now() - timedelta(**length)


def test_only_site_administrators_see_the_status(war, owner):
    for address in ("/status/", "/api/v1/status/"):
        assert war.client().get(address).status_code == 403
    assert "/status/" not in war.client().get("/").text and "/status/" in owner.get("/").text
    assert "All is well" in owner.get("/status/").text
    status = owner.get("/api/v1/status/").json()
    assert status["problems"] == [] and status["broker"] == {"state": "none", "queued": None, "workers": []}


def test_work_is_overdue_only_once_the_sweeper_has_had_its_chance(owner):
    Campaign.objects.update(pending_since=ago(seconds=1), name="<b>War")
    assert owner.get("/api/v1/status/").json()["overdue"] == []
    Campaign.objects.update(pending_since=ago(minutes=1))
    [late] = owner.get("/api/v1/status/").json()["overdue"]
    assert (late["slug"], late["what"]) == ("border-war", "work")
    page = owner.get("/status/").text
    assert "overdue in 1 campaign" in page and "&lt;b&gt;War" in page and "All is well" not in page


def test_a_deadline_that_keeps_failing_is_overdue_but_a_paused_one_is_not(war, owner):
    Clock.objects.create(campaign=war.campaign, mark="a", stage="declare", round=1, due_at=ago(hours=1))
    assert owner.get("/api/v1/status/").json()["overdue"] == []
    Clock.objects.update(wake_at=ago(minutes=-1))
    assert [late["what"] for late in owner.get("/api/v1/status/").json()["overdue"]] == ["deadline"]
    assert "A deadline passed" in owner.get("/status/").text


def test_the_outbox_is_counted_and_never_quoted(owner):
    Delivery.objects.all().delete()
    deliveries = [
        {"due_at": ago(seconds=1)},
        {"due_at": ago(minutes=6)},
        {"due_at": ago(minutes=-6), "error": "Refused"},
        {"sent_at": ago(days=1)},
        {"sent_at": ago(days=8), "at": ago(days=8)},
        {"error": "Refused"},
    ]
    for key, fields in enumerate(deliveries):
        Delivery.objects.create(key=key, text="For your eyes", **fields)
    status = owner.get("/api/v1/status/").json()
    assert status["outbox"] == {"waiting": 2, "retrying": 1, "late": 1, "sent": 1, "given_up": 1}
    assert status["problems"] == ["The outbox is late with 1 message. Check the log."]
    assert "For your eyes" not in owner.get("/status/").text


def test_a_broker_with_no_worker_then_hanging_then_gone(owner, settings, redis_server):
    settings.REDIS_URL = redis_server.url
    page = owner.get("/status/").text
    assert "Redis is up" in page and "No worker answered" in page
    redis_server.popen.send_signal(signal.SIGSTOP)
    assert owner.get("/api/v1/status/").json()["broker"]["state"] == "down"
    redis_server.kill()
    assert "Redis does not answer" in owner.get("/status/").text
