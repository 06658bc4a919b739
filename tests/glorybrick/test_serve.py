"""`glorybrick serve` and `glorybrick worker` as real processes."""

import os
import re
import signal
from urllib.parse import urlencode

import pytest
from redis import Redis

from tests.support.processes import listening, wait_until


def owe_income(server, token):
    """Play a new campaign up to its first development phase, which background work opens."""
    assert server.api(token, "campaigns/", {"name": "War"})[0] == 201
    for command, fields in [
        ("found-faction", {"name": "Lions", "headquarters": "Lion Keep"}),
        ("found-faction", {"name": "Dragons", "headquarters": "Ash Hold"}),
        ("start-campaign", {}),
        ("pass-offensive", {"faction": "lions"}),
    ]:
        status, answer = server.api(token, f"campaigns/war/commands/{command}/", fields)
        assert status == 200, answer


def standing(server, token):
    state = server.api(token, "campaigns/war/")[1]
    return state["pending"], state["phase"], [faction["budget"] for faction in state["factions"]]


PAID = (False, "development", [33, 33])


def is_gone(process):
    try:
        os.killpg(process.popen.pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_a_campaign_is_played_through_the_api_and_survives_a_restart(installation, server):
    assert f"{server.url}/accounts/first/?key=" in server.output
    assert server.fetch("/healthz")[0] == 200
    token = installation.token("ada")
    owe_income(server, token)
    assert standing(server, token) == PAID

    json = {"Content-Type": "application/json", "Authorization": f"Token {token}"}
    assert server.fetch("/api/v1/campaigns/", b" " * 20_000_000, json)[0] == 413
    status, _, answer = server.fetch("/api/v1/campaigns/", iter([b'{"name": "Chunks"}']), json)
    assert status == 400 and b"Content-Length" in answer
    assert server.fetch("/healthz", headers={"Host": "laptop.local"})[0] == 400

    assert server.stop() == 0
    assert is_gone(server) and "Traceback" not in server.output
    again = installation.serve(port=server.port)
    assert standing(again, token) == PAID
    assert "first account" not in again.output and "Preparing" not in again.output

    # Ctrl-C goes to the whole process group.
    os.killpg(again.popen.pid, signal.SIGINT)
    assert again.popen.wait() == 0
    assert is_gone(again) and again.output.endswith("Stop it with Ctrl-C.\n")


def test_phones_on_the_network_can_post_forms_and_a_killed_server_frees_its_port(installation):
    installation.skip_migrating()
    server = installation.serve("--host", "0.0.0.0")
    link = re.search(r"/accounts/first/\S+", server.output)[0]
    phone = {"Host": f"laptop.local:{server.port}", "Origin": f"http://laptop.local:{server.port}"}
    assert server.fetch("/accounts/first/", headers=phone)[0] == 403
    _, headers, page = server.fetch(link, headers=phone)
    form = {"username": "ada", "password1": "two-by-four-red", "password2": "two-by-four-red"}
    form["csrfmiddlewaretoken"] = re.search(rb'csrfmiddlewaretoken" value="(\w+)', page)[1]
    server.fetch(link, urlencode(form).encode(), {**phone, "Cookie": headers["Set-Cookie"].split(";")[0]})
    assert b"<h1>Sign in</h1>" in server.fetch(link, headers=phone)[2]

    server.stop(signal.SIGKILL)
    wait_until(lambda: not listening(server.port), "the port to be free")


@pytest.fixture
def with_redis(installation, redis_server):
    installation.environment["REDIS_URL"] = redis_server.url
    return installation


def test_the_worker_does_the_tasks_and_the_sweeps(with_redis, redis_server):
    token = with_redis.token("ada")
    server = with_redis.serve()
    owe_income(server, token)
    with Redis.from_url(redis_server.url) as redis:
        assert redis.llen("celery") == 1
    # With the site stopped, its own sweeper cannot be the one that does the work.
    server.stop()

    worker = with_redis.worker("--verbose")
    worker.wait_for(lambda: re.search(r"Task campaign\.tasks\.\S+ succeeded", worker.output), "the task ran")
    worker.wait_for(lambda: re.search(r"Task ledger\.tasks\.sweep\S+ succeeded", worker.output), "beat swept")
    assert worker.stop() == 0
    wait_until(lambda: is_gone(worker), "beat to end")
    assert standing(with_redis.serve(), token) == PAID


def test_with_redis_down_a_command_answers_and_its_work_is_swept(with_redis, redis_server):
    token = with_redis.token("ada")
    server = with_redis.serve()
    redis_server.stop()
    owe_income(server, token)
    assert "The broker is down" in server.output
    wait_until(lambda: standing(server, token) == PAID, "the sweeper")
