"""A club's installation, run through `rigged.py` and shared by the tests of one module."""

import json
import sys
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from uuid import uuid4

import psycopg

from tests.support.processes import (
    Installation,
    Process,
    free_port,
    listening,
    program,
    running_postgres,
    wait_until,
)


class Rig:
    """The test's end of `rigged.py`, for the processes of one name."""

    def __init__(self, folder, name):
        self.folder, self.name = folder, name

    def order(self, *orders):
        for order in orders:
            (self.folder / f"{self.name}.{order}").touch()

    def cancel(self, order):
        (self.folder / f"{self.name}.{order}").unlink()

    def hold(self, place):
        self.order(f"hold.{place}")

    def release(self, place):
        self.cancel(f"hold.{place}")

    def visits(self, place):
        return len(list(self.folder.glob(f"{self.name}.at.{place}.*")))

    def reaches(self, place, times=1):
        wait_until(lambda: self.visits(place) >= times, f"the {self.name} to reach “{place}” {times}×")

    def forget_visits(self):
        for file in self.folder.glob(f"{self.name}.at.*"):
            file.unlink()

    def reset(self):
        for file in self.folder.glob(f"{self.name}.*"):
            file.unlink()


class Club:
    """Nothing sweeps until it is ordered to, so a test knows which process did the work."""

    def __init__(self, folder, database_url=None):
        self.folder, self.database_url = folder, database_url
        self.installation = Installation(folder)
        self.installation.command = [sys.executable, str(Path(__file__).with_name("rigged.py"))]
        self.environment = self.installation.environment
        self.environment["RIG"] = str(folder / "rig")
        if database_url:
            self.environment["DATABASE_URL"] = database_url
        (folder / "rig").mkdir()
        self.site, self.worker = Rig(folder / "rig", "site"), Rig(folder / "rig", "worker")
        self.site_process = self.worker_process = self.redis = None
        self.tokens = {}

    def token(self, name):
        if name not in self.tokens:
            self.environment["RIG_NAME"] = "shell"
            self.tokens[name] = self.installation.token(name)
        return self.tokens[name]

    @cached_property
    def redis_port(self):
        return free_port()

    def start_redis(self):
        """Always empty, and always on the same port."""
        if not alive(self.redis):
            port = self.redis_port
            command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
            self.redis = Process.start(command, self.folder / "redis.log", cwd=self.folder)
            self.installation.started.append(self.redis)
            self.redis.wait_for(lambda: listening(port), "Redis listened")
            self.environment["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"

    def start_site(self):
        if not alive(self.site_process):
            self.environment["RIG_NAME"] = "site"
            self.site_process = self.installation.serve()

    def start_worker(self):
        if not alive(self.worker_process):
            self.environment["RIG_NAME"] = "worker"
            self.worker_process = self.installation.worker()

    def waiting_for_a_lock(self):
        with psycopg.connect(self.database_url) as database:
            return database.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]

    def reset(self):
        self.site.reset()
        self.worker.reset()


def alive(process):
    return process is not None and process.popen.poll() is None


@contextmanager
def open_club(folder, database):
    with ExitStack() as stack:
        postgres = stack.enter_context(running_postgres()) if database == "postgresql" else None
        if postgres:
            postgres.migrate()
        club = Club(folder, postgres and postgres.url)
        try:
            yield club
        finally:
            for process in club.installation.started:
                process.kill()


class RemoteWar:
    """A new campaign, played through the club's API. Each Faction has three troops."""

    def __init__(self, club, *moves, **settings):
        self.club = club
        status, made = self.api("campaigns/", {"name": f"war-{uuid4().hex}", "settings": settings})
        assert status == 201, made
        self.path = f"campaigns/{made['slug']}/"
        setup = []
        for name, troops in [("Lions", "Spear"), ("Dragons", "Axe"), ("Ninjas", "Shade")]:
            setup += [
                {"type": "found-faction", "name": name, "headquarters": f"{name} Keep"},
                {"type": "recruit", "faction": name.lower(), "name": troops, "count": 3},
            ]
        moor = {"type": "add-battlefield", "name": "Moor"}
        self.do("batch", commands=[*setup, moor, {"type": "start-campaign"}, *moves])

    def api(self, path, body=None):
        return self.club.site_process.api(self.club.token("gm"), path, body)

    def give(self, type, by="gm", key=None, **fields):
        """The status and the bytes of the answer, which need not be JSON."""
        headers = {"Authorization": f"Token {self.club.token(by)}", "Content-Type": "application/json"}
        status, _, answer = self.club.site_process.fetch(
            f"/api/v1/{self.path}commands/{type}/",
            json.dumps(fields).encode(),
            headers | ({"Idempotency-Key": key} if key else {}),
        )
        return status, answer

    def do(self, type, **fields):
        status, answer = self.give(type, **fields)
        assert status == 200, answer
        return json.loads(answer)

    @property
    def state(self):
        return self.api(self.path)[1]

    def entries(self, type):
        return [each for each in self.api(f"{self.path}history/")[1]["results"] if each["type"] == type]
