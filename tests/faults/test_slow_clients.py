"""Phones that stop half-way through sending or receiving, on real sockets."""

import json
import os
import socket
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPResponse, IncompleteRead
from pathlib import Path

import psycopg
import pytest

from tests.glorybrick.test_backup import manage
from tests.support.patching import patch
from tests.support.processes import Installation, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It reads the server's state in /proc.")

MB, JSON = 2**20, "application/json"
IMPORT, EXPORT = "/api/v1/campaigns/import/", "/api/v1/campaigns/war/export/"
# An export that no socket's buffer can hold, and a session.
SET_UP = """
from django.test import Client
from ledger import gateway
war = gateway.open_campaign(gm := User.objects.get(), "War", {})
gateway.run(war.slug, gm, "add-battlefield", {"name": "Moor"})
Entry.objects.update(summary="brick " * 1_500_000)
client = Client()
client.force_login(gm, "django.contrib.auth.backends.ModelBackend")
print(client.cookies.output(attrs=[], header="", sep=";").strip())
"""


def open_site(folder, **environment):
    site = Installation(folder)
    site.environment |= environment
    site.by_token = {"Authorization": f"Token {site.token('gm')}"}
    site.by_session = {"Cookie": manage(site, "shell", "-v0", "-c", SET_UP).strip()}
    return site


@pytest.fixture(scope="module")
def kept_site(tmp_path_factory):
    return open_site(tmp_path_factory.mktemp("slow"))


@pytest.fixture
def site(kept_site):
    patch(kept_site)
    yield kept_site
    for process in kept_site.started:
        process.kill()


@pytest.fixture
def phones():
    with ExitStack() as sockets:

        def ask(server, method, path, headers, body=b""):
            phone = sockets.enter_context(socket.socket())
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_000)
            phone.settimeout(30)
            phone.connect(("127.0.0.1", server.port))
            lines = [f"{method} {path} HTTP/1.1", "Host: localhost", *map(": ".join, headers.items())]
            phone.sendall("\r\n".join([*lines, "", ""]).encode() + body)
            return phone

        yield ask


def sending(length, headers=(), kind="application/zip"):
    return {"Content-Type": kind, "Content-Length": str(length), **dict(headers)}


def answer_to(phone):
    answer = HTTPResponse(phone)
    answer.begin()
    return answer


def processes(server):
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(ProcessLookupError):
            if os.getpgid(int(folder.name)) == server.popen.pid:
                yield folder


def buffers(server):
    """The sizes of the temporary files that the server has open."""
    sizes = []
    for link in (link for process in processes(server) for link in process.glob("fd/*")):
        with suppress(OSError):
            if link.readlink().parent.name == "temporary":
                sizes.append(link.stat().st_size)
    return sizes


def most(server, figure):
    lines = (
        line.split() for each in processes(server) for line in (each / "status").read_text().splitlines()
    )
    return max(int(words[1]) for words in lines if words[0] == f"{figure}:")


def test_stalled_phones_hold_no_thread_and_no_database_connection(tmp_path, postgres_server, phones, request):
    site = open_site(tmp_path, DATABASE_URL=postgres_server.url)
    patch(site, "import glorybrick.backup.daily as daily; daily.FIRST_LOOK = 999")
    server = site.serve()
    request.addfinalizer(server.kill)
    for number in range(200):
        who = site.by_token if number % 2 else {}
        phones(server, "POST", IMPORT, sending(MB, who), b" " * 70_000)
    downloads = [phones(server, "GET", EXPORT, site.by_token) for _ in range(12)]
    answers = [answer_to(phone) for phone in downloads]
    wait_until(lambda: len(buffers(server)) == 212, "every phone to be waited on", patience=20)

    assert server.fetch("/healthz")[0] == 200
    assert server.fetch("/c/war/factions/", headers=site.by_session)[0] == 200
    assert most(server, "Threads") < 100
    with psycopg.connect(postgres_server.url) as database:
        others = "SELECT count(*) FROM pg_stat_activity WHERE usename = 'glorybrick' AND datname > ''"
        assert database.execute(others).fetchone()[0] < 12
    assert answers[0].read().count(b"brick ") == 1_500_000
    assert server.stop() == 0
    assert "Traceback" not in server.output


def test_a_dead_phone_is_dropped_and_a_slow_one_is_not(site, phones):
    patch(site, "import glorybrick.buffering as buffering; buffering.PATIENCE = 2")
    server = site.serve()
    body = json.dumps({"name": "Slow"}).encode()
    slow = phones(server, "POST", "/api/v1/campaigns/", sending(len(body), site.by_token, JSON))
    download = answer_to(phones(server, "GET", EXPORT, site.by_token))
    upload = phones(server, "POST", IMPORT, sending(MB, site.by_token), b" " * 100_000)
    upload.settimeout(0.25)
    for byte in body:  # twice the patience, in all
        slow.sendall(bytes([byte]))
        with suppress(TimeoutError):
            upload.recv(1, socket.MSG_PEEK)
    assert answer_to(slow).status == 201

    upload.settimeout(30)
    assert answer_to(upload).status == 408
    wait_until(lambda: not buffers(server), "the dead phones' files to go")
    with pytest.raises(IncompleteRead):
        download.read()
    assert "Traceback" not in server.output


def test_a_phone_that_hangs_up_frees_its_file_and_changes_nothing(site, phones):
    server = site.serve()
    whole = json.dumps({"name": "Half"}).encode() + b" " * 100_000
    upload = phones(server, "POST", "/api/v1/campaigns/", sending(MB, site.by_token, JSON), whole)
    download = phones(server, "GET", EXPORT, site.by_token)
    download.recv(1)
    wait_until(lambda: len(buffers(server)) == 2, "both to be waited on", patience=20)
    upload.close()
    download.close()
    wait_until(lambda: not buffers(server), "their files to go", patience=20)
    assert b"Half" not in server.fetch("/api/v1/campaigns/", headers=site.by_token)[2]
    assert "Traceback" not in server.output


def test_strangers_get_little_of_the_disk_and_an_importer_gets_flat_memory(site, phones):
    patch(
        site,
        """
        from glorybrick import buffering
        buffering.STRANGERS_SHARE = 4 * 2**20
        """,
    )
    server = site.serve()
    for who in ({}, {"Authorization": "Token wrong"}, {"Cookie": "sessionid=" + "a" * 32}):
        assert answer_to(phones(server, "POST", IMPORT, sending(1000 * MB, who))).status == 401
    page = answer_to(phones(server, "POST", "/import/", sending(1000 * MB)))
    assert page.status == 413 and b"Sign in, then send it again" in page.read()

    def stalled(count):
        return [phones(server, "POST", IMPORT, sending(2 * MB), bytes(MB)) for _ in range(count)]

    strangers = stalled(4)
    wait_until(lambda: sum(buffers(server)) > 3.9 * MB, "the strangers to fill their share")
    strangers += stalled(16)
    assert server.fetch("/accounts/login/", b"a" * 2 * MB)[0] == 413
    assert server.fetch("/accounts/login/", b"username=ada")[0] == 403  # it is read, and lacks a CSRF token
    assert 0 < sum(buffers(server)) <= 4 * MB
    for stranger in strangers:
        stranger.close()
    wait_until(lambda: not buffers(server), "the strangers' files to go")
    # Their share is free again, so this is read to its end.
    assert server.fetch("/accounts/login/", b"a" * 2 * MB)[0] == 403

    before = most(server, "VmHWM")
    for path, who in ((IMPORT, site.by_token), ("/import/", site.by_session)):
        importer = phones(server, "POST", path, sending(2000 * MB, who))
        for _ in range(200):
            importer.sendall(bytes(MB))
        wait_until(lambda: sum(buffers(server)) > 199 * MB, "the import to be kept")
        importer.close()
        wait_until(lambda: not buffers(server), "its file to go")
    assert most(server, "VmHWM") - before < 50_000  # kB


def test_the_last_of_the_disk_is_left_for_play(site, phones):
    patch(site, "from django.conf import settings; settings.DISK_RESERVE = 2**60")
    server = site.serve()
    for asked in (("POST", IMPORT, sending(100 * MB, site.by_token)), ("GET", EXPORT, site.by_token)):
        answer = answer_to(phones(server, *asked))
        assert (answer.status, json.load(answer)["code"]) == (507, "disk-full")
    assert not buffers(server)
    assert server.api(site.by_token["Authorization"].split()[1], "campaigns/", {"name": "On"})[0] == 201

    # Heads, ranges, tags and odd addresses all share one connection, so a wrong length would show.
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as link:

        def ask(method, path, **headers):
            link.request(method, path, headers=headers)
            answer = link.getresponse()
            return answer.status, answer.headers, answer.read()

        icon = "/static/glorybrick/favicon.svg"
        _, headers, whole = ask("GET", icon)
        assert whole.startswith(b"<svg") and ask("GET", icon, Range="bytes=2-5")[2] == whole[2:6]
        assert ask("HEAD", icon)[1]["Content-Length"] == str(len(whole))
        assert ask("GET", icon, **{"If-None-Match": headers["ETag"]})[0] == 304
        assert ask("HEAD", "/rules/")[0] == 200 and ask("GET", "/%FF%C3%9C/?a=%FF")[0] == 404
        assert ask("GET", "/healthz")[2] == b"ok\n"
