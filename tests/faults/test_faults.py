"""Real processes fail at the worst moment, and a battle is still settled exactly once."""

import signal
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from redis import Redis

from tests.support.club import RemoteWar, open_club
from tests.support.processes import wait_until

TO_COMBAT = [
    {"type": "declare-offensive", "faction": "lions", "kind": "assault", "battlefield": "dragons-keep"},
    {"type": "muster", "faction": "lions", "units": ["spear-1", "spear-2", "spear-3"]},
    {"type": "muster", "faction": "dragons", "garrison": ["axe-1", "axe-2"]},
    {"type": "close-muster", "force": True},
    {"type": "begin-combat"},
]
# A GM's report is confirmed at once. Settling it twice would pay the treasure and the Sacrifice twice.
RESULT = {
    "casualties": [{"unit": "axe-1", "fate": "destroyed"}],
    "conceded": ["lions"],
    "treasure": {"lions": 2},
}


@pytest.fixture(scope="module", params=["postgresql", "sqlite"])
def club(request, tmp_path_factory):
    with open_club(tmp_path_factory.mktemp("faults"), request.param) as club:
        yield club


def start_whatever_is_down(club):
    club.reset()
    club.start_redis()
    club.start_site()
    club.start_worker()


def fortunes(war):
    state = war.state
    return {part: state[part] for part in ("revision", "phase", "factions", "battlefields", "units")}


def finished(war):
    wait_until(lambda: not war.state["pending"], "the owed work")
    return len(war.entries("settle-result")), fortunes(war)


@pytest.fixture(scope="module")
def settled_once(club):
    """How the battle ends when nothing goes wrong."""
    start_whatever_is_down(club)
    war = RemoteWar(club, *TO_COMBAT)
    before = fortunes(war)
    war.do("report-result", **RESULT)
    count, after = finished(war)
    assert count == 1 and after["factions"] != before["factions"] and after["units"] != before["units"]
    club.worker.reaches("done")
    return count, after


@pytest.fixture
def war(club, settled_once):
    start_whatever_is_down(club)
    war = RemoteWar(club, *TO_COMBAT)
    club.reset()
    yield war
    club.reset()


def unsettled(war):
    return war.state["pending"] and not war.entries("settle-result")


def test_a_task_delivered_twice_settles_once(club, war, settled_once):
    club.site.order("sends-twice")
    war.do("report-result", **RESULT)
    club.worker.reaches("done", times=2)
    assert finished(war) == settled_once


def test_a_task_that_arrives_after_an_undo_does_nothing(club, war):
    club.worker.hold("task")
    war.do("report-result", **RESULT)
    club.worker.reaches("task")
    war.do("undo")
    undone = fortunes(war)
    club.worker.release("task")
    club.worker.reaches("done")
    assert finished(war) == (0, undone)


def test_two_sweepers_at_once_settle_once(club, war, settled_once):
    club.site.order("loses-messages")
    war.do("report-result", **RESULT)
    club.site.cancel("loses-messages")
    sweepers = club.site, club.worker
    for sweeper in sweepers:
        sweeper.reset()
        sweeper.hold("catch-up")
        sweeper.hold("checked")
        sweeper.order("sweeps")
    # Both have seen that the work is owed before either begins it.
    for sweeper in sweepers:
        sweeper.reaches("catch-up")
    club.site.release("catch-up")
    club.site.reaches("checked")
    club.worker.release("catch-up")
    if club.database_url:
        wait_until(club.waiting_for_a_lock, "the second sweeper to queue")
    assert unsettled(war) and not club.worker.visits("checked")
    for sweeper in sweepers:
        sweeper.release("checked")
    for sweeper in sweepers:
        sweeper.reaches("caught-up")
    assert finished(war) == settled_once
    assert "Owed work failed" not in club.site_process.output + club.worker_process.output


def test_a_worker_killed_mid_task_leaves_nothing_half_done(club, war, settled_once):
    club.worker.hold("written")
    war.do("report-result", **RESULT)
    club.worker.reaches("written")
    club.worker_process.kill()
    assert unsettled(war) and "axe-1" in [unit["key"] for unit in war.state["units"]]
    club.site.order("sweeps")
    assert finished(war) == settled_once


def test_the_site_killed_between_commit_and_enqueue_loses_nothing(club, war, settled_once):
    club.site.hold("send")
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(war.give, "report-result", key="tap", **RESULT)
        club.site.reaches("send")
        club.site_process.kill()
        assert isinstance(answer.exception(), OSError)
    club.site.reset()
    club.worker.order("sweeps")
    club.worker.reaches("caught-up")
    club.start_site()
    # The player heard nothing, and so taps again.
    war.do("report-result", key="tap", **RESULT)
    assert finished(war) == settled_once
    assert len(war.entries("report-result")) == 1 and not club.worker.visits("task")


def test_work_outlasts_the_loss_of_every_database_connection(club, war, settled_once):
    if not club.database_url:
        pytest.skip("SQLite has no connections to lose")
    club.worker.hold("written")
    war.do("report-result", **RESULT)
    club.worker.reaches("written")
    with psycopg.connect(club.database_url) as database:
        database.execute(
            "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
            " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
    club.worker.release("written")
    club.worker.reaches("done")
    assert unsettled(war)
    club.worker.order("sweeps")
    assert finished(war) == settled_once


def test_redis_killed_and_restarted_empty_loses_only_the_message(club, war, settled_once):
    # With no worker, the message waits in Redis, and dies with it.
    club.worker_process.kill()
    war.do("report-result", **RESULT)
    with Redis(port=club.redis_port, host="127.0.0.1") as redis:
        assert any(b"settle_result" in message for message in redis.lrange("celery", 0, -1))
    club.redis.kill()
    club.start_redis()
    club.start_worker()
    assert unsettled(war)
    club.worker.order("sweeps")
    assert finished(war) == settled_once
    assert not club.worker.visits("task")


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "hanging"])
def test_without_redis_play_goes_on_and_with_it_back_so_does_the_worker(club, war, settled_once, fault):
    club.redis.popen.send_signal(fault)
    try:
        war.do("report-result", **RESULT)
        assert unsettled(war)
        club.site.order("sweeps")
        assert finished(war) == settled_once
    finally:
        club.redis.kill()
    club.reset()
    club.start_redis()
    # Neither process is restarted. A sweep by the worker shows that beat and the worker found Redis again.
    club.worker.order("sweeps")
    club.worker.reaches("sweep")
    club.worker.cancel("sweeps")
    again = RemoteWar(club, *TO_COMBAT)
    again.do("report-result", **RESULT)
    club.worker.reaches("done")
    assert finished(again) == settled_once
