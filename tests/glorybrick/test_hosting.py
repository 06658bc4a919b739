"""A site as docs/host/hosting.md sets it up, in real processes."""

import os
import signal
import sys
import tomllib
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import psycopg
import pytest

from glorybrick.cli.startup import MIGRATING
from tests.glorybrick.test_serve import PAID, is_gone, owe_income, standing
from tests.support import CHECKOUT
from tests.support.processes import Server, free_port, listening, wait_until

BEHIND_HTTPS = {"GLORYBRICK_URL": "https://wars.example.org", "GLORYBRICK_BEHIND_PROXY": "1"}


def children(process):
    found = set()
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it has just ended
            if f"\nPPid:\t{process.popen.pid}\n" in status.read_text():
                found.add(int(status.parent.name))
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the web processes in /proc.")
def test_several_web_processes_and_workers_start_at_once_and_share_a_site(
    installation, postgres_server, redis_server, tmp_path
):
    installation.environment |= {"DATABASE_URL": postgres_server.url, "REDIS_URL": redis_server.url}
    port = free_port()
    with psycopg.connect(postgres_server.url, autocommit=True) as gate:
        gate.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
        # Each has a data folder of its own, as on three machines.
        server = installation.start("serve", "--port", str(port), "--workers", "2", kind=Server)
        workers = [installation.start("worker", "--data", tmp_path / name) for name in ("one", "two")]
        waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        server.wait_for(lambda: gate.execute(waiting).fetchone() == (3,), "all three queued to migrate")
    server.port, everyone = port, [server, *workers]
    for process in everyone:
        process.wait_for(lambda process=process: "is ready" in process.output, "it was ready")
    assert sum("Preparing the database" in process.output for process in everyone) == 1

    token = installation.token("ada", "--admin")
    owe_income(server, token)
    wait_until(lambda: standing(server, token) == PAID, "income")
    wait_until(lambda: len(server.api(token, "status/")[1]["broker"]["workers"]) == 2, "both workers")
    history = server.api(token, "campaigns/war/history/")[1]["results"]
    assert [entry["type"] for entry in history].count("open-development") == 1

    web = children(server)
    assert len(web) >= 2
    os.kill(max(web), signal.SIGKILL)
    server.wait_for(lambda: children(server) - web, "the dead web process was replaced")
    assert standing(server, token) == PAID
    assert not any("Traceback" in process.output for process in everyone)

    postgres_server.stop(signal.SIGINT)
    assert server.fetch("/healthz")[0] == 503
    assert server.stop() == 0
    wait_until(lambda: is_gone(server), "every web process to end")
    assert server.output.count("Glorybrick is ready") == 1


def test_behind_a_proxy_plain_http_is_sent_to_https_but_for_the_health_check(installation):
    installation.environment |= BEHIND_HTTPS
    installation.skip_migrating()
    server = installation.serve("--workers", "2")

    def get(path, **headers):
        with closing(HTTPConnection("127.0.0.1", server.port)) as link:  # which follows no redirect
            link.request("GET", path, headers=headers)
            return link.getresponse()

    assert get("/healthz").status == 200
    assert get("/rules/?a=1").headers["Location"] == "https://wars.example.org/rules/?a=1"
    secure = get("/rules/", **{"Host": "wars.example.org", "X-Forwarded-Proto": "https"})
    assert secure.status == 200 and secure.headers["Strict-Transport-Security"] == "max-age=31536000"

    server.stop(signal.SIGKILL)
    wait_until(lambda: not listening(server.port), "both web processes to free the port")


def test_the_deployment_checks_pass_behind_https_and_say_what_is_missing_otherwise(installation):
    plain = installation.run("check", "--deploy")
    assert plain.returncode == 1 and "GLORYBRICK_BEHIND_PROXY=1" in plain.stderr
    installation.environment |= BEHIND_HTTPS
    secure = installation.run("check", "--deploy")
    assert secure.returncode == 0 and "no issues" in secure.stdout, secure.stderr


def test_the_image_is_given_everything_that_the_wheel_is_built_from():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], *project["project"]["license-files"]}
    needed |= {project["project"]["readme"], "pyproject.toml", "constraints.txt"}
    lines = (CHECKOUT / ".dockerignore").read_text().splitlines()
    assert {line[1:] for line in lines if line.startswith("!")} == needed
