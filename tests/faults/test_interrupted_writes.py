"""The site is killed, or runs out of room, in the middle of a command. It is done whole or not at all."""

import errno
import json
import os
import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
import pytest
from django.db import connection
from django.test import Client

from tests.support.club import RemoteWar, open_club

# Rows of three tables, and more of them than one page holds.
STEPS = [
    {"type": "found-faction", "name": "Robots", "headquarters": "Plant", "budget": 500},
    {"type": "recruit", "faction": "robots", "name": "Drone", "count": 400},
]


@pytest.fixture(scope="module")
def club(request, tmp_path_factory):
    with open_club(tmp_path_factory.mktemp("writes"), request.param) as club:
        yield club


@pytest.fixture
def war(club):
    club.token("gm")
    club.start_site()
    war = RemoteWar(club)
    war.do("undo")  # back to setup
    return war


def is_done_once_when_sent_again(war, before):
    assert war.state == before
    answers = [war.give("batch", key="once", commands=STEPS) for _ in range(2)]
    assert [status for status, _ in answers] == [200, 200], answers
    after = war.state
    assert (after["revision"], len(after["units"])) == (before["revision"] + 1, len(before["units"]) + 400)
    if not war.club.database_url:
        with closing(sqlite3.connect(war.club.installation.data / "glorybrick.sqlite3")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@contextmanager
def files_cannot_pass(size, server):
    """A quota on every process of a running server."""

    def allow(most):
        for pid in (int(each.name) for each in Path("/proc").glob("[0-9]*")):
            with suppress(ProcessLookupError):
                if os.getpgid(pid) == server.popen.pid:
                    resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

    allow(size)
    yield
    allow(resource.RLIM_INFINITY)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.parametrize("club", ["sqlite"], indirect=True)
def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(club, war):
    before, journal = war.state, club.installation.data / "glorybrick.sqlite3-wal"
    with files_cannot_pass(journal.stat().st_size + 20_000, club.site_process):
        status, answer = war.give("batch", key="once", commands=STEPS)
        assert (status, json.loads(answer)["code"]) == (507, "disk-full")
        assert war.state == before
    is_done_once_when_sent_again(war, before)


@pytest.mark.parametrize("club", ["sqlite", "postgresql"], indirect=True)
def test_a_site_killed_with_the_rows_written_leaves_none_of_them(club, war):
    before = war.state
    club.reset()
    club.site.hold("written")
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(war.give, "batch", key="once", commands=STEPS)
        club.site.reaches("written")
        club.site_process.kill()
        assert isinstance(sent.exception(), OSError)
    club.reset()
    club.start_site()
    is_done_once_when_sent_again(war, before)


@pytest.mark.parametrize(
    ("error", "status"),
    [(psycopg.errors.DiskFull(), 507), (OSError(errno.ENOSPC, "full"), 507), (OSError(errno.EIO, "no"), 500)],
)
def test_a_page_says_that_the_disk_is_full_only_when_it_is(db, error, status):
    def fail(*_):
        raise error

    with connection.execute_wrapper(fail):
        answer = Client(raise_request_exception=False).get("/accounts/login/")
    assert (answer.status_code, "disk is full" in answer.text) == (status, status == 507)
