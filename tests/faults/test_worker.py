"""The worker against a Redis with TLS, and as Celery would treat it on Windows."""

import subprocess

import pytest

from tests.support.patching import patch
from tests.support.processes import Process, free_port, listening, program


@pytest.fixture
def secure_redis(installation):
    """Its port, and its certificate, which is for `localhost` and signed by nobody else."""
    folder, port = installation.folder, free_port()
    make = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out redis.pem -subj /CN=localhost"
    command = [program("openssl"), *make.split(), "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    options += " --tls-cert-file redis.pem --tls-key-file key.pem"
    redis = Process.start(
        [program("redis-server"), *options.split(), "--save", ""], folder / "log", cwd=folder
    )
    installation.started.append(redis)
    redis.wait_for(lambda: listening(port), "Redis listened")
    return port, folder / "redis.pem"


def test_a_certificate_must_be_trusted_and_for_the_right_name(installation, secure_redis):
    port, certificate = secure_redis
    installation.skip_migrating()

    def worker_says(url, words):
        installation.environment["REDIS_URL"] = url
        worker = installation.start("worker")
        worker.wait_for(
            lambda: "is ready" in worker.output or "verify failed" in worker.output, "it had tried"
        )
        worker.kill()
        assert words in worker.output

    worker_says(f"rediss://localhost:{port}/0", "self-signed")
    worker_says(f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}", "The worker is ready")
    worker_says(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}", "mismatch")
    installation.environment["SSL_CERT_FILE"] = str(certificate)
    worker_says(f"rediss://127.0.0.1:{port}/0", "mismatch")
    worker_says(f"rediss://localhost:{port}/0", "The worker is ready")


def test_the_worker_starts_and_sweeps_where_celery_refuses_its_own_beat(installation, redis_server):
    installation.environment["REDIS_URL"] = redis_server.url
    installation.skip_migrating()
    patch(installation, "from glorybrick.celery import app; app.IS_WINDOWS = True")
    worker = installation.worker("--verbose")
    worker.wait_for(lambda: "Task ledger.tasks.sweep" in worker.output, "beat swept")
    assert worker.stop() == 0
