"""Fixtures for the real programs that tests use: Redis, PostgreSQL and `glorybrick` itself."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest

from tests.support import CHECKOUT
from tests.support.migrated import copy_migrated, load_migrated


def program(*names):
    """The first of these programs on PATH. Without one a test skips, except in CI, where it fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not installed"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(happened, what, patience=90):
    """Poll until `happened()` is true, and return its value. The patience only keeps a test from hanging."""
    deadline = time.monotonic() + patience
    while not (outcome := happened()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return outcome


@dataclass
class Process:
    popen: subprocess.Popen
    log: Path

    @classmethod
    def start(cls, command, log, **options):
        with log.open("w") as output:
            popen = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **options,
            )
        return cls(popen, log)

    @property
    def output(self):
        return self.log.read_text()

    def wait_for(self, happened, what):
        def alive_and_happened():
            assert self.popen.poll() is None, f"The process ended before {what}:\n{self.output}"
            return happened()

        return wait_until(alive_and_happened, what)

    def stop(self, how=signal.SIGTERM):
        """Ask the process to stop, and return its exit status."""
        self.popen.send_signal(how)
        return self.popen.wait(30)

    def kill(self):
        if self.popen.poll() is None:
            os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()


@dataclass
class Redis(Process):
    url: str = ""


@pytest.fixture
def redis_server(tmp_path):
    """An empty Redis on a free loopback port. It has `.url` and `.stop()`."""
    with running_redis(tmp_path) as redis:
        yield redis


@contextmanager
def running_redis(folder):
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    redis = Redis.start(command, folder / "redis.log", cwd=folder)
    redis.url = f"redis://127.0.0.1:{port}/0"
    try:
        redis.wait_for(lambda: listening(port), "Redis listened")
        yield redis
    finally:
        redis.kill()


@dataclass
class Postgres(Process):
    url: str = ""
    port: int = 0

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def migrate(self, afresh=False):
        load_migrated(self.url, postgres_program("initdb").parent, afresh)


@pytest.fixture
def postgres_server():
    """An empty PostgreSQL on a free loopback port. Its `.url` is a DATABASE_URL."""
    with running_postgres() as postgres:
        yield postgres


def postgres_program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return Path(program("initdb", *debian)).resolve().with_name(name)


@contextmanager
def running_postgres(as_installed=False):
    """Unless `as_installed`, without what only slows a throw-away server."""
    initdb = postgres_program("initdb")
    # PostgreSQL refuses to run as root, and other users cannot enter root's tmp_path.
    account = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="glorybrick-postgres-") as folder:
        if account:
            shutil.chown(folder, "nobody")
        cluster, port = f"{folder}/cluster", free_port()
        choices = ["--username=glorybrick", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        made = subprocess.run(
            [initdb, *choices, cluster], capture_output=True, text=True, cwd=folder, **account
        )
        assert made.returncode == 0, made.stderr
        command = [
            initdb.with_name("postgres"),
            "-D",
            cluster,
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            "",
            *([] if as_installed else ["--fsync=off", "--full_page_writes=off", "--jit=off"]),
        ]
        postgres = Postgres.start(command, Path(folder) / "postgres.log", cwd=folder, **account)
        postgres.port = port
        postgres.url = f"postgres://glorybrick@127.0.0.1:{port}/postgres"
        try:
            postgres.wait_for(postgres.answers, "PostgreSQL answered")
            yield postgres
        finally:
            postgres.stop(signal.SIGQUIT)


@dataclass
class Server(Process):
    port: int = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def fetch(self, path, body=None, headers=None):
        """The status, headers and bytes of an answer, after any redirects."""
        request = urllib.request.Request(self.url + path, body, headers or {})
        try:
            answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
        except urllib.error.HTTPError as error:
            answer = error
        with answer:
            return answer.status, answer.headers, answer.read()

    def api(self, token, path, body=None):
        """GET, or POST if there is a body, under /api/v1/. Returns the status and the parsed answer."""
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        status, _, answer = self.fetch(
            f"/api/v1/{path}", None if body is None else json.dumps(body).encode(), headers
        )
        return status, json.loads(answer)


class Installation:
    """The `glorybrick` command, with a data folder of its own. Put settings into `.environment`."""

    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "club data"
        self.command = [sys.executable, "-m", "glorybrick"]
        self.environment = {
            **{name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"},
            "GLORYBRICK_DATA": str(self.data),
            "PYTHONPATH": str(CHECKOUT),
        }
        self.started = []

    def run(self, *arguments, typed=""):
        return subprocess.run(
            [*self.command, *arguments],
            input=typed,
            capture_output=True,
            text=True,
            timeout=180,
            cwd=self.folder,
            env=self.environment,
            start_new_session=True,
        )

    def skip_migrating(self):
        """Give a new site the SQLite database that its first command would take seconds to make."""
        if not self.data.exists() and "DATABASE_URL" not in self.environment:
            self.data.mkdir(mode=0o700)
            copy_migrated(self.data / "glorybrick.sqlite3")

    def token(self, name, *arguments):
        if "--data" not in arguments:
            self.skip_migrating()
        done = self.run("adduser", name, "--token", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def start(self, *arguments, kind=Process):
        log = self.folder / f"{arguments[0]}-{len(self.started)}.log"
        self.started.append(
            kind.start([*self.command, *arguments], log, cwd=self.folder, env=self.environment)
        )
        return self.started[-1]

    def serve(self, *arguments, port=None):
        port = port or free_port()
        server = self.start("serve", "--port", str(port), *arguments, kind=Server)
        server.port = port
        server.wait_for(lambda: "Glorybrick is ready" in server.output, "the site was ready")
        return server

    def worker(self, *arguments):
        worker = self.start("worker", *arguments)
        worker.wait_for(lambda: "The worker is ready" in worker.output, "the worker was ready")
        return worker


@pytest.fixture
def installation(tmp_path):
    """Runs `glorybrick` subcommands as real processes, and ends any that the test leaves running."""
    installed = Installation(tmp_path)
    yield installed
    for process in installed.started:
        process.kill()


@pytest.fixture
def server(installation):
    """A running `glorybrick serve` on a free port."""
    return installation.serve()
